package harness

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// In characters. What a spec wants is far shorter, so a cut never makes two values print alike.
const (
	maxValueText = 300
	maxErrorText = 600
)

// explainLoadError lays out why the learner's files cannot be used.
func (s spec) explainLoadError(err *judge.LoadError) string {
	return console.Row(message.Got, err.Headline.String()+"\n"+console.Shorten(err.Problem.Reason, maxErrorText)) +
		tipRow(s.tipOnLoadError(err)) +
		console.Row(message.Edit, err.Problem.Place())
}

// explain lays out the rows of a wrong answer. The places to edit, one a line,
// also decide which inputs are shown and what the tip is about.
func (c *testCase) explain(want, got, edit string) string {
	if c.example != "" && !strings.HasPrefix(edit, c.example) {
		edit = c.example + "\n" + edit
	}
	places := strings.Split(edit, "\n")
	return console.Row(message.Given, c.givenFor(places)) + console.Row(message.Want, want) + console.Row(message.Got, got) +
		tipRow(c.tipOn(places, got)) + console.Row(message.Edit, edit)
}

func tipRow(advice string) string {
	if advice == "" {
		return ""
	}
	return console.Row(message.Tip, advice)
}

// showDifference lines the two sides up, each with its type.
func showDifference(difference *safehcl.Difference) (want, got string) {
	show := func(side *cty.Value) string {
		if side == nil {
			return message.Absent.With(difference.Path)
		}
		return console.Shorten(difference.Path+" = "+safehcl.Format(*side), maxValueText)
	}
	want, got = show(difference.Want), show(difference.Got)
	columns := min(max(console.Width(want), console.Width(got)), 60)
	typed := func(text string, side *cty.Value) string {
		if side == nil || side.IsNull() {
			return text
		}
		return console.Pad(text, columns) + "  (" + safehcl.TypeName(side.Type()) + ")"
	}
	return typed(want, difference.Want), typed(got, difference.Got)
}

// describe says where an error came from, and then quotes the engine.
func (c *testCase) describe(err outcome.Error) string {
	headline := c.placeOf(err).String()
	switch {
	case c.isCrash(err):
		headline = message.ValidationCrashed.With(c.placeOfError(err))
	case !err.Class.AtBoundary():
		headline = message.ErrorFurtherIn.With(c.placeOfError(err))
	}
	text := strings.NewReplacer(c.options.TerraformDir, c.module.Dir, judge.InputFile, c.inputName()).Replace(err.Text)
	return headline + "\n" + console.Shorten(text, maxErrorText)
}

func (c *testCase) inputName() string {
	if c.example != "" {
		return kata.ExampleFile
	}
	return strings.TrimPrefix(judge.InputFile, ".")
}

func (c *testCase) placeOfError(err outcome.Error) string {
	return (&safehcl.Problem{File: path.Join(c.module.Dir, strings.Replace(err.File, judge.InputFile, c.inputName(), 1)), Line: err.Pos.Line}).Place()
}

func (c *testCase) placeOfVariable(address string) string {
	if where, declared := c.module.Variable(address); declared {
		return placeAt(where)
	}
	return c.module.Dir
}

func (c *testCase) placeOfOutput(name string) string {
	if where, declared := c.module.Root().Outputs[name]; declared {
		return placeAt(where)
	}
	return path.Join(c.module.Dir, "outputs.tf")
}

func placeAt(where hcl.Range) string { return safehcl.ProblemAt(where, "").Place() }
