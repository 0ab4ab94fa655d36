package harness

import (
	"slices"
	"strings"
	"testing"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
)

// BlocksInput checks that the plan of a call fails at the named input variable,
// by its type or a validation. A failure does not give the name away.
func BlocksInput(t *testing.T, call Call, variable string) {
	want := message.ErrorAboutTheInput.String()
	c := planCall(t, call, verdict.Case{Rejected: true, Want: want})
	c.requireError(want, func(err outcome.Error) bool {
		return err.Class.AtBoundary() && strings.HasSuffix(c.variableOf(err), "var."+variable)
	})
}

// BlocksWith checks that the plan of a call fails with one of a rule's messages,
// wherever the rule stands, and that no other rule crashes.
func BlocksWith(t *testing.T, call Call, messages ...string) {
	want := message.RulesMessage.String() + "\n" + strings.Join(messages, "\n")
	c := planCall(t, call, verdict.Case{Rejected: true, Want: want})
	c.requireError(want, func(err outcome.Error) bool {
		return slices.ContainsFunc(messages, func(text string) bool { return strings.Contains(err.Text, text) })
	})
}

// Blocks checks that the plan of a call fails, wherever that may be, and that one
// error's message holds name. With an empty name, any error will do.
func Blocks(t *testing.T, call Call, name string) {
	want := message.AnyError.String()
	if name != "" {
		want = message.ErrorThatNames.With(name)
	}
	c := planCall(t, call, verdict.Case{Rejected: true, Want: want})
	c.stopOn(c.module.RequireLoad()) // or any broken module would pass
	namesIt := func(err outcome.Error) bool { return strings.Contains(err.Text, name) }
	if !slices.ContainsFunc(c.Errors, namesIt) {
		c.failWithError(want, 0)
	}
}

// requireError checks that one error is the wanted one, and that any other is also a blocked input.
func (c *incidentCase) requireError(want string, isWanted func(outcome.Error) bool) {
	isStray := func(err outcome.Error) bool { return !isWanted(err) && !err.Class.AtBoundary() }
	stray := slices.IndexFunc(c.Errors, isStray)
	if stray >= 0 || !slices.ContainsFunc(c.Errors, isWanted) {
		c.failWithError(want, max(stray, 0))
	}
}

// failWithError ends the spec, and quotes the error at index, or says that there is none.
func (c *incidentCase) failWithError(want string, index int) {
	if len(c.Errors) == 0 {
		c.fail(want, message.NoError.String())
	}
	c.fail(want, c.describe(c.Errors[index]))
}
