package harness

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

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

// Blocks checks that the plan of a call fails, wherever that may be. If names are
// given, one error's message must hold them all.
func Blocks(t *testing.T, call Call, names ...string) {
	want := message.AnyError.String()
	if len(names) > 0 {
		want = message.ErrorThatNames.With(strings.Join(names, ", "))
	}
	c := planCall(t, call, verdict.Case{Rejected: true, Want: want})
	c.stopOn(c.module.RequireLoad()) // or any broken module would pass
	namesAll := func(err outcome.Error) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !strings.Contains(err.Text, name) })
	}
	if !slices.ContainsFunc(c.Errors, namesAll) {
		c.requireError(want, namesAll)
	}
}

// requireError checks that one error is the wanted one, and that any other is also a blocked input.
func (c *incidentCase) requireError(want string, isWanted func(outcome.Error) bool) {
	isStray := func(err outcome.Error) bool { return !isWanted(err) && !err.Class.AtBoundary() }
	stray := slices.IndexFunc(c.Errors, isStray)
	require.True(c.failingWith(func() string {
		if len(c.Errors) == 0 {
			return c.explain(want, message.NoError.String())
		}
		return c.explain(want, c.describe(c.Errors[max(stray, 0)]))
	}), stray < 0 && slices.ContainsFunc(c.Errors, isWanted))
}
