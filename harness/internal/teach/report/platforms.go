package report

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/teach/grade"
)

// part is what a platform calls a test.
type part struct {
	name string
	kind verdict.Kind
	grade.Points
}

// partsOf returns an exercise's module, and its predictions if it has any.
func partsOf(step grade.Step) []part {
	name := string(step.Name)
	if step.Predictions.MaxScore == 0 {
		return []part{{name, verdict.Module, step.Points}}
	}
	return []part{
		{name + " module", verdict.Module, step.Module.Points},
		{name + " predictions", verdict.Prediction, step.Predictions.Points},
	}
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

// asClassroom returns a line of NAME=VALUE for each of the reporter's runners. Its table takes all of a runner's
// tests to weigh the same, so an exercise without predictions has the last points of its module in the second.
func asClassroom(report grade.Report) (lines []byte) {
	const secondWeight, maxReason = grade.PredictionPoints, 300
	const firstWeight = grade.ExercisePoints - secondWeight
	submission := report.Submissions[0]
	for i, variable := range []string{"MODULES_RESULTS", "PREDICTIONS_RESULTS"} {
		result := classroomResult{Version: 1, Status: "pass"}
		weight := []int{firstWeight, secondWeight}[i]
		for _, step := range submission.Steps {
			parts := partsOf(step)
			part := parts[min(i, len(parts)-1)]
			test := classroomTest{Name: part.name, Status: "pass", Score: part.Score.Value, Filename: step.Name.Dir()}
			if len(parts) == 1 {
				test.Name += fmt.Sprintf(" (%d/%d)", weight, step.MaxScore)
				test.Score = min(weight, max(0, test.Score-i*firstWeight))
			}
			if submission.InDoubt && result.Tests == nil {
				test.Message = console.Shorten(remark(submission), maxReason) + "\n"
			}
			if test.Score < weight {
				result.Status, test.Status = "fail", "fail"
				test.Message += explain(step, 1, maxReporterBytes/len(submission.Steps), part.kind)
				test.TestCode = test.Message // of a failed test the reporter prints the code, and never the message
			}
			result.MaxScore += weight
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
		Score:      submission.Score.Value,
		MaxScore:   submission.MaxScore,
	}
	for _, step := range submission.Steps {
		for _, part := range partsOf(step) {
			test := classroom50Test{part.name, part.Full(), part.Score.Value, part.MaxScore}
			result.Tests = append(result.Tests, test)
		}
	}
	return asJSON(result)
}
