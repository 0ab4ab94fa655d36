package report

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/teach/grade"
)

// A platform's test is one part of one step.
type part struct {
	kind verdict.Kind
	name string
	// variable holds the result of the reporter's runner for this part, all of whose tests are worth weight.
	variable string
	weight   int
}

var parts = []part{
	{verdict.Module, "module", "MODULES_RESULTS", grade.ModulePoints},
	{verdict.Prediction, "predictions", "PREDICTIONS_RESULTS", grade.PredictionPoints},
}

func (p part) pointsOf(step grade.Step) grade.Points {
	if p.kind == verdict.Module {
		return step.Module.Points
	}
	return step.Predictions.Points
}

// testOf gives a step's test for this part's runner. An incident's points are
// shared between the runners, since a runner of its own would often have no test.
func (p part) testOf(step grade.Step, maxBytes int) classroomTest {
	test := classroomTest{Name: string(step.Name) + " " + p.name, Status: "pass", Filename: step.Name.Dir()}
	test.Score = p.pointsOf(step).Score
	kind := p.kind
	if step.Name.IsIncident() {
		test.Name = fmt.Sprintf("%s (%d/%d)", step.Name, p.weight, step.MaxScore)
		test.Score, kind = p.weight*step.Score/step.MaxScore, verdict.Module
	}
	if test.Score < p.weight {
		// Of a failed test the reporter prints the code, and never the message.
		test.Status, test.Message = "fail", explain(step, 1, maxBytes, kind)
		test.TestCode = test.Message
	}
	return test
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
	for _, part := range parts {
		result := classroomResult{Version: 1, Status: "pass"}
		for _, step := range steps {
			test := part.testOf(step, maxReporterBytes/len(steps))
			if test.Status != "pass" {
				result.Status = test.Status
			}
			result.MaxScore += part.weight
			result.Tests = append(result.Tests, test)
		}
		encoded, _ := json.Marshal(result) // strings, numbers and plain structs cannot fail
		lines = fmt.Appendf(lines, "%s=%s\n", part.variable, base64.StdEncoding.EncodeToString(encoded))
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
	add := func(name string, points grade.Points) {
		result.Tests = append(result.Tests, classroom50Test{name, points.Full(), points.Score, points.MaxScore})
	}
	for _, step := range submission.Steps {
		if step.Name.IsIncident() {
			add(string(step.Name), step.Points)
			continue
		}
		for _, part := range parts {
			add(string(step.Name)+" "+part.name, part.pointsOf(step))
		}
	}
	return encode(result)
}
