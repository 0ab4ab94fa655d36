package report

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/teach/grade"
)

// part is what a platform calls a test.
type part struct {
	name string
	kind verdict.Kind
	grade.Points
}

// partsOf gives a step's module and its predictions. An incident's points are shared
// between two parts of the same weights, since a runner of its own would often have no test.
func partsOf(step grade.Step) []part {
	name := string(step.Name)
	if step.Name.IsStep() {
		return []part{
			{name + " module", verdict.Module, step.Module.Points},
			{name + " predictions", verdict.Prediction, step.Predictions.Points},
		}
	}
	share := func(weight int) part {
		points := grade.Points{Score: weight * step.Score / step.MaxScore, MaxScore: weight}
		return part{fmt.Sprintf("%s (%d/%d)", name, weight, step.MaxScore), verdict.Module, points}
	}
	return []part{share(grade.ModulePoints), share(grade.PredictionPoints)}
}

type classroomResult struct {
	Version  int             `json:"version"`
	Status   string          `json:"status"`
	MaxScore int             `json:"max_score"`
	Tests    []classroomTest `json:"tests"`
}

// The reporter prints "undefined" for a field that is left out.
type classroomTest struct {
	Name     string `json:"name"`
	Status   string `json:"status"`
	Score    int    `json:"score"`
	Message  string `json:"message"`
	TestCode string `json:"test_code"`
	Filename string `json:"filename"`
	LineNo   int    `json:"line_no"`
	Duration int    `json:"duration"`
}

// A result must stay under 128 KiB. It holds each explanation twice, JSON can
// spend six bytes on one, and base64 adds a third.
const maxReporterBytes = 7 << 10

// asClassroom gives a line of NAME=VALUE for each of the reporter's runners. There
// is one runner to a weight, since its table takes a runner's tests to weigh the same.
func asClassroom(report grade.Report) (lines []byte) {
	steps := report.Submissions[0].Steps
	for i, variable := range []string{"MODULES_RESULTS", "PREDICTIONS_RESULTS"} {
		result := classroomResult{Version: 1, Status: "pass"}
		for _, step := range steps {
			part := partsOf(step)[i]
			test := classroomTest{Name: part.name, Status: "pass", Score: part.Score, Filename: step.Name.Dir()}
			if !part.Full() {
				result.Status, test.Status = "fail", "fail"
				test.Message = explain(step, 1, maxReporterBytes/len(steps), part.kind)
				test.TestCode = test.Message // of a failed test the reporter prints the code, and never the message
			}
			result.MaxScore += part.MaxScore
			result.Tests = append(result.Tests, test)
		}
		encoded, _ := json.Marshal(result) // strings, numbers and plain structs cannot fail
		lines = fmt.Appendf(lines, "%s=%s\n", variable, base64.StdEncoding.EncodeToString(encoded))
	}
	return lines
}

// Classroom 50 refuses any further key.
type classroom50Result struct {
	Schema     string            `json:"schema"`
	Classroom  string            `json:"classroom"`
	Assignment string            `json:"assignment"`
	Submission string            `json:"submission"`
	Commit     string            `json:"commit"`
	Release    string            `json:"release"`
	Review     string            `json:"review"`
	Score      int               `json:"score"`
	MaxScore   int               `json:"max-score"`
	Tests      []classroom50Test `json:"tests"`
}

type classroom50Test struct {
	Name     string `json:"test-name"`
	Passed   bool   `json:"passed"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max-score"`
}

func asClassroom50(report grade.Report) []byte {
	submission := report.Submissions[0]
	result := classroom50Result{
		Schema:     "classroom50/result/v1",
		Classroom:  os.Getenv("CLASSROOM"),
		Assignment: os.Getenv("ASSIGNMENT"),
		Submission: os.Getenv("SUBMISSION_TAG"),
		Commit:     os.Getenv("COMMIT_URL"),
		Release:    os.Getenv("RELEASE_URL"),
		Review:     os.Getenv("REVIEW_URL"),
		Score:      submission.Score,
		MaxScore:   submission.MaxScore,
	}
	for _, step := range submission.Steps {
		parts := partsOf(step)
		if !step.Name.IsStep() {
			parts = []part{{name: string(step.Name), Points: step.Points}}
		}
		for _, part := range parts {
			result.Tests = append(result.Tests, classroom50Test{part.name, part.Full(), part.Score, part.MaxScore})
		}
	}
	return encode(result)
}
