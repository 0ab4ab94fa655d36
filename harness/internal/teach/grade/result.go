package grade

import (
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/handin"
)

func (g *grader) report(engine string, found handin.Found) Report {
	report := Report{Version: 1, Engine: engine, Seed: g.Seed, Partial: g.Partial}
	report.Classes, report.PassedOver = append([]string{}, found.Classes...), append([]string{}, found.PassedOver...)
	for _, submission := range found.Submissions {
		report.Submissions = append(report.Submissions, g.result(submission))
		for _, name := range submission.Loose {
			report.PassedOver = append(report.PassedOver, submission.Name+"/"+name)
		}
	}
	report.TeachAgain = mostMissed(report.Submissions, len(g.Exercises))
	return report
}

// scoreCopy returns the result that a submission would have if it held only this copy, under the copy's name.
func (g *grader) scoreCopy(c handin.Copy) Submission {
	scored := Submission{Name: c.Path}
	for _, exercise := range g.Exercises {
		step, isJudged := g.scores[c.Answers[exercise]]
		if !isJudged {
			step = g.scoreStep(runner.Result{Exercise: exercise})
			step.ProblemKind, step.Problem = Missing, message.GradeStepMissing.String()
		}
		if step.Attempted {
			scored.attempts = append(scored.attempts, c.Answers[exercise])
		}
		scored.Steps, scored.Points = append(scored.Steps, step), scored.plus(step.Points)
	}
	return scored
}

// result returns a submission's row. An untouched copy is no answer, and two copies with the same attempts are one.
func (g *grader) result(s handin.Submission) Submission {
	var answers []Submission
	row := g.scoreCopy(handin.Copy{})
	for _, c := range s.Copies {
		scored := g.scoreCopy(c)
		isSame := func(other Submission) bool { return slices.Equal(other.attempts, scored.attempts) }
		if scored.Attempted() && !slices.ContainsFunc(answers, isSame) {
			answers = append(answers, scored)
		}
		if len(c.Answers) > 0 && !row.Attempted() {
			row = scored
		}
	}
	problems, isRead := doubts(s, answers), row.Name != ""
	if problems == nil && !isRead {
		problems = []string{message.GradeNoneGraded.String()}
	}
	if problems != nil {
		row.withhold()
	}
	if isRead {
		problems = append(problems, stepProblems(row.Steps)...)
	}
	row.Name, row.Sender, row.Commit, row.Problem = s.Name, s.Sender, s.Commit, strings.Join(problems, "; ")
	return row
}

// doubts returns each reason to think that the student's answer is not the one that was read.
func doubts(s handin.Submission, answers []Submission) []string {
	var scores []string
	for _, answer := range answers {
		scores = append(scores, strconv.Quote(answer.Name)+" "+answer.Fraction())
	}
	switch {
	case len(answers) > 1:
		return append(s.Unread, message.GradeSeveralCopies.With(strings.Join(scores, ", ")))
	case len(answers) == 1, s.Unread != nil:
		return s.Unread
	case s.OtherBranches != nil:
		return []string{message.GradeOtherBranches.With(strings.Join(s.OtherBranches, ", "))}
	case s.Copies == nil:
		return []string{message.GradeNoCopy.String()}
	case s.Loose != nil:
		return []string{message.GradeLooseWork.With(strings.Join(s.Loose, ", "))}
	}
	return nil
}

// stepProblems names each problem once, after the exercises that have it.
func stepProblems(steps []Step) (problems []string) {
	affected := map[string][]string{}
	for _, step := range steps {
		if step.Problem != "" && affected[step.Problem] == nil {
			problems = append(problems, step.Problem)
		}
		affected[step.Problem] = append(affected[step.Problem], string(step.Name))
	}
	for i, problem := range problems {
		problems[i] = strings.Join(affected[problem], ", ") + ": " + problem
	}
	return problems
}
