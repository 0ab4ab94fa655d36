package harness

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/tip"
	"tfkata/harness/internal/judge/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// placeToFix lists the learner's lines behind an error that should not have come.
// Where none is known, it gives the exercise's directory.
func (c *testCase) placeToFix(err outcome.Error) string {
	file := path.Join(c.module.Dir, err.File)
	var sources trace.Sources
	switch {
	case err.Variable != "":
		sources = trace.OfVariable(c.module.Module, err.Variable)
	case c.module.Owns(file) && (err.Class != outcome.Inside || c.isCrash(err)):
		return c.placeOfError(err)
	default:
		sources = trace.OfPosition(c.module.Module, file, err.Pos, c.failedCalls(file, err)...)
	}
	var places []string
	for _, variable := range sources.Nearest {
		places = append(places, placeAt(variable.Where))
	}
	if err.Variable == "" && c.module.Owns(file) {
		// Either a variable handed on the wrong thing, or this line mishandles it.
		places = append(places, c.placeOfError(err))
	}
	return cmp.Or(strings.Join(places, "\n"), c.placeOfVariable(err.Variable))
}

// failedCalls finds the calls of a module in which an error arose. The engine
// does not say, so with several calls the case is applied once more, on
// separate copies. If that goes wrong, no call is named.
func (c *testCase) failedCalls(file string, failure outcome.Error) []trace.Call {
	calls := trace.CallsOf(c.module.Module, file)
	if len(calls) <= 1 {
		return calls
	}
	files, err := trace.Separate(c.module.Module)
	if err != nil {
		return nil
	}
	files[path.Join(c.module.Dir, judge.InputFile)] = []byte(c.judged.Input)
	root, err := c.module.Scratch(files)
	if err != nil {
		return nil
	}
	defer os.RemoveAll(root)
	options := *c.options
	options.TerraformDir = filepath.Join(root, c.module.Dir)
	var again outcome.Outcome
	c.session.OnACore(func() { again, _ = judge.Apply(c.t, &options) })
	return slices.DeleteFunc(calls, func(call trace.Call) bool {
		return !slices.ContainsFunc(again.Errors, func(err outcome.Error) bool { return err.File == trace.InCopy(call, file) && err.Pos == failure.Pos })
	})
}

// sourcesOf traces the output or the variable that is declared at a place. It
// reports false for any other place, which is that of an error.
func (c *testCase) sourcesOf(place string) (sources trace.Sources, isDeclaration bool) {
	var found []trace.Sources
	for name, where := range c.module.Root().Outputs {
		if placeAt(where) == place {
			found = append(found, trace.OfOutput(c.module.Module, name))
		}
	}
	for call, dir := range trace.Calls(c.module.Module) {
		for name, where := range c.module.Folders[dir].Variables {
			if placeAt(where) == place {
				found = append(found, trace.OfVariable(c.module.Module, call.Address(name)))
			}
		}
	}
	if len(found) != 1 { // several share a line, as in compact JSON
		return trace.Sources{}, len(found) > 0
	}
	return found[0], true
}

// givenFor adds to what the spec changed the other inputs on which the places depend.
func (c *testCase) givenFor(places []string) string {
	if c.input.IsNull() {
		return c.given
	}
	shown := []string{strings.TrimPrefix(c.subject, "var.")}
	changes, _ := notation.Parse(c.given) // it is no HCL where the spec leaves its subject out
	for _, change := range changes {
		shown = append(shown, change.Path.Root())
	}
	given := c.given
	for _, place := range places {
		sources, _ := c.sourcesOf(place)
		for _, name := range sources.Inputs {
			if !slices.Contains(shown, name) && c.input.Type().HasAttribute(name) {
				shown = append(shown, name)
				given += "\n" + console.Shorten(name+" = "+safehcl.Format(c.input.GetAttr(name)), maxValueText)
			}
		}
	}
	return given
}

// tipOn gives the first tip that a place earns. At the place of an error, got holds the engine's words.
func (c *testCase) tipOn(places []string, got string) string {
	var tips []string
	for _, place := range places {
		sources, isDeclaration := c.sourcesOf(place)
		for _, variable := range sources.Nearest {
			tips = append(tips, tip.ForVariable(c.module.Files, path.Dir(variable.Where.Filename), variable.Name))
		}
		file, number, _ := strings.Cut(place, ":")
		line, _ := strconv.Atoi(number) // 0 for a file as a whole
		if src := c.sourceOf(file); !isDeclaration {
			tips = append(tips, tip.ForCrash(file, src, line, got), tip.ForFile(file, src, line))
		}
	}
	return cmp.Or(tips...)
}

var rootVariable = regexp.MustCompile(`^var\.([\w-]+) `)

func (s spec) tipOnLoadError(err *judge.LoadError) string {
	if missing := rootVariable.FindStringSubmatch(err.Problem.Reason); missing != nil && err.Headline == message.Incomplete {
		module, _ := s.session.Module() // it has loaded, or nothing could be missing from it
		return tip.ForName(missing[1], slices.Sorted(maps.Keys(module.Root().Variables)))
	}
	return tip.ForFile(err.Problem.File, s.sourceOf(err.Problem.File), err.Problem.Line)
}

// sourceOf gives a file of the learner's by its path in the kata, or nil.
func (s spec) sourceOf(file string) []byte {
	return s.session.Learner.Files[strings.TrimPrefix(file, s.session.Exercise.Dir()+"/")]
}
