package outcome

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
)

// testEvent is a line of `test -json -verbose`.
type testEvent struct {
	Type       string            `json:"type"`
	File       string            `json:"@testfile"`
	Diagnostic tfjson.Diagnostic `json:"diagnostic"`
	// Terraform and OpenTofu put a state's outputs in different places.
	State struct {
		Outputs map[string]output `json:"outputs"`
		Values  struct {
			Outputs map[string]output `json:"outputs"`
		} `json:"values"`
	} `json:"test_state"`
}

// testFile gathers the events of one case.
type testFile struct {
	outputs     map[string]output
	diagnostics []tfjson.Diagnostic
}

// TestFileSuffix ends the name of each file of a batch.
const TestFileSuffix = ".tftest.hcl"

// ParseBatch reads the standard output of `test -json -verbose`, where each test
// file holds one case. It gives what an apply would have given, by the file's
// base name. A case without a clear result is left out, and so are all of a run
// that did not reach its end.
func ParseBatch(stdout string) map[string]Outcome {
	files, finished := map[string]testFile{}, false
	for line := range strings.Lines(stdout) {
		var event testEvent
		if json.Unmarshal([]byte(line), &event) != nil {
			continue // a wrapper's chatter
		}
		file := files[event.File]
		switch event.Type {
		case "test_summary":
			finished = true
		case "diagnostic":
			file.diagnostics = append(file.diagnostics, event.Diagnostic)
		case "test_state":
			if file.outputs = event.State.Outputs; file.outputs == nil {
				file.outputs = event.State.Values.Outputs
			}
		}
		files[event.File] = file
	}
	outcomes := map[string]Outcome{}
	if !finished || len(Errors(files[""].diagnostics)) > 0 {
		return outcomes
	}
	for name, file := range files {
		if result, isClear := file.outcome(); isClear {
			outcomes[path.Base(strings.ReplaceAll(name, `\`, "/"))] = result
		}
	}
	return outcomes
}

func (f testFile) outcome() (result Outcome, isClear bool) {
	result.Errors = Errors(f.diagnostics)
	if len(result.Errors) == 0 {
		var err error
		result.printed = f.outputs
		result.Outputs, err = decodeOutputs(f.outputs)
		return result, f.outputs != nil && err == nil
	}
	for i, err := range result.Errors {
		if err.Class == Missing {
			// Terraform's test command words this one error in terms of its run block.
			result.Errors[i].Text = fmt.Sprintf(missingAsApplyWordsIt, strings.TrimPrefix(err.Variable, "var."))
		}
	}
	isAboutTheBatch := func(err Error) bool {
		inTestFile := strings.HasSuffix(err.File, TestFileSuffix) && err.Variable == ""
		return err.File == "" || inTestFile || strings.Contains(err.Text, TestFileSuffix)
	}
	return result, f.outputs == nil && !slices.ContainsFunc(result.Errors, isAboutTheBatch)
}

const missingAsApplyWordsIt = "No value for required variable: The root module input variable %q is not set, and has no default value. " +
	"Use a -var or -var-file command line argument to provide a value for this variable."

// State gives the state file that an apply would have left for an accepted case of a batch.
func (o Outcome) State(engineVersion string) ([]byte, error) {
	return json.Marshal(struct {
		Version int               `json:"version"`
		Engine  string            `json:"terraform_version"`
		Lineage string            `json:"lineage"`
		Outputs map[string]output `json:"outputs"`
	}{4, engineVersion, "tfkata", o.printed})
}
