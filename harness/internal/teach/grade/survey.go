package grade

import (
	"errors"
	"slices"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/pristine"
)

// answerID stands for one student's files for one exercise. Any number of submissions may share an answer.
type answerID struct {
	exercise kata.Exercise
	digest   string
}

// surveyedCopy is a copy of the kata, without its files, so that a large class fits in memory.
type surveyedCopy struct {
	handin.Copy
	// answers leaves out the exercises that are missing.
	answers   []answerID
	attempted []kata.Exercise
}

// survey is what is known of a submission before anything is judged.
type survey struct {
	name, commit string
	// graded is the copy that counts. It is the zero value if there is none.
	graded surveyedCopy
	// problems says where the student's work may be, if not in that copy.
	problems []string
}

func surveySubmission(submission handin.Submission, exercises []kata.Exercise, starters pristine.List) (survey, error) {
	contents, err := submission.Search()
	if err != nil {
		return survey{}, err
	}
	var copies []surveyedCopy
	for _, found := range contents.Copies {
		surveyed, err := surveyCopy(found, exercises, starters)
		bad, isBad := errors.AsType[*handin.BadZip](err)
		switch {
		case isBad:
			contents.BadZips = append(contents.BadZips, bad.At(found.Path))
		case err != nil:
			return survey{}, err
		case found.Path == "." || len(surveyed.answers) > 0:
			copies = append(copies, surveyed)
		}
	}
	s := survey{name: submission.Name, commit: contents.Repository.Commit}
	if len(copies) > 0 {
		s.graded = chooseCopy(copies)
	}
	s.problems = s.findProblems(submission, contents, copies)
	return s, nil
}

func surveyCopy(found handin.Copy, exercises []kata.Exercise, starters pristine.List) (surveyedCopy, error) {
	surveyed := surveyedCopy{Copy: found}
	err := found.Open(func(dir handin.Directory) error {
		for _, exercise := range exercises {
			work, err := dir.Read(exercise)
			if err != nil {
				return err
			}
			if !work.Missing() {
				surveyed.answers = append(surveyed.answers, answerID{exercise, work.Digest()})
			}
			if starters.Attempted(exercise, work.Snapshot) {
				surveyed.attempted = append(surveyed.attempted, exercise)
			}
		}
		return nil
	})
	return surveyed, err
}

// chooseCopy gives the copy at the top of the submission, or else the first with the most attempts.
func chooseCopy(copies []surveyedCopy) surveyedCopy {
	if copies[0].Path == "." {
		return copies[0]
	}
	return slices.MaxFunc(copies, func(a, b surveyedCopy) int { return len(a.attempted) - len(b.attempted) })
}

func (s survey) findProblems(submission handin.Submission, contents handin.Contents, copies []surveyedCopy) (problems []string) {
	untouched := len(s.graded.attempted) == 0
	if untouched || s.graded.Path != "." {
		problems = contents.BadZips
	}
	if len(copies) == 0 && len(problems) == 0 {
		problems = append(problems, message.GradeNoStepsDirectory.String())
	}
	var rivals []string
	for _, other := range copies {
		if other.Path != s.graded.Path && (untouched || s.graded.mayHide(other)) {
			rivals = append(rivals, other.Path)
		}
	}
	switch {
	case rivals == nil:
	case s.graded.Path == ".":
		problems = append(problems, message.GradeSecondCopy.With(firstFew(rivals)))
	default:
		problems = append(problems, message.GradeSeveralCopies.With(s.graded.Path, firstFew(rivals)))
	}
	if branches := contents.Repository.OtherBranches; untouched && branches != nil {
		problems = append(problems, message.GradeOtherBranches.With(firstFew(branches)))
	}
	if submission.Twins != nil {
		problems = append(problems, message.GradeTwins.With(firstFew(submission.Twins)))
	}
	return problems
}

// mayHide reports whether grading c could pass over work that is in the other copy.
// A copy that lies inside the graded one is taken for a backup, unless it attempts more.
func (c surveyedCopy) mayHide(other surveyedCopy) bool {
	isBackup := c.Path == "." && !strings.HasPrefix(other.Path, "../")
	return slices.ContainsFunc(other.answers, func(answer answerID) bool {
		isOtherWork := slices.Contains(other.attempted, answer.exercise) && !slices.Contains(c.answers, answer)
		return isOtherWork && (!isBackup || !slices.Contains(c.attempted, answer.exercise))
	})
}

func firstFew(names []string) string {
	const few = 5
	if len(names) > few {
		names = append(names[:few:few], "...")
	}
	return strings.Join(names, ", ")
}

// result puts a submission's row together from the scores of its answers.
func (s survey) result(exercises []kata.Exercise, scores map[answerID]Step) Submission {
	submission := Submission{Name: s.name, Commit: s.commit}
	for _, exercise := range exercises {
		step := missingStep(exercise)
		if at := slices.IndexFunc(s.graded.answers, func(a answerID) bool { return a.exercise == exercise }); at >= 0 {
			step = scores[s.graded.answers[at]]
		}
		submission.Steps, submission.Points = append(submission.Steps, step), submission.plus(step.Points)
	}
	problems := s.problems
	if hasCopy := s.graded.Path != ""; hasCopy {
		problems = append(problems, stepProblems(submission.Steps)...)
	}
	submission.Problem = strings.Join(problems, "; ")
	return submission
}

// stepProblems names each kind of problem once, after the steps that have it.
func stepProblems(steps []Step) (problems []string) {
	affected := map[ProblemKind][]string{}
	for _, step := range steps {
		affected[step.ProblemKind] = append(affected[step.ProblemKind], string(step.Name))
	}
	for _, step := range steps {
		if names := affected[step.ProblemKind]; step.ProblemKind != "" && names[0] == string(step.Name) {
			problems = append(problems, strings.Join(names, ", ")+": "+step.Problem)
		}
	}
	return problems
}
