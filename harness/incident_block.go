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
	c := planToFail(t, call, message.ErrorAboutTheInput.String())
	c.requireNoCrash(func(err outcome.Error) bool {
		return err.Class.AtBoundary() && strings.HasSuffix(c.variableOf(err), "var."+variable)
	})
}

// BlocksWith checks that the plan of a call fails with one of a rule's messages,
// wherever the rule stands, and that no other rule crashes.
func BlocksWith(t *testing.T, call Call, messages ...string) {
	c := planToFail(t, call, message.RulesMessage.String()+"\n"+strings.Join(messages, "\n"))
	c.requireNoCrash(func(err outcome.Error) bool { return mentions(err, messages...) })
}

// BlocksWithOnly is [BlocksWith] for a message to which nothing may be added.
func BlocksWithOnly(t *testing.T, call Call, text string) {
	c := planToFail(t, call, message.RulesMessage.String()+"\n"+text)
	c.requireNoCrash(func(err outcome.Error) bool {
		_, detail, _ := strings.Cut(err.Text, ": ")
		return detail == text
	})
}

// Blocks checks that the plan of a call fails, wherever that may be, and that one error's
// message holds name and none of the innocent texts. With an empty name, any error will do.
func Blocks(t *testing.T, call Call, name string, innocent ...string) {
	want := message.AnyError.String()
	if len(innocent) > 0 {
		want = message.ErrorThatNamesOnly.With(name, strings.Join(innocent, ", "))
	} else if name != "" {
		want = message.ErrorThatNames.With(name)
	}
	c := planToFail(t, call, want)
	c.stopOn(c.module.RequireLoad()) // or any broken module would pass
	c.requireError(func(err outcome.Error) bool { return mentions(err, name) && !mentions(err, innocent...) })
}

// mentions reports whether an error holds any of the texts.
func mentions(err outcome.Error, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(err.Text, text) })
}

// planToFail plans a call, and ends the spec if the engine gives no error.
func planToFail(t *testing.T, call Call, want string) *incidentCase {
	c := planCall(t, call, verdict.Case{Rejected: true, Want: want})
	if len(c.Errors) == 0 {
		c.fail(message.NoError.String())
	}
	return c
}

// requireNoCrash checks that one error is the wanted one, and that any other is also a blocked input.
func (c *incidentCase) requireNoCrash(isWanted func(outcome.Error) bool) {
	for _, err := range c.Errors {
		if !isWanted(err) && !err.Class.AtBoundary() {
			c.fail(c.describe(err))
		}
	}
	c.requireError(isWanted)
}

func (c *incidentCase) requireError(isWanted func(outcome.Error) bool) {
	if !slices.ContainsFunc(c.Errors, isWanted) {
		c.fail(c.describe(c.Errors[0]))
	}
}
