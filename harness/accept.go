package harness

import (
	"errors"
	"slices"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Accepts applies the input, and checks each line of want. A line's left side
// may go on into the value, and begins in one of three ways:
//
//	width = 3          an echo: the output named after a variable. The variable
//	                   must hold this value with this type, and the output too.
//	area = 9           any other output, compared in value only.
//	var.width = 3      a variable alone, in value and type. A child module's is
//	                   written module.NAME.var.width.
//
// A bare [...] is a tuple and a bare {...} an object; tolist, toset and tomap make the rest.
func Accepts(t *testing.T, options *terraform.Options, want string) {
	c := caseOf(t, options, verdict.Case{Want: unindent(want)})
	lines, err := notation.Parse(want)
	if err == nil && len(lines) == 0 {
		err = errors.New("Accepts needs something to check")
	}
	c.stopOnMistake(err)
	var expectations []expectation
	var addresses []string
	for _, line := range lines {
		e := c.expect(line)
		expectations = append(expectations, e)
		if e.variable != "" {
			addresses = append(addresses, e.variable)
		}
	}
	result := c.run(addresses...)
	c.requireAccepted(result, unindent(want))
	for _, e := range expectations {
		c.check(e, result)
	}
}

// expectation is one line of what Accepts wants. An echo has both a variable and an output.
type expectation struct {
	notation.Assignment
	variable, output string
	inner            notation.Path
}

func (c *testCase) expect(line notation.Assignment) expectation {
	root := line.Path.Root()
	switch {
	case root == "var" && len(line.Path) >= 2:
		return expectation{Assignment: line, variable: line.Path[:2].String(), inner: line.Path[2:]}
	case root == "module" && len(line.Path) >= 4:
		return expectation{Assignment: line, variable: line.Path[:4].String(), inner: line.Path[4:]}
	case slices.Contains(c.variables, root):
		return expectation{Assignment: line, variable: "var." + root, output: root, inner: line.Path[1:]}
	default:
		return expectation{Assignment: line, output: root, inner: line.Path[1:]}
	}
}

func (c *testCase) requireAccepted(result judge.Result, want string) {
	if len(result.Errors) > 0 {
		c.stopOn(c.module.RequireLoad())
	}
	require.Empty(c.failingWith(func() string {
		// A value that the var file cannot give is also reported as missing, which hides the cause.
		inVarFile := slices.IndexFunc(result.Errors, func(err outcome.Error) bool {
			return err.File == judge.InputFile && !err.Class.AtBoundary()
		})
		err := result.Errors[max(inVarFile, 0)]
		return c.explain(shortenLines(want), c.describe(err), c.locateCause(err)...)
	}), result.Errors)
}

func (c *testCase) check(e expectation, result judge.Result) {
	held := result.Variables[e.variable]
	if e.variable != "" {
		variable := func() location { return c.locateVariable(e.variable) }
		c.requireSame(e.compare(held, safehcl.ValueAndType), variable, "")
	}
	if e.output == "" {
		return
	}
	output := func() location { return c.locateOutput(e.output) }
	require.NotNil(c.failingWith(func() string {
		want := e.Path.String() + " = " + safehcl.Format(e.Value)
		return c.explain(shortenLines(want), message.NoSuchOutput.With(e.output), output())
	}), c.module.Root().Find(config.Output, e.output))
	printed, isPrinted := result.Outputs[e.output]
	if !isPrinted {
		printed = cty.NullVal(cty.DynamicPseudoType)
	}
	if e.variable == "" {
		c.requireSame(e.compare(printed, safehcl.ValueOnly), output, "")
	} else {
		difference := safehcl.Compare(e.output, held, printed, safehcl.ValueAndType)
		c.requireSame(difference, output, message.EchoTouched.With(e.variable))
	}
}

func (e expectation) compare(whole cty.Value, strictness safehcl.Strictness) *safehcl.Difference {
	got, exists := e.inner.Get(whole)
	if !exists {
		return &safehcl.Difference{Path: e.Path.String(), Want: &e.Value}
	}
	return safehcl.Compare(e.Path.String(), e.Value, got, strictness)
}

func (c *testCase) requireSame(difference *safehcl.Difference, edit func() location, note string) {
	require.Nil(c.failingWith(func() string {
		want, got := showDifference(difference)
		if note != "" {
			got += "\n" + note
		}
		return c.explain(want, got, edit())
	}), difference)
}
