package grade

import (
	"cmp"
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
	// passedOver names the other copies, and the zips that no problem does.
	passedOver []string
	unread     bool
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
		default:
			copies = append(copies, surveyed)
		}
	}
	s := survey{name: submission.Name, commit: contents.Repository.Commit}
	if copies != nil {
		s.graded = chooseCopy(copies)
	}
	untouched := len(s.graded.attempted) == 0
	partlyRead := contents.BadZips != nil || contents.PastLimit != ""
	s.unread = untouched && partlyRead || copies == nil && contents.MayHoldWork
	// Beside work at the very top, a zip that cannot be read is taken for a backup.
	var leftOut []string
	if untouched || s.graded.Path != "." {
		s.problems = contents.BadZips
	} else {
		leftOut = contents.BadZips
	}
	for _, other := range contents.Copies {
		if other.Path != s.graded.Path {
			leftOut = append(leftOut, other.Path)
		}
	}
	for _, name := range leftOut {
		s.passedOver = append(s.passedOver, s.name+"/"+name)
	}
	s.findProblems(submission, contents, copies)
	return s, nil
}

func surveyCopy(found handin.Copy, exercises []kata.Exercise, starters pristine.List) (surveyedCopy, error) {
	surveyed := surveyedCopy{Copy: found}
	works, err := found.Read(exercises)
	for _, work := range works {
		if !work.Missing() {
			surveyed.answers = append(surveyed.answers, answerID{work.Exercise, work.Digest()})
		}
		if starters.Attempted(work.Exercise, work.Snapshot) {
			surveyed.attempted = append(surveyed.attempted, work.Exercise)
		}
	}
	return surveyed, err
}

// chooseCopy gives the copy at the top of the submission, or else the first with the most attempts.
// Steps outside a steps directory may be a backup, so they count only where no such directory has work.
func chooseCopy(copies []surveyedCopy) surveyedCopy {
	if copies[0].Path == "." && copies[0].StepsDir != "." {
		return copies[0]
	}
	preferred := slices.DeleteFunc(slices.Clone(copies), func(c surveyedCopy) bool {
		return c.StepsDir == "." || c.attempted == nil
	})
	if len(preferred) == 0 {
		preferred = copies
	}
	return slices.MaxFunc(preferred, func(a, b surveyedCopy) int {
		return cmp.Or(len(a.attempted)-len(b.attempted), min(1, len(a.answers))-min(1, len(b.answers)))
	})
}

func (s *survey) findProblems(submission handin.Submission, contents handin.Contents, copies []surveyedCopy) {
	add := func(applies bool, problem string) {
		if applies {
			s.problems = append(s.problems, problem)
		}
	}
	untouched := len(s.graded.attempted) == 0
	var rivals []string
	for _, other := range copies {
		if other.Path != s.graded.Path && other.answers != nil && (untouched || s.graded.mayHide(other)) {
			rivals = append(rivals, other.Path)
		}
	}
	branches := contents.Repository.OtherBranches
	students := slices.DeleteFunc(slices.Clone(submission.MayBeStudents), func(name string) bool {
		return strings.HasPrefix(s.graded.Path+"/", name+"/")
	})
	add(copies == nil && s.problems == nil, message.GradeNoStepsDirectory.String())
	add(rivals != nil, message.GradeSeveralCopies.With(s.graded.Path, firstFew(rivals)))
	add(contents.PastLimit != "", contents.PastLimit)
	add(untouched && branches != nil, message.GradeOtherBranches.With(firstFew(branches)))
	add(submission.Twins != nil, message.GradeTwins.With(firstFew(submission.Twins)))
	add(len(students) > 0, message.GradeReadAsOne.With(strings.Join(students, ", ")))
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
	submission := Submission{Name: s.name, Commit: s.commit, Unread: s.unread}
	for _, exercise := range exercises {
		step := missingStep(exercise)
		for _, answer := range s.graded.answers {
			if answer.exercise == exercise {
				step = scores[answer]
			}
		}
		submission.Steps = append(submission.Steps, step)
		submission.Points = submission.plus(step.Points)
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
