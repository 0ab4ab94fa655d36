package report

import (
	"slices"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
)

// GitHub takes 125,000 characters as a release's text, and 1 MiB as a job's summary.
const maxExplanationBytes = 64 << 10

// summary has each submission's scores and first failures, and for a class what to teach again.
func summary(report grade.Report, entered entries) []byte {
	var blocks []string
	if entered.sources != nil {
		blocks = append(blocks, "## "+message.RosterHeading.String()+"\n", codeBlock(console.Table(entered.sources)))
	}
	if entered.warnings != nil {
		blocks = append(blocks, codeBlock(strings.Join(entered.warnings, "\n")))
	}
	for _, submission := range report.Submissions {
		blocks = append(blocks, scoreBlocks(submission)...)
		for _, step := range submission.Steps {
			blocks = append(blocks, failureBlocks(step, maxExplanationBytes/len(submission.Steps))...)
		}
	}
	if len(report.Submissions) > 1 && len(report.TeachAgain) > 0 {
		blocks = append(blocks, "## "+message.GradeTeachAgain.String()+"\n", codeBlock(teachAgain(report.TeachAgain)))
	}
	if lines := howItWasRead(report); lines != nil {
		blocks = append(blocks, codeBlock(strings.Join(lines, "\n")))
	}
	return page(report, blocks)
}

func scoreBlocks(submission grade.Submission) []string {
	blocks := []string{"## " + codeSpan(submission.Name) + ": " + total(submission) + "\n"}
	if lines := remarks(submission); lines != nil {
		blocks = append(blocks, codeBlock(strings.Join(lines, "\n")))
	}
	if submission.Unread {
		return blocks
	}
	var scores strings.Builder
	rows := stepRows(submission)
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		scores.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return append(blocks, scores.String())
}

func failureBlocks(step grade.Step, maxBytes int) []string {
	const failuresOfEachKind = 4
	failures := explain(step, failuresOfEachKind, maxBytes, verdict.Module, verdict.Prediction)
	if failures == "" {
		return nil
	}
	return []string{stepHeading(step), codeBlock(failures)}
}

func stepHeading(step grade.Step) string {
	return "### " + string(step.Name) + ": " + fraction(step.Points) + "\n"
}

func page(report grade.Report, blocks []string) []byte {
	return []byte(strings.Join(append(blocks, judgedWith(report)+"\n"), "\n"))
}
