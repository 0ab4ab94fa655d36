package harness

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/origin"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
)

// location is something for the learner to edit.
type location struct {
	// file is a path in the kata. With line 0, it stands for a whole file or directory.
	file string
	line int
	// inputs names the root module's variables that feed what is declared here.
	inputs []string
	// tip is "" where nothing here shows a well-known mistake.
	tip string
}

func (l location) String() string { return (&safehcl.Problem{File: l.file, Line: l.line}).Place() }

func locationAt(where hcl.Range, sources origin.Sources) location {
	place := location{file: where.Filename, line: where.Start.Line, inputs: sources.Inputs}
	for _, variable := range sources.Nearest {
		place.tip = cmp.Or(place.tip, tip.ForVariable(variable))
	}
	return place
}

func (c *testCase) locateError(err outcome.Error) location {
	file := path.Join(c.module.Dir, strings.Replace(err.File, judge.InputFile, c.inputName(), 1))
	place := location{file: file, line: err.Pos.Line}
	variable := c.module.VariableAround(file, err.Pos)
	if variable != nil && err.Class == outcome.Validation {
		place.line, place.tip = tip.ForStrictRule(variable, place.line)
	} else if variable != nil {
		place.tip = tip.ForCrash(variable, place.line, err.Text)
	}
	place.tip = cmp.Or(c.tipOnEngine(place, err.Text), place.tip, tip.ForFile(file, c.sourceOf(file), place.line))
	return place
}

// tipOnEngine names the engines that the answer needs, if an error comes from this one being too old.
func (s spec) tipOnEngine(at location, complaint string) string {
	engine := s.session.Engine
	unmet := tip.NeedsOf(s.session.Exercise.Dir(), s.session.Learner.Files).UnmetBy(engine.Vendor, engine.Version)
	if !unmet.Explain(at.file, at.line, complaint) {
		return ""
	}
	return unmet.String()
}

// inputName is what a failure calls the case's var file.
func (c *testCase) inputName() string {
	if c.example != "" {
		return kata.ExampleFile
	}
	return strings.TrimPrefix(judge.InputFile, ".")
}

func (c *testCase) locateVariable(address string) location {
	if variable := c.module.Variable(address); variable != nil {
		return locationAt(variable.Header, origin.OfVariable(c.module.Module, address))
	}
	return location{file: c.module.Dir}
}

// locateBoundary gives what should have blocked an input: the one rule that is
// plainly meant, or else the variable.
func (c *testCase) locateBoundary(want Place) location {
	place := c.locateVariable(want.name)
	if want.class == outcome.Validation {
		if rule, advice := tip.ForLaxRule(c.module.Variable(want.name), want.about); !rule.Empty() {
			place.file, place.line, place.tip = rule.Filename, rule.Start.Line, cmp.Or(advice, place.tip)
		}
	}
	return place
}

func (c *testCase) locateOutput(name string) location {
	if output := c.module.Root().Find(config.Output, name); output != nil {
		return locationAt(output.Header, origin.OfOutput(c.module.Module, name))
	}
	return location{file: path.Join(c.module.Dir, "outputs.tf")}
}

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
		sources.Nearest = []*config.Block{variable}
		edit = append(edit, locationAt(variable.Header, sources))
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
		return !slices.ContainsFunc(again.Errors, func(err outcome.Error) bool {
			return err.File == origin.InCopy(call, file) && err.Pos == failure.Pos
		})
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
		for _, name := range where.inputs {
			if !slices.Contains(shown, name) && c.input.Type().HasAttribute(name) {
				shown = append(shown, name)
				given += "\n" + name + " = " + safehcl.Format(c.input.GetAttr(name))
			}
		}
	}
	return given
}

// locateLoadError gives the line to edit where the learner's files cannot be used.
func (s spec) locateLoadError(err *judge.LoadError) location {
	place := location{file: err.Problem.File, line: err.Problem.Line}
	if missing, inRoot := strings.CutPrefix(err.Undeclared, "var."); inRoot {
		module, _ := s.session.Module() // it has loaded, or nothing could be missing from it
		var declared []string
		for _, variable := range module.Root().All(config.Variable) {
			declared = append(declared, variable.Name)
		}
		place.tip = tip.ForName(missing, declared)
		return place
	}
	inside := *err.Problem
	inside.File = s.inExercise(inside.File)
	place.line, place.tip = tip.ForLoadError(inside, s.sourceOf(place.file), s.session.Starter()[inside.File])
	place.tip = cmp.Or(s.tipOnEngine(place, inside.Reason), place.tip)
	return place
}

func (s spec) inExercise(file string) string {
	return strings.TrimPrefix(file, s.session.Exercise.Dir()+"/")
}

// sourceOf gives a file of the learner's by its path in the kata, or nil.
func (s spec) sourceOf(file string) []byte { return s.session.Learner.Files[s.inExercise(file)] }
