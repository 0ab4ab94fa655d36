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
	blocks := slices.Concat(
		section("## "+message.RosterHeading.String(), console.Table(entered.sources)),
		section("", entered.warnings...),
	)
	for _, submission := range report.Submissions {
		blocks = append(blocks, scoreBlocks(submission)...)
		for _, step := range submission.Steps {
			blocks = append(blocks, failureBlocks(step, maxExplanationBytes/len(submission.Steps))...)
		}
	}
	if len(report.Submissions) > 1 {
		blocks = append(blocks, section("## "+message.GradeTeachAgain.String(), teachAgain(report.TeachAgain))...)
	}
	return page(report, append(blocks, section("", howItWasRead(report)...)...))
}

// section is lines of code under an optional heading, or nothing if there are none.
func section(heading string, lines ...string) []string {
	text := Inert(strings.TrimRight(strings.Join(lines, "\n"), "\n"))
	if text == "" {
		return nil
	}
	code := fence(text, 3) + "text\n" + text + "\n" + fence(text, 3) + "\n"
	return []string{strings.TrimLeft(heading+"\n\n"+code, "\n")}
}

func scoreBlocks(submission grade.Submission) []string {
	name := inertLine(submission.Name)
	heading := "## " + fence(name, 1) + " " + name + " " + fence(name, 1) + ": " + total(submission) + "\n"
	blocks := append([]string{heading}, section("", remarks(submission)...)...)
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
	return section(stepHeading(step), explain(step, failuresOfEachKind, maxBytes, verdict.Module, verdict.Prediction))
}

func stepHeading(step grade.Step) string {
	return "### " + string(step.Name) + ": " + fraction(step.Points)
}

func page(report grade.Report, blocks []string) []byte {
	return []byte(strings.Join(append(blocks, judgedWith(report)+"\n"), "\n"))
}
