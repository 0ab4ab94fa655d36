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
		blocks = append(blocks, submissionBlocks(submission)...)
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

// submissionBlocks has one student's scores, and the first failures of each exercise that they attempted.
func submissionBlocks(submission grade.Submission) []string {
	const failuresOfEachKind = 4
	name := inertLine(submission.Name)
	heading := "## " + fence(name, 1) + " " + name + " " + fence(name, 1) + ": " + submission.Fraction() + "\n"
	blocks := append([]string{heading}, section("", remark(submission))...)
	if submission.InDoubt {
		blocks = append(blocks, message.GradeHandInAgain.String()+"\n")
	} else {
		blocks = append(blocks, table(stepRows(submission)))
	}
	maxBytes := maxExplanationBytes / len(submission.Steps)
	var untouched []string
	for _, step := range submission.Steps {
		if step.Attempted {
			failures := explain(step, failuresOfEachKind, maxBytes, verdict.Module, verdict.Prediction)
			blocks = append(blocks, section("### "+string(step.Name)+": "+step.Fraction(), failures)...)
		} else if step.ProblemKind != grade.Missing {
			untouched = append(untouched, step.Name.Argument())
		}
	}
	if untouched != nil && !submission.InDoubt {
		blocks = append(blocks, message.GradeNotAttempted.With(strings.Join(untouched, ", "), untouched[0])+"\n")
	}
	return blocks
}

func table(rows [][]string) (markdown string) {
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		markdown += "| " + strings.Join(row, " | ") + " |\n"
	}
	return markdown
}

func page(report grade.Report, blocks []string) []byte {
	return []byte(strings.Join(append(blocks, judgedWith(report)+"\n"), "\n"))
}
