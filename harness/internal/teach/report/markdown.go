package report

import (
	"slices"
	"strings"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/teach/grade"
)

// GitHub takes 125,000 characters as a release's text, and 1 MiB as a job's summary.
const maxExplanationBytes = 64 << 10

// Markdown is what a student reads on a platform: the scores, then the first failures of each step.
func Markdown(report grade.Report) []byte {
	var blocks []string
	for _, submission := range report.Submissions {
		blocks = append(blocks, "## "+codeSpan(submission.Name)+": "+fraction(submission.Points)+"\n")
		if submission.Problem != "" {
			blocks = append(blocks, codeBlock(submission.Problem))
		}
		var scores strings.Builder
		rows := stepRows(submission)
		for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
			scores.WriteString("| " + strings.Join(row, " | ") + " |\n")
		}
		blocks = append(blocks, scores.String())
		for _, step := range submission.Steps {
			if failures := explain(step, 4, maxExplanationBytes/len(submission.Steps), verdict.Module, verdict.Prediction); failures != "" {
				blocks = append(blocks, "### "+string(step.Name)+": "+fraction(step.Points)+"\n", codeBlock(failures))
			}
		}
	}
	return []byte(strings.Join(append(blocks, judgedWith(report)+"\n"), "\n"))
}
