package harness

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/origin"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
)

// location is something for the learner to edit.
type location struct {
	// file is a path in the kata. With line 0, it stands for a whole file or directory.
	file string
	line int
	// sources feed the variable or the output that is declared here.
	sources origin.Sources
	// err is the engine's error, where this is its place.
	err *outcome.Error
}

func (l location) String() string { return (&safehcl.Problem{File: l.file, Line: l.line}).Place() }

func locationAt(where hcl.Range, sources origin.Sources) location {
	return location{file: where.Filename, line: where.Start.Line, sources: sources}
}

func (c *testCase) locateError(err outcome.Error) location {
	return location{file: path.Join(c.module.Dir, strings.Replace(err.File, judge.InputFile, c.inputName(), 1)), line: err.Pos.Line, err: &err}
}

// inputName is what a failure calls the case's var file.
func (c *testCase) inputName() string {
	if c.example != "" {
		return kata.ExampleFile
	}
	return strings.TrimPrefix(judge.InputFile, ".")
}

func (c *testCase) locateVariable(address string) location {
	if where, declared := c.module.Variable(address); declared {
		return locationAt(where, origin.OfVariable(c.module.Module, address))
	}
	return location{file: c.module.Dir}
}

func (c *testCase) locateOutput(name string) location {
	if where, declared := c.module.Root().Outputs[name]; declared {
		return locationAt(where, origin.OfOutput(c.module.Module, name))
	}
	return location{file: path.Join(c.module.Dir, "outputs.tf")}
}
