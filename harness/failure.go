package harness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// The longest lines of a failure, in characters.
const (
	maxInputText = 150
	maxValueText = 300
	maxErrorText = 600
)

// explainLoadError lays out why the learner's files cannot be used.
func (s spec) explainLoadError(err *judge.LoadError) string {
	edit := s.locateLoadError(err)
	return console.Row(message.Got, err.Headline.String()+"\n"+console.Shorten(err.Problem.Reason, maxErrorText)) +
		tipRow(edit.tip) + console.Row(message.Edit, edit.String())
}

// explain lays out the rows of a wrong answer. What there is to edit also
// decides which inputs are shown, and what the tip is about.
func (c *testCase) explain(want, got string, edit ...location) string {
	if c.example != "" && edit[0].file != c.example {
		edit = slices.Insert(edit, 0, location{file: c.example})
	}
	var places, tips []string
	for _, where := range edit {
		places, tips = append(places, where.String()), append(tips, where.tip)
	}
	return console.Row(message.Given, shortenLines(c.givenFor(edit))) + console.Row(message.Want, want) +
		console.Row(message.Got, got) + tipRow(cmp.Or(tips...)) + console.Row(message.Edit, strings.Join(places, "\n"))
}

// shortenLines keeps a generous input from filling the screen.
func shortenLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = console.Shorten(line, maxInputText)
	}
	return strings.Join(lines, "\n")
}

func tipRow(advice string) string {
	if advice == "" {
		return ""
	}
	return console.Row(message.Tip, advice)
}

// showDifference lines the two sides up, each with its type. Of long values it shows the part where they first differ.
func showDifference(difference *safehcl.Difference) (want, got string) {
	const shown, leadIn = 70, 25 // characters of a value, and of those before the difference
	format := func(side *cty.Value) []rune {
		if side == nil {
			return nil
		}
		return []rune(safehcl.Format(*side))
	}
	wanted, gotten := format(difference.Want), format(difference.Got)
	alike := 0
	for alike < min(len(wanted), len(gotten)) && wanted[alike] == gotten[alike] {
		alike++
	}
	show := func(value []rune) string {
		switch {
		case value == nil:
			return message.Absent.With(difference.Path)
		case alike > shown/2 && max(len(wanted), len(gotten)) > shown && !slices.Equal(wanted, gotten):
			value = append([]rune("..."), value[alike-leadIn:]...)
		}
		return difference.Path + " = " + console.Shorten(string(value), shown)
	}
	want, got = show(wanted), show(gotten)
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
		headline = message.ValidationCrashed.With(c.locateError(err).String())
	case !err.Class.AtBoundary():
		headline = message.ErrorFurtherIn.With(c.locateError(err).String())
	}
	asInKata := strings.NewReplacer(c.options.TerraformDir, c.module.Dir, judge.InputFile, c.inputName())
	return headline + "\n" + console.Shorten(asInKata.Replace(err.Text), maxErrorText)
}
