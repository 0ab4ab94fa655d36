// Package report writes grades for people, for spreadsheets and for the
// classroom platforms. Names and messages come from students, so each format
// keeps them from being read as anything but text.
package report

import (
	"encoding/json"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
)

// Format is one way to write a report.
type Format struct {
	Name   string
	Render func(grade.Report) []byte
	// single is true where the format has room for only one submission.
	single bool
}

var formats = []Format{
	{"text", asText, false},
	{"json", asJSON, false},
	{"csv", asCSV, false},
	{"classroom", asClassroom, true},
	{"classroom50", asClassroom50, true},
}

// Names lists the formats.
func Names() string {
	var names []string
	for _, format := range formats {
		names = append(names, format.Name)
	}
	return strings.Join(names, ", ")
}

// Choose gives the named format, if it can hold that many submissions.
func Choose(name string, submissions int) (Format, error) {
	for _, format := range formats {
		switch {
		case format.Name != name:
		case format.single && submissions != 1:
			return Format{}, message.GradeNeedsOne.Err(name, strconv.Itoa(submissions))
		default:
			return format, nil
		}
	}
	return Format{}, message.GradeNoSuchFormat.Err(strconv.Quote(name), Names())
}

type versioned struct {
	Version int `json:"version"`
	grade.Report
}

func asJSON(report grade.Report) []byte { return encode(versioned{1, report}) }

func encode[T versioned | classroom50Result](document T) []byte {
	encoded, _ := json.MarshalIndent(document, "", "  ") // strings, numbers and plain structs cannot fail
	return append(inertJSON(encoded), '\n')
}
