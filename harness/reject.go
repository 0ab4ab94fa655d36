package harness

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/tip"
)

// Place is where an error must come from.
type Place struct {
	class outcome.Class
	// name is a variable's address, or for an error inside a module its folder.
	name string
	// about is the attribute that a validation should look at, if the spec says.
	about string
	// anyWay lets every class of error count that the variable itself raises.
	anyWay bool
}

// About says which attribute a [ByValidation] is about, such as "port". That changes
// no verdict: it lets a failure point at the rule which names that attribute.
func (p Place) About(attribute string) Place {
	p.about = attribute
	return p
}

func atVariable(class outcome.Class, variable string) Place {
	if !strings.Contains(variable, "var.") {
		variable = "var." + variable
	}
	return Place{class: class, name: variable}
}

// ByType is the type of a variable. A child module's is named "module.NAME.var.VARIABLE".
func ByType(variable string) Place { return atVariable(outcome.Type, variable) }

// ByValidation is any validation block of a variable.
func ByValidation(variable string) Place { return atVariable(outcome.Validation, variable) }

// ByNullable is a variable's nullable = false.
func ByNullable(variable string) Place { return atVariable(outcome.Nullable, variable) }

// ByVariable is a variable's refusal by any means: its type, a validation, nullable, or being required.
func ByVariable(variable string) Place {
	place := ByType(variable)
	place.anyWay = true
	return place
}

// AsMissing is the engine's demand for a required variable.
func AsMissing(variable string) Place { return atVariable(outcome.Missing, variable) }

// Inside is the code of the module in a folder of the kata, such as "modules/listeners".
func Inside(dir string) Place { return Place{class: outcome.Inside, name: dir} }

// String says in the user's language what happens to an input there.
func (p Place) String() string {
	if p.anyWay {
		return message.BlockedByVariable.With(p.name)
	}
	return map[outcome.Class]message.Text{
		outcome.Type:       message.BlockedByType,
		outcome.Validation: message.BlockedByValidation,
		outcome.Nullable:   message.BlockedByNullable,
		outcome.Missing:    message.BlockedAsMissing,
		outcome.Broken:     message.ErrorInside,
		outcome.Inside:     message.ErrorInside,
	}[p.class].With(p.name)
}

// includes reports whether an error that was raised at another place counts for this one.
func (p Place) includes(raised Place) bool {
	return raised.name == p.name && (raised.class == p.class || p.anyWay && raised.class.AtBoundary())
}

// Rejects applies the input, and checks that an error comes from the wanted
// place. With -v it logs that error, since reading it is part of the lesson.
func Rejects(t *testing.T, options *terraform.Options, want Place) {
	c := caseOf(t, options, verdict.Case{Rejected: true, Want: want.String()})
	if want.class != outcome.Inside {
		c.stopOn(c.module.RequireVariable(want.name))
	}
	errs := c.run().Errors
	found := slices.IndexFunc(errs, func(err outcome.Error) bool { return want.includes(c.placeOf(err)) })
	if found < 0 || errs[found].Class == outcome.Missing {
		c.stopOn(c.module.RequireLoad())
	}
	if crash := slices.IndexFunc(errs, c.isCrash); crash >= 0 {
		// One validation's rejection does not excuse the crash of the next.
		errs, found = errs[crash:], -1
	}
	require.GreaterOrEqual(c.failingWith(func() string { return c.explainRejection(want, errs) }), found, 0)
	c.log(console.Row(message.Given, shortenLines(c.given)) + console.Row(message.Got, c.describe(errs[found])))
}

func (c *testCase) explainRejection(want Place, errs []outcome.Error) string {
	edit := []location{{file: c.module.Dir}}
	if want.class != outcome.Inside {
		edit[0] = c.locateBoundary(want)
	}
	isBegun := !sameText(c.sourceOf(edit[0].file), c.session.Starter()[c.inExercise(edit[0].file)])
	if isBegun && want.class == outcome.Nullable && tip.IsNullable(c.module.Variable(want.name)) {
		edit[0].tip = message.TipNullInType.String()
	}
	if len(errs) == 0 {
		return c.explain(want.String(), message.NoError.String(), edit...)
	}
	// An error further in only shows that the boundary let the input through, and so
	// does a rule that meets what its variable's type or nullable should have blocked.
	err := errs[0]
	isFurtherIn := err.Class == outcome.Inside && !c.isCrash(err) && want.class != outcome.Inside
	isCaughtLate := want.class != outcome.Validation && c.variableAt(err) == want.name
	if !isFurtherIn && !isCaughtLate {
		edit = c.locateCause(err)
	}
	return c.explain(want.String(), c.describe(err), edit...)
}

func (c *testCase) placeOf(err outcome.Error) Place {
	switch err.Class {
	case outcome.Validation:
		return Place{class: err.Class, name: c.variableAt(err)}
	case outcome.Inside, outcome.Broken:
		return Place{class: err.Class, name: path.Dir(path.Join(c.module.Dir, err.File))}
	default:
		return Place{class: err.Class, name: err.Variable}
	}
}

// isCrash reports a validation whose own condition failed to evaluate.
func (c *testCase) isCrash(err outcome.Error) bool {
	return err.Class == outcome.Inside && c.variableAt(err) != ""
}

// variableAt returns the address of the variable in whose block an error arose, or "".
func (c *testCase) variableAt(err outcome.Error) string {
	return c.module.VariableAt(path.Join(c.module.Dir, err.File), err.Pos)
}
