package harness

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/origin"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
)

// locateCause lists the learner's lines behind an error that should not have come.
// Where none is known, it gives the exercise's directory.
func (c *testCase) locateCause(err outcome.Error) []location {
	file := path.Join(c.module.Dir, err.File)
	var sources origin.Sources
	switch {
	case err.Variable != "":
		sources = origin.OfVariable(c.module.Module, err.Variable)
	case c.module.Owns(file) && (err.Class != outcome.Inside || c.isCrash(err)):
		return []location{c.locateError(err)}
	default:
		sources = origin.OfPosition(c.module.Module, file, err.Pos, c.failedCalls(file, err)...)
	}
	var edit []location
	for _, variable := range sources.Nearest {
		edit = append(edit, locationAt(variable.Where, origin.Sources{Inputs: sources.Inputs, Nearest: []origin.Variable{variable}}))
	}
	if err.Variable == "" && c.module.Owns(file) {
		// Either a variable handed on the wrong thing, or this line mishandles it.
		edit = append(edit, c.locateError(err))
	}
	if edit == nil {
		return []location{c.locateVariable(err.Variable)}
	}
	return edit
}

// failedCalls finds the calls of a module in which an error arose. The engine
// does not say, so with several calls the case is applied once more, on
// separate copies. If that goes wrong, no call is named.
func (c *testCase) failedCalls(file string, failure outcome.Error) []origin.Call {
	calls := origin.CallsOf(c.module.Module, file)
	if len(calls) <= 1 {
		return calls
	}
	files, err := origin.Separate(c.module.Module)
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
	return slices.DeleteFunc(calls, func(call origin.Call) bool {
		return !slices.ContainsFunc(again.Errors, func(err outcome.Error) bool { return err.File == origin.InCopy(call, file) && err.Pos == failure.Pos })
	})
}

// givenFor adds to what the spec changed the other inputs that feed what there is to edit.
func (c *testCase) givenFor(edit []location) string {
	if c.input.IsNull() {
		return c.given
	}
	shown := []string{strings.TrimPrefix(c.subject, "var.")}
	changes, _ := notation.Parse(c.given) // it is no HCL where the spec leaves its subject out
	for _, change := range changes {
		shown = append(shown, change.Path.Root())
	}
	given := c.given
	for _, where := range edit {
		for _, name := range where.sources.Inputs {
			if !slices.Contains(shown, name) && c.input.Type().HasAttribute(name) {
				shown = append(shown, name)
				given += "\n" + name + " = " + safehcl.Format(c.input.GetAttr(name))
			}
		}
	}
	return given
}

// tipOn gives the first tip that a location earns.
func (c *testCase) tipOn(edit []location) string {
	var tips []string
	for _, where := range edit {
		for _, variable := range where.sources.Nearest {
			tips = append(tips, tip.ForVariable(c.module.Files, path.Dir(variable.Where.Filename), variable.Name))
		}
		if src := c.sourceOf(where.file); where.err != nil {
			tips = append(tips, tip.ForCrash(where.file, src, where.line, where.err.Text), tip.ForFile(where.file, src, where.line))
		}
	}
	return cmp.Or(tips...)
}

func (s spec) tipOnLoadError(err *judge.LoadError) string {
	if missing, inRoot := strings.CutPrefix(err.Undeclared, "var."); inRoot {
		module, _ := s.session.Module() // it has loaded, or nothing could be missing from it
		return tip.ForName(missing, slices.Sorted(maps.Keys(module.Root().Variables)))
	}
	return tip.ForFile(err.Problem.File, s.sourceOf(err.Problem.File), err.Problem.Line)
}

// sourceOf gives a file of the learner's by its path in the kata, or nil.
func (s spec) sourceOf(file string) []byte {
	return s.session.Learner.Files[strings.TrimPrefix(file, s.session.Exercise.Dir()+"/")]
}
