package report

import (
	"math"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
)

func asText(report grade.Report) []byte {
	var sections []string
	if len(report.Submissions) == 1 {
		sections = oneAsText(report.Submissions[0])
	} else {
		sections = classAsText(report)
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
	ending := inertLine(submission.Name) + ": " + total(submission) + "\n"
	for _, remark := range remarks(submission) {
		ending += remark + "\n"
	}
	return append(sections, console.Table(stepRows(submission)), ending)
}

func classAsText(report grade.Report) []string {
	header := []string{message.GradeSubmission.String()}
	for _, step := range report.Submissions[0].Steps {
		header = append(header, step.Name.Argument())
	}
	scores := [][]string{append(header, message.GradeTotal.String())}
	var problems [][]string
	for _, submission := range report.Submissions {
		row := []string{inertLine(submission.Name)}
		for _, step := range submission.Steps {
			row = append(row, strconv.Itoa(step.Score))
		}
		scores = append(scores, append(row, total(submission)))
		for _, remark := range remarks(submission) {
			problems = append(problems, []string{row[0], remark})
		}
	}
	sections := []string{console.Table(scores)}
	if problems != nil {
		sections = append(sections, message.GradeProblems.String()+"\n"+console.Table(problems))
	}
	if len(report.TeachAgain) == 0 {
		return append(sections, message.GradeNoneWrong.String()+"\n")
	}
	return append(sections, message.GradeTeachAgain.String()+"\n"+teachAgain(report.TeachAgain))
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
		row := []string{string(step.Name), fraction(step.Points), passed(step.Module), passed(step.Predictions)}
		rows = append(rows, row)
	}
	return rows
}

func total(submission grade.Submission) string {
	if submission.Unread {
		return message.GradeUnread.String()
	}
	return fraction(submission.Points)
}

func fraction(points grade.Points) string {
	return strconv.Itoa(points.Score) + "/" + strconv.Itoa(points.MaxScore)
}

func judgedWith(report grade.Report) string {
	sentence := message.GradeJudgedWith
	if report.Partial {
		sentence = message.GradeJudgedPartly
	}
	return sentence.With(report.Engine, strconv.FormatInt(report.Seed, 10))
}
