package grade

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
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
	// digests has each exercise that is there, and attempts each that differs from its starter.
	digests, attempts map[kata.Exercise]string
}

func (c surveyedCopy) answerTo(exercise kata.Exercise) answerID {
	return answerID{exercise, c.digests[exercise]}
}

// readAgain gives the files of surveyed answers. Others share their verdicts, so they must not have changed.
func (c surveyedCopy) readAgain(exercises []kata.Exercise) ([]handin.Work, error) {
	works, err := c.Read(exercises)
	for _, work := range works {
		if work.Digest() != c.digests[work.Exercise] {
			return nil, message.GradeChanged.Err(work.Exercise.Dir())
		}
	}
	return works, err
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
	s := survey{name: submission.Name, commit: contents.Repository.Commit, graded: chooseCopy(copies)}
	s.account(submission, contents, copies)
	return s, nil
}

func surveyCopy(found handin.Copy, exercises []kata.Exercise, starters pristine.List) (surveyedCopy, error) {
	surveyed := surveyedCopy{found, map[kata.Exercise]string{}, map[kata.Exercise]string{}}
	works, err := found.Read(exercises)
	for _, work := range works {
		if !work.Missing() {
			surveyed.digests[work.Exercise] = work.Digest()
		}
		if starters.Attempted(work.Exercise, work.Snapshot) {
			surveyed.attempts[work.Exercise] = work.Digest()
		}
	}
	return surveyed, err
}

// chooseCopy gives the copy at the top of the submission, or else the first with the most attempts.
// Steps outside a steps directory may be a backup, so they count only where no such directory has work.
func chooseCopy(copies []surveyedCopy) surveyedCopy {
	if copies == nil {
		return surveyedCopy{}
	}
	preferred := slices.DeleteFunc(slices.Clone(copies), func(c surveyedCopy) bool {
		return c.StepsDir == "." || c.Path != "." && len(c.attempts) == 0
	})
	if len(preferred) == 0 {
		preferred = copies
	} else if preferred[0].Path == "." {
		return preferred[0]
	}
	return slices.MaxFunc(preferred, func(a, b surveyedCopy) int {
		return cmp.Or(len(a.attempts)-len(b.attempts), min(1, len(a.digests))-min(1, len(b.digests)))
	})
}

// account names all that is not graded, as a problem where the student's work may be in it.
func (s *survey) account(submission handin.Submission, contents handin.Contents, copies []surveyedCopy) {
	add := func(applies bool, problem string) {
		if applies {
			s.problems = append(s.problems, problem)
		}
	}
	untouched := len(s.graded.attempts) == 0
	partlyRead := contents.BadZips != nil || contents.PastLimit != ""
	s.unread = untouched && partlyRead || copies == nil && contents.MayHoldWork
	for _, bad := range contents.BadZips {
		// Beside work at the very top, a zip that cannot be read is taken for a backup.
		if untouched || s.graded.Path != "." {
			s.problems = append(s.problems, bad)
		} else {
			s.passedOver = append(s.passedOver, s.name+"/"+bad)
		}
	}
	var rivals []string
	for _, other := range copies {
		if other.Path == s.graded.Path {
			continue
		}
		s.passedOver = append(s.passedOver, s.name+"/"+other.Path)
		if untouched && len(other.digests) > 0 || s.graded.mayHide(other) {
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
	for exercise, digest := range other.attempts {
		if c.digests[exercise] != digest && (!isBackup || c.attempts[exercise] == "") {
			return true
		}
	}
	return false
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
	affected := map[string][]string{}
	var stepProblems []string
	for _, exercise := range exercises {
		step, isJudged := scores[s.graded.answerTo(exercise)]
		if !isJudged {
			step = scoreStep(runner.Result{Exercise: exercise})
			step.ProblemKind, step.Problem = Missing, message.GradeStepMissing.String()
		}
		submission.Steps = append(submission.Steps, step)
		submission.Points = submission.plus(step.Points)
		if step.Problem != "" && s.graded.Path != "" && affected[step.Problem] == nil {
			stepProblems = append(stepProblems, step.Problem)
		}
		affected[step.Problem] = append(affected[step.Problem], string(exercise))
	}
	// Each kind of problem is named once, after the steps that have it.
	for _, problem := range stepProblems {
		s.problems = append(s.problems, strings.Join(affected[problem], ", ")+": "+problem)
	}
	submission.Problem = strings.Join(s.problems, "; ")
	return submission
}
