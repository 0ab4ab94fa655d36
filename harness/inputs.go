package harness

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Inputs is a valid value for every variable of a step, written as in a var
// file. Each method makes a scratch copy of the module, and gives Terratest's
// options for applying one input to it.
type Inputs string

// With changes some inputs. A left side may be a path, as in `service.port = 80`.
func (valid Inputs) With(t *testing.T, changes string) *terraform.Options {
	s := begin(t, verdict.Module)
	variables, input := s.parseInputs(valid)
	if changes == "" {
		changes = string(valid)
	}
	input, subject := s.assign(input, changes)
	return s.newCase(variables, subject, unindent(changes), input)
}

// Without leaves out a variable, or the attribute at a path.
func (valid Inputs) Without(t *testing.T, omitted string) *terraform.Options {
	s := begin(t, verdict.Module)
	variables, input := s.parseInputs(valid)
	target, err := notation.ParsePath(omitted)
	s.stopOnMistake(err)
	input, err = target.Set(input, nil)
	s.stopOnMistake(err)
	return s.newCase(variables, target.Root(), message.LeftOut.With(omitted), input)
}

// Example takes the input from the learner's example.tfvars.
func (valid Inputs) Example(t *testing.T) *terraform.Options {
	s := begin(t, verdict.Module)
	variables, _ := s.parseInputs(valid)
	content, _, err := s.session.Parse(kata.ExampleFile)
	s.stopOn(judge.NotLoading(message.ExampleDoesNotLoad, err))
	name := path.Join(s.session.Exercise.Dir(), kata.ExampleFile)
	c := &preparedCase{variables: variables, input: cty.NullVal(cty.EmptyObject), given: name, example: name}
	return s.prepare(c, content)
}

func (s spec) parseInputs(valid Inputs) (variables []string, input cty.Value) {
	input, _ = s.assign(cty.EmptyObjectVal, string(valid))
	if input.LengthInt() == 0 {
		s.stopOnMistake(errors.New("Inputs must hold a value for every variable"))
	}
	return slices.Sorted(maps.Keys(input.AsValueMap())), input
}

// assign also names the variable of the first change, which the spec is mainly about.
func (s spec) assign(input cty.Value, changes string) (changed cty.Value, subject string) {
	assignments, err := notation.Parse(changes)
	s.stopOnMistake(err)
	for _, change := range assignments {
		input, err = change.Path.Set(input, &change.Value)
		s.stopOnMistake(err)
		subject = cmp.Or(subject, change.Path.Root())
	}
	return input, subject
}

func (s spec) newCase(variables []string, subject, given string, input cty.Value) *terraform.Options {
	var varFile []byte
	for name, value := range input.Elements() {
		varFile = fmt.Appendf(varFile, "%s = %s\n", name.AsString(), safehcl.Format(value))
	}
	c := &preparedCase{variables: variables, input: input, given: given, subject: "var." + subject}
	return s.prepare(c, varFile)
}

// unindent undoes the indentation that text has from standing in Go source.
func unindent(text string) string {
	text = strings.TrimLeft(text, "\n")
	margin := text[:len(text)-len(strings.TrimLeft(text, "\t"))]
	return strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll("\n"+text, "\n"+margin, "\n")), "\t", "  ")
}
