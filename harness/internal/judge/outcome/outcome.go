// Package outcome reads what the engine printed for one case, or for a batch of them.
package outcome

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"tfkata/harness/internal/message"
)

// Outcome is the result of one apply: outputs, or errors.
type Outcome struct {
	// Engine is the engine's name and version, in its own words.
	Engine string
	// Outputs lacks the outputs that are null or sensitive, since the engine prints no value for them.
	Outputs map[string]cty.Value
	Errors  []Error
	// printed is Outputs in the form of a state file. Only a batch needs it.
	printed map[string]output
}

type logLine struct {
	Type       string            `json:"type"`
	Message    string            `json:"@message"`
	Diagnostic tfjson.Diagnostic `json:"diagnostic"`
	Outputs    map[string]output `json:"outputs"`
	Changes    struct {
		Operation string `json:"operation"`
	} `json:"changes"`
}

type output struct {
	Type      json.RawMessage `json:"type"`
	Value     json.RawMessage `json:"value"`
	Sensitive bool            `json:"sensitive,omitempty"`
}

// Parse reads the engine's standard output. It fails where the engine ended
// with neither a result nor an error, as it does when it crashes. The exit code
// is no guide: some engines exit 0 after an error.
func Parse(stdout string) (Outcome, error) {
	var result Outcome
	var diagnostics []tfjson.Diagnostic
	var outputs map[string]output
	applied := false
	for text := range strings.Lines(stdout) {
		var line logLine
		if json.Unmarshal([]byte(text), &line) != nil {
			continue // a wrapper's chatter
		}
		switch line.Type {
		case "version":
			result.Engine = line.Message
		case "diagnostic":
			diagnostics = append(diagnostics, line.Diagnostic)
		case "change_summary":
			// The plan has an outputs message too, without values.
			applied, outputs = line.Changes.Operation == "apply", nil
		case "outputs":
			outputs = line.Outputs
		}
	}
	// A failed apply can print outputs too.
	result.Errors = Errors(diagnostics)
	if len(result.Errors) > 0 {
		return result, nil
	}
	if !applied || outputs == nil {
		return result, message.NoResult.Err()
	}
	var err error
	result.Outputs, err = decodeOutputs(outputs)
	return result, err
}

// FailedFurtherIn reports an error that is not a variable refusing its input.
func (o Outcome) FailedFurtherIn() bool {
	return slices.ContainsFunc(o.Errors, func(err Error) bool { return !err.Class.AtBoundary() })
}

// Unplaced gives the errors that are about neither a variable nor a file, one to a line.
// They say that the engine failed, not where the module or its input is wrong.
func (o Outcome) Unplaced() (lines string) {
	for _, err := range o.Errors {
		if err.File == "" && err.Class == Inside {
			lines += err.Text + "\n"
		}
	}
	return lines
}

// ShowsThatTheModuleLoads reports whether an apply got past checking the module.
// It looks for missing variables before that, and at their values afterwards.
func (o Outcome) ShowsThatTheModuleLoads() bool {
	lacksAVariable := slices.ContainsFunc(o.Errors, func(err Error) bool { return err.Class == Missing })
	return !o.FailedFurtherIn() && !lacksAVariable
}

func decodeOutputs(outputs map[string]output) (map[string]cty.Value, error) {
	values := map[string]cty.Value{}
	for name, printed := range outputs {
		if printed.Sensitive {
			continue
		}
		value, err := printed.decode()
		if err != nil {
			return nil, fmt.Errorf("output %q: %w", name, err)
		}
		values[name] = value
	}
	return values, nil
}

func (o output) decode() (value cty.Value, err error) {
	defer func() {
		// cty panics where a value contradicts its type.
		if contradiction := recover(); contradiction != nil {
			err = fmt.Errorf("%v", contradiction)
		}
	}()
	valueType, err := ctyjson.UnmarshalType(o.Type)
	if err != nil {
		return cty.NilVal, err
	}
	return ctyjson.Unmarshal(o.Value, valueType)
}
