package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
)

func asText(report grade.Report) []byte {
	sections := classAsText(report)
	if len(report.Submissions) == 1 {
		sections = oneAsText(report.Submissions[0])
	}
	opening := append([]string{judgedWith(report)}, howItWasRead(report)...)
	return []byte(strings.Join(opening, "\n") + "\n\n" + strings.Join(sections, "\n"))
}

func howItWasRead(report grade.Report) (lines []string) {
	for _, class := range report.Classes {
		lines = append(lines, inertLine(message.GradeReadAsClass.With(class)))
	}
	for _, name := range report.PassedOver {
		lines = append(lines, inertLine(message.GradePassedOver.With(name)))
	}
	return lines
}

// oneAsText ends with the scores, so that they stay on the screen.
func oneAsText(submission grade.Submission) []string {
	var sections []string
	for _, step := range submission.Steps {
		if len(step.Failures) > 0 {
			failures := explain(step, 1, math.MaxInt, verdict.Module, verdict.Prediction)
			sections = append(sections, string(step.Name)+"\n"+failures)
		}
	}
	ending := inertLine(submission.Name) + ": " + submission.Fraction() + "\n" + remark(submission)
	return append(sections, console.Table(stepRows(submission)), strings.TrimSpace(ending)+"\n")
}

func classAsText(report grade.Report) []string {
	header := []string{message.GradeSubmission.String()}
	for _, step := range report.Submissions[0].Steps {
		header = append(header, step.Name.Argument())
	}
	rows := [][]string{append(header, message.GradeTotal.String(), message.GradeProblem.String())}
	for _, submission := range report.Submissions {
		row := []string{inertLine(submission.Name)}
		for _, step := range submission.Steps {
			row = append(row, cmp.Or(step.Score.String(), "-"))
		}
		rows = append(rows, append(row, submission.Fraction(), cmp.Or(remark(submission), "-")))
	}
	if len(report.TeachAgain) == 0 {
		return []string{console.Table(rows)}
	}
	return []string{console.Table(rows), message.GradeTeachAgain.String() + "\n" + teachAgain(report.TeachAgain)}
}

// stepRows is a header, and a row for each step.
func stepRows(submission grade.Submission) [][]string {
	passed := func(part grade.Part) string {
		if part.Total == 0 {
			return "-"
		}
		return message.SpecsPassing.With(strconv.Itoa(part.Passed), strconv.Itoa(part.Total))
	}
	rows := [][]string{{
		message.GradeStep.String(), message.GradeScore.String(),
		message.GradeModule.String(), message.GradePredictions.String(),
	}}
	for _, step := range submission.Steps {
		row := []string{string(step.Name), step.Fraction(), passed(step.Module), passed(step.Predictions)}
		rows = append(rows, row)
	}
	return rows
}

func judgedWith(report grade.Report) string {
	sentence := message.GradeJudgedWith
	if report.Partial {
		sentence = message.GradeJudgedPartly
	}
	return sentence.With(report.Engine, strconv.FormatInt(report.Seed, 10))
}

// explain returns a step's problem and its first failures of the given kinds:
// at most limit of each kind, in about maxBytes.
func explain(step grade.Step, limit, maxBytes int, kinds ...verdict.Kind) (text string) {
	const maxMessage = 2000
	var seen []string
	tried, leftOut := map[verdict.Kind]int{}, 0
	for _, failure := range step.Failures {
		// A module that does not load fails every spec for the same reason.
		isRepeat := failure.Fault == verdict.Load && slices.Contains(seen, failure.Message)
		if isRepeat || !slices.Contains(kinds, failure.Kind) {
			continue
		}
		seen = append(seen, failure.Message)
		tried[failure.Kind]++
		rows := console.Shorten(strings.TrimRight(failure.Message, "\n"), maxMessage)
		entry := Inert(console.Console{}.Failure(failure.Spec, rows))
		if tried[failure.Kind] > limit || len(text)+len(entry) > maxBytes {
			leftOut++
		} else {
			text += entry
		}
	}
	if leftOut > 0 {
		text += message.GradeMore.With(strconv.Itoa(leftOut), step.Name.Argument()) + "\n"
	}
	// Where the module does not load, its failure has said so.
	if step.Problem != "" && step.ProblemKind != grade.DoesNotLoad {
		text += inertLine(string(step.Name)+": "+step.Problem) + "\n"
	}
	return text
}

// teachAgain lays out each of the most missed specs as its input and what it wanted.
func teachAgain(missed []grade.MissedSpec) (text string) {
	const maxCaseText = 300
	for _, m := range missed {
		count := message.GradeFailedBy.With(strconv.Itoa(m.Failed), strconv.Itoa(m.Attempted))
		given := console.Row(message.Given, console.Shorten(m.Given, maxCaseText))
		want := console.Row(message.Want, console.Shorten(m.Want, maxCaseText))
		text += Inert(console.IndentUnder(count+"  "+string(m.Step)+"  "+m.Spec, given+want))
	}
	return text
}

// remark returns a submission's problem, or else says if it is untouched.
func remark(submission grade.Submission) string {
	if submission.Problem == "" && !submission.Attempted() {
		return message.GradeUntouched.String()
	}
	return inertLine(submission.Problem)
}
