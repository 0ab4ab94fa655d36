package outcome

import (
	"encoding/json"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"tfkata/harness/internal/kata"
)

// testEvent is a line of `test -json`. Only -verbose gives the State.
type testEvent struct {
	Type       string            `json:"type"`
	File       string            `json:"@testfile"`
	Run        string            `json:"@testrun"`
	Diagnostic tfjson.Diagnostic `json:"diagnostic"`
	// Terraform and OpenTofu put a state's outputs in different places.
	State struct {
		Outputs map[string]output `json:"outputs"`
		Values  struct {
			Outputs map[string]output `json:"outputs"`
		} `json:"values"`
	} `json:"test_state"`
}

// testEvents yields the events in the test command's standard output, and passes over a wrapper's own lines.
func testEvents(stdout string) iter.Seq[testEvent] {
	return func(yield func(testEvent) bool) {
		for line := range strings.Lines(stdout) {
			var event testEvent
			if json.Unmarshal([]byte(line), &event) != nil {
				continue
			}
			event.File = strings.ReplaceAll(event.File, `\`, "/")
			if !yield(event) {
				return
			}
		}
	}
}

// testFile gathers the events of one case.
type testFile struct {
	outputs     map[string]output
	diagnostics []tfjson.Diagnostic
}

// batchDir holds a batch's test files. No file of the learner's begins with a dot, so none is in its way.
const batchDir = ".cases"

const testFileSuffix = ".tftest.hcl"

func testFileName(i int) string { return fmt.Sprint(i, testFileSuffix) }

// BatchCommand makes the engine answer the cases in [BatchFiles].
var BatchCommand = []string{"test", "-json", "-verbose", "-test-directory=" + batchDir}

// BatchFiles gives a test file for each input, for the module in dir. An error ends only its own file.
func BatchFiles(dir string, inputs []string) kata.Files {
	files := kata.Files{}
	for i, input := range inputs {
		run := fmt.Appendf(nil, "run \"case\" {\nvariables {\n%s\n}\n}\n", input)
		files[path.Join(dir, batchDir, testFileName(i))] = run
	}
	return files
}

// ParseBatch reads the standard output of [BatchCommand], and gives what an apply would have given
// for each of so many cases. One without a clear result is nil, and so are all of a run that did not reach its end.
func ParseBatch(stdout string, cases int) []*Outcome {
	files, finished := map[string]testFile{}, false
	for event := range testEvents(stdout) {
		name := path.Base(event.File) // "." for an event of the whole run
		file := files[name]
		switch event.Type {
		case "test_summary":
			finished = true
		case "diagnostic":
			file.diagnostics = append(file.diagnostics, event.Diagnostic)
		case "test_state":
			file.outputs = event.State.Outputs
			if file.outputs == nil {
				file.outputs = event.State.Values.Outputs
			}
		}
		files[name] = file
	}
	outcomes := make([]*Outcome, cases)
	if !finished || len(Errors(files["."].diagnostics)) > 0 {
		return outcomes
	}
	for i := range outcomes {
		if result, isClear := files[testFileName(i)].outcome(); isClear {
			outcomes[i] = &result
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
		inTestFile := strings.HasSuffix(err.File, testFileSuffix) && err.Variable == ""
		return err.File == "" || inTestFile || strings.Contains(err.Text, testFileSuffix)
	}
	return result, f.outputs == nil && !slices.ContainsFunc(result.Errors, isAboutTheBatch)
}

const missingAsApplyWordsIt = "No value for required variable: " +
	"The root module input variable %q is not set, and has no default value. " +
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
