package judge

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Question asks what arrives in a variable. Its fields are HCL; the last two may be empty.
type Question struct {
	Type, Input       string
	Default, Nullable string
}

// Setting is an argument of a variable block.
type Setting struct{ Name, Value string }

// Settings lists the arguments of the question's variable.
func (q Question) Settings() []Setting {
	var settings []Setting
	for _, setting := range []Setting{{"type", cmp.Or(q.Type, "any")}, {"default", q.Default}, {"nullable", q.Nullable}} {
		if setting.Value != "" {
			settings = append(settings, setting)
		}
	}
	return settings
}

// Declaration is the body of the question's variable.
func (q Question) Declaration() string {
	var lines []string
	for _, setting := range q.Settings() {
		lines = append(lines, setting.Name+" = "+setting.Value)
	}
	return strings.Join(lines, "\n")
}

// Ask gives what arrives, or nil where the input is blocked. No file of the
// learner's is involved, so every error is one of the set-up.
func (s *Session) Ask(t *testing.T, question Question) (*cty.Value, error) {
	var answer *outcome.Outcome
	if s.batches && question.fitsABatch() {
		answer = s.questions.ask(question, func(questions []Question) []*outcome.Outcome { return s.askTogether(t, questions) })
	}
	if answer == nil {
		var err error
		if answer, err = s.askAlone(t, question); err != nil {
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
func (q Question) fitsABatch() bool {
	input, err := safehcl.ParseExpression("input", []byte(q.Input), kata.MaxFileBytes)
	if err == nil {
		_, err = safehcl.Literal(input)
	}
	return err == nil && (q.Nullable == "" || q.Default != "")
}

// questionModule declares a variable for each question, and shows the one that
// is asked. The value travels in a tuple, because a null output is left out.
func questionModule(questions ...Question) []byte {
	var module []byte
	var variables []string
	for i, question := range questions {
		module = fmt.Appendf(module, "variable \"v%d\" {\n%s\n}\n", i, question.Declaration())
		variables = append(variables, fmt.Sprintf("[var.v%d]", i))
	}
	return fmt.Appendf(module, "variable \"asked\" {}\noutput \"arrived\" { value = [%s][var.asked] }\n", strings.Join(variables, ", "))
}

// questionInput gives one question's variable its input, and the others null.
func questionInput(asked int, questions ...Question) string {
	input := fmt.Sprintf("asked = %d\n", asked)
	for i, question := range questions {
		if i != asked {
			question.Input = "null"
		}
		input += fmt.Sprintf("v%d = %s\n", i, question.Input)
	}
	return input
}

const questionDir = "question"

func (s *Session) askTogether(t *testing.T, questions []Question) []*outcome.Outcome {
	inputs := make([]string, len(questions))
	for i := range questions {
		inputs[i] = questionInput(i, questions...)
	}
	files := testFiles(questionDir, inputs)
	files[questionDir+"/main.tf"] = questionModule(questions...)

	// Whatever goes wrong leaves questions open, and they are asked alone.
	outcomes := make([]*outcome.Outcome, len(questions))
	if root, err := s.Engine.Scratch(files); err == nil {
		defer os.RemoveAll(root)
		_ = s.runTests(t, filepath.Join(root, questionDir), outcomes)
	}
	for i, answer := range outcomes {
		if answer != nil && len(answer.Errors) > 0 && (answer.FailedFurtherIn() || answer.Errors[0].Variable != fmt.Sprint("var.v", i)) {
			outcomes[i] = nil // another question is at fault
		}
	}
	return outcomes
}

func (s *Session) askAlone(t *testing.T, question Question) (*outcome.Outcome, error) {
	files := kata.Files{questionDir + "/main.tf": questionModule(question), questionDir + "/" + InputFile: []byte(questionInput(0, question))}
	var answer outcome.Outcome
	attempt := func() error {
		root, err := s.Engine.Scratch(files)
		if err != nil {
			return err
		}
		defer os.RemoveAll(root)
		options, err := s.Options(filepath.Join(root, questionDir))
		if err != nil {
			return err
		}
		options.VarFiles = []string{InputFile}
		answer, err = Apply(t, options)
		return err
	}
	var err error
	s.OnACore(func() { err = repeat(attempt) })
	if none, unanswered := errors.AsType[*NoAnswer](err); unanswered {
		err = message.EngineDoesNotRun.Err(s.Engine.Path, engine.OneLine(none.Complaint))
	}
	return &answer, err
}
