package judge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Experiment gives one input to one variable of our own, to see what arrives.
// Its fields are HCL; the last two may be empty.
type Experiment struct {
	Type, Input       string
	Default, Nullable string
}

// Setting is an argument of a variable block.
type Setting struct{ Name, Value string }

// Settings lists the arguments of the experiment's variable.
func (e Experiment) Settings() []Setting {
	settings := []Setting{{"type", cmp.Or(e.Type, "any")}, {"default", e.Default}, {"nullable", e.Nullable}}
	return slices.DeleteFunc(settings, func(setting Setting) bool { return setting.Value == "" })
}

// Declaration is the body of the experiment's variable.
func (e Experiment) Declaration() string {
	var lines []string
	for _, setting := range e.Settings() {
		lines = append(lines, setting.Name+" = "+setting.Value)
	}
	return strings.Join(lines, "\n")
}

// Ask gives what arrives, or nil where the input is blocked. No file of the
// learner's is involved, so every error is one of the set-up.
func (s *Session) Ask(t *testing.T, experiment Experiment) (*cty.Value, error) {
	var answer *outcome.Outcome
	if s.Engine.Batches() && experiment.fitsABatch() {
		answer = s.experiments.ask(experiment, 1, s.askTogether)
	}
	if answer == nil {
		var err error
		answer, err = s.askAlone(t, experiment)
		if err != nil {
			return nil, err
		}
	}
	switch {
	case len(answer.Errors) == 0:
		return &answer.Outputs["arrived"].AsValueSlice()[0], nil
	case answer.FailedFurtherIn():
		return nil, message.BadSpec.Err(answer.Errors[len(answer.Errors)-1].Text)
	default:
		return nil, nil
	}
}

// fitsABatch requires a literal input, and a variable that takes null while the others are asked.
func (e Experiment) fitsABatch() bool {
	input, err := safehcl.ParseExpression("input", []byte(e.Input), kata.MaxFileBytes)
	if err == nil {
		_, err = safehcl.Literal(input)
	}
	return err == nil && (e.Nullable == "" || e.Default != "")
}

// experimentModule declares a variable for each experiment, and shows the one that
// is asked. The value travels in a tuple, because a null output is left out.
func experimentModule(experiments ...Experiment) []byte {
	var module []byte
	var variables []string
	for i, experiment := range experiments {
		module = fmt.Appendf(module, "variable \"v%d\" {\n%s\n}\n", i, experiment.Declaration())
		variables = append(variables, fmt.Sprintf("[var.v%d]", i))
	}
	module = append(module, "variable \"asked\" {}\n"...)
	return fmt.Appendf(module, "output \"arrived\" { value = [%s][var.asked] }\n", strings.Join(variables, ", "))
}

// experimentInput gives one experiment's variable its input, and the others null.
func experimentInput(asked int, experiments ...Experiment) string {
	input := fmt.Sprintf("asked = %d\n", asked)
	for i, experiment := range experiments {
		if i != asked {
			experiment.Input = "null"
		}
		input += fmt.Sprintf("v%d = %s\n", i, experiment.Input)
	}
	return input
}

const experimentDir = "experiment"

// askTogether leaves experiments open where anything goes wrong, and they are then asked alone.
func (s *Session) askTogether(experiments []Experiment) []*outcome.Outcome {
	inputs := make([]string, len(experiments))
	for i := range experiments {
		inputs[i] = experimentInput(i, experiments...)
	}
	files := kata.Files{experimentDir + "/main.tf": experimentModule(experiments...)}
	outcomes, _ := s.runTests(files, experimentDir, inputs)
	for i, answer := range outcomes {
		isRefused := answer != nil && len(answer.Errors) > 0
		if isRefused && (answer.FailedFurtherIn() || answer.Errors[0].Variable != fmt.Sprint("var.v", i)) {
			outcomes[i] = nil // another experiment is at fault
		}
	}
	return outcomes
}

func (s *Session) askAlone(t *testing.T, experiment Experiment) (*outcome.Outcome, error) {
	files := kata.Files{
		experimentDir + "/main.tf":      experimentModule(experiment),
		experimentDir + "/" + InputFile: []byte(experimentInput(0, experiment)),
	}
	var answer outcome.Outcome
	apply := func(options *terraform.Options) (err error) {
		options.VarFiles = []string{InputFile}
		answer, err = Apply(t, options)
		return err
	}
	var err error
	s.OnACore(func() {
		err = repeat(func() error { return s.withScratch(files, experimentDir, apply) })
	})
	if none, unanswered := errors.AsType[*NoAnswer](err); unanswered {
		err = s.Engine.DoesNotRun(none.Complaint)
	}
	return &answer, err
}
