package report

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"tfkata/harness/internal/teach/grade"
)

// Without this mark Excel reads the file in the system's legacy encoding.
const byteOrderMark = "\uFEFF"

func asCSV(report grade.Report) []byte {
	header := []string{"name", "commit"}
	for _, step := range report.Submissions[0].Steps {
		header = append(header, string(step.Name))
	}
	rows := [][]string{append(header, "total", "maximum", "problem")}
	for _, submission := range report.Submissions {
		row := []string{inertCell(submission.Name), submission.Commit}
		for _, step := range submission.Steps {
			row = append(row, strconv.Itoa(step.Score))
		}
		rows = append(rows, append(row, strconv.Itoa(submission.Score), strconv.Itoa(submission.MaxScore), inertCell(submission.Problem)))
	}
	out := bytes.NewBufferString(byteOrderMark)
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	_ = writer.WriteAll(rows) // a buffer cannot fail
	return out.Bytes()
}
