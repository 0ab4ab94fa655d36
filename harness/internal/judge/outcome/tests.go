package outcome

import (
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// TestFailure is an error that the test command reports on the learner's test files.
type TestFailure struct {
	Error
	// TestFile is relative to the module. It is empty where the files did not load, and so is Run.
	TestFile, Run string
	// Code is the source that the error is about. Values has a line, such as "output.port is 80", for each name in it.
	Code   string
	Values []string
}

// ParseTests reads the standard output of `test -json`. It returns the first
// failure, or nil, and reports whether the command ran all its files.
func ParseTests(stdout string) (first *TestFailure, finished bool) {
	for event := range testEvents(stdout) {
		finished = finished || event.Type == "test_summary"
		if first != nil || event.Diagnostic.Severity != tfjson.DiagnosticSeverityError {
			continue
		}
		first = &TestFailure{Error: classify(event.Diagnostic), TestFile: event.File, Run: event.Run}
		if snippet := event.Diagnostic.Snippet; snippet != nil {
			first.Code = snippet.Code
			if snippet.Context != nil && strings.HasPrefix(*snippet.Context, "output") {
				first.Text = *snippet.Context + ": " + first.Text
			}
			for _, value := range snippet.Values {
				first.Values = append(first.Values, strings.TrimSpace(value.Traversal+" "+value.Statement))
			}
		}
	}
	return first, finished
}
