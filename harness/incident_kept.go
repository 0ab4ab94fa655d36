package harness

import (
	"slices"
	"sync"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
)

// HasOutputs checks the outputs after an apply of the call. Each line of want is "name = value".
func HasOutputs(t *testing.T, call Call, want string) {
	outputs, c := planned(want), requirePlan(t, call.After(call), want)
	c.stopOnMistake(outputs.mistake)
	if found := differences(outputs.input, c.Outputs); found != nil {
		want, got := showDifference(found[0])
		c.want = want
		c.fail(got)
	}
}

// RefusesWrongKinds puts a value of the wrong kind in each place of the inputs in turn, and checks
// that the module gives an error. It skips the variables that are untyped in the starter.
func RefusesWrongKinds(t *testing.T, valid Inputs, untyped ...string) {
	c := beginIncident(t, message.AnyError.String())
	variables, input := c.parseInputs(valid)
	typed := slices.DeleteFunc(variables, func(name string) bool { return slices.Contains(untyped, name) })
	var cases []*testCase
	for _, word := range []string{`"many"`, `"` + Word(RandomForAnswer(t), 8) + `"`} {
		for _, name := range typed {
			for _, change := range wrongKinds(name, input.GetAttr(name), word) {
				cases = append(cases, caseOf(t, valid.With(t, change), verdict.Case{Rejected: true}))
			}
		}
	}
	results, errs := make([]judge.Result, len(cases)), make([]error, len(cases))
	var batch sync.WaitGroup // cases that wait together share a start of the engine
	for i, one := range cases {
		batch.Go(func() { results[i], errs[i] = one.judged.Run(t, one.options) })
	}
	batch.Wait()
	c.stopOn(c.module.RequireLoad()) // or any broken module would pass
	for i, one := range cases {
		c.stopOn(errs[i])
		if len(results[i].Errors) == 0 {
			c.given = one.given
			c.fail(message.NoError.String())
		}
	}
}

// wrongKinds returns a change for the value at path and for each of its
// parts: a list in place of a string, and the word in place of anything else.
func wrongKinds(path string, value cty.Value, word string) []string {
	if value.Type() == cty.String {
		return []string{path + " = [" + word + "]"}
	}
	changes := []string{path + " = " + word}
	if value.CanIterateElements() {
		for key, part := range value.Elements() {
			changes = append(changes, wrongKinds(notation.Path{cty.StringVal(path), key}.String(), part, word)...)
		}
	}
	return changes
}
