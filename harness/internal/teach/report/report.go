// Package report writes grades for people, for spreadsheets and for the
// classroom platforms. Names and messages come from students, so each format
// keeps them from being read as anything but text.
package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strconv"

	"tfkata/harness/internal/teach/grade"
)

// Formats names the formats, for people.
const Formats = "text, json, csv, classroom, classroom50"

var formats = map[string]func(grade.Report) []byte{
	"text": asText, "json": asJSON[grade.Report], "csv": asCSV,
	"classroom": asClassroom, "classroom50": asClassroom50,
}

func asJSON[T grade.Report | classroom50Result](document T) []byte {
	encoded, _ := json.MarshalIndent(document, "", "  ") // strings, numbers and plain structs cannot fail
	return append(inertJSON(encoded), '\n')
}

func asCSV(report grade.Report) []byte {
	header := []string{"name", "commit"}
	for _, step := range report.Submissions[0].Steps {
		header = append(header, string(step.Name))
	}
	rows := [][]string{append(header, "total", "maximum", "problem")}
	for _, s := range report.Submissions {
		row := []string{inertCell(s.Name), s.Commit}
		for _, step := range s.Steps {
			row = append(row, step.Score.String())
		}
		rows = append(rows, append(row, s.Score.String(), strconv.Itoa(s.MaxScore), inertCell(s.Problem)))
	}
	// Without a byte-order mark Excel reads the file in the system's legacy encoding.
	out := bytes.NewBufferString("\uFEFF")
	writer := csv.NewWriter(out)
	writer.UseCRLF = true
	_ = writer.WriteAll(rows) // a buffer cannot fail
	return out.Bytes()
}
