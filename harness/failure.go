package harness

import (
	"path"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/guard"
	"tfkata/harness/internal/learner"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/outcome"
	"tfkata/harness/internal/value"
)

// In characters. What a spec wants is far shorter, so a cut never makes two values print alike.
const (
	maxValueText = 300
	maxErrorText = 600
)

// explain lays out the four rows of a wrong answer.
func (c *testCase) explain(want, got, edit string) string {
	if c.example != "" && !strings.HasPrefix(edit, c.example) {
		edit = c.example + "\n" + edit
	}
	return message.Row(message.Given, c.given) + message.Row(message.Want, want) + message.Row(message.Got, got) + message.Row(message.Edit, edit)
}

// showDifference lines the two sides up, each with its type.
func showDifference(difference *value.Difference) (want, got string) {
	show := func(side *cty.Value) string {
		if side == nil {
			return message.Absent.With(difference.Path)
		}
		return message.Shorten(difference.Path+" = "+value.Format(*side), maxValueText)
	}
	want, got = show(difference.Want), show(difference.Got)
	columns := min(max(message.Width(want), message.Width(got)), 60)
	typed := func(text string, side *cty.Value) string {
		if side == nil || side.IsNull() {
			return text
		}
		return message.Pad(text, columns) + "  (" + value.Kind(side.Type()) + ")"
	}
	return typed(want, difference.Want), typed(got, difference.Got)
}

// describe says where an error came from, and then quotes the engine.
func (c *testCase) describe(err outcome.Error) string {
	headline := c.placeOf(err).String()
	switch {
	case c.isCrash(err):
		headline = message.ValidationCrashed.With(c.placeOfError(err))
	case err.Class >= outcome.Broken:
		headline = message.ErrorFurtherIn.With(c.placeOfError(err))
	}
	text := strings.NewReplacer(c.options.TerraformDir, c.module.Dir, inputFile, c.inputName()).Replace(err.Text)
	return headline + "\n" + message.Shorten(text, maxErrorText)
}

func (c *testCase) inputName() string {
	if c.example != "" {
		return learner.Example
	}
	return strings.TrimPrefix(inputFile, ".")
}

func (c *testCase) placeOfError(err outcome.Error) string {
	return (&guard.Problem{File: path.Join(c.module.Dir, strings.Replace(err.File, inputFile, c.inputName(), 1)), Line: err.Pos.Line}).Place()
}

// placeToMend is the learner's line behind an error that should not have come.
func (c *testCase) placeToMend(err outcome.Error) string {
	switch {
	case err.Variable != "":
		return c.placeOfVariable(err.Variable)
	case !c.module.Owns(path.Join(c.module.Dir, err.File)):
		return c.placeOfVariable(c.subject)
	case err.Class == outcome.Inside && !c.isCrash(err) && c.subject != "":
		// Either the variable handed on the wrong thing, or that line mishandles it.
		return c.placeOfVariable(c.subject) + "\n" + c.placeOfError(err)
	default:
		return c.placeOfError(err)
	}
}

func (c *testCase) placeOfVariable(address string) string {
	if where, declared := c.module.Variable(address); declared {
		return guard.At(where, "").Place()
	}
	return c.module.Dir
}

func (c *testCase) placeOfOutput(name string) string {
	if where, declared := c.module.Root().Outputs[name]; declared {
		return guard.At(where, "").Place()
	}
	return path.Join(c.module.Dir, "outputs.tf")
}
