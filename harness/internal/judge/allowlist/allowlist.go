// Package allowlist decides which files reach the engine, and refuses whatever an
// exercise does not need. Instructors run other people's HCL, so it works from a
// list of what is allowed.
//
// A step may declare variables, locals, outputs and calls of local modules. An
// incident may also hold terraform_data and moved blocks, and read its own YAML
// and var files.
package allowlist

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Module is an exercise's module with all that it calls. Every path is relative to the kata.
type Module struct {
	// Dir is the exercise's directory.
	Dir string
	// Files holds exactly what may reach the engine.
	Files   kata.Files
	Folders map[string]*Folder
}

// Folder is what one directory declares.
type Folder struct {
	Variables map[string]hcl.Range
	Outputs   map[string]hcl.Range
	Calls     map[string]Call
	// declared holds the first declaration of every name, by its address.
	declared map[string]hcl.Range
}

// Call is a module block.
type Call struct {
	Dir    string
	Source hcl.Range
	// Repeated is true under count or for_each.
	Repeated bool
}

// Check applies the allow-list to the files of the exercise in dir. It reads a directory under
// modules/ through shared, and only if the exercise calls it. Its error is a [*safehcl.Problem].
func Check(dir string, snapshot kata.Snapshot, shared func(dir string) kata.Snapshot) (*Module, error) {
	c := checker{Module: Module{Dir: dir, Files: kata.Files{}, Folders: map[string]*Folder{}}, shared: shared, available: kata.Files{}}
	if err := c.makeAvailable(dir, snapshot); err != nil {
		return nil, err
	}
	if err := c.addDataFiles(snapshot); err != nil {
		return nil, err
	}
	if err := c.checkDirectory(dir, nil); err != nil {
		return nil, err
	}
	return &c.Module, nil
}

type checker struct {
	Module
	shared func(dir string) kata.Snapshot
	// available holds the configuration files that a module block may lead to.
	available kata.Files
}

// makeAvailable takes in the configuration files of dir, unless reading it was refused.
func (c *checker) makeAvailable(dir string, snapshot kata.Snapshot) error {
	for _, problem := range snapshot.Refused {
		// In a step, these two fail only the specs that read them.
		name := strings.TrimSuffix(problem.File, ".txt")
		if c.inIncident(dir) || (name != kata.ExampleFile && name != kata.PredictionsFile) {
			problem.File = path.Join(dir, problem.File)
			return &problem
		}
	}
	for name, content := range snapshot.Files {
		if kata.IsConfig(name) {
			c.available[path.Join(dir, name)] = content
		}
	}
	return nil
}

// checkDirectory checks the module in dir and all that it calls. callers is the chain of calls that led here.
func (c *checker) checkDirectory(dir string, callers []string) error {
	folder := &Folder{Variables: map[string]hcl.Range{}, Outputs: map[string]hcl.Range{}, Calls: map[string]Call{}, declared: map[string]hcl.Range{}}
	c.Folders[dir] = folder
	for _, name := range c.configFilesIn(dir) {
		if err := c.checkFile(name, folder); err != nil {
			return err
		}
		// An engine takes a byte-order mark in .tf, but not in .tf.json.
		c.Files[name] = safehcl.WithoutBOM(c.available[name])
	}
	for _, name := range slices.Sorted(maps.Keys(folder.Calls)) {
		if err := c.checkCall(folder.Calls[name], append(callers, dir)); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkCall(call Call, callers []string) error {
	switch {
	case call.Dir == "":
		return safehcl.ProblemAt(call.Source, message.SourceRefused.String())
	case slices.Contains(callers, call.Dir):
		return safehcl.ProblemAt(call.Source, message.SourceCircular.With(call.Dir))
	case c.Folders[call.Dir] != nil:
		return nil
	case !c.Owns(call.Dir):
		if snapshot := c.shared(call.Dir); len(snapshot.Files) > 0 {
			if err := c.makeAvailable(call.Dir, snapshot); err != nil {
				return err
			}
		}
	}
	if len(c.configFilesIn(call.Dir)) == 0 {
		return safehcl.ProblemAt(call.Source, message.SourceEmpty.With(call.Dir))
	}
	return c.checkDirectory(call.Dir, callers)
}

// configFilesIn lists a directory's files with the overrides last, as the engine merges
// them. Among the rest a short name comes first, so that of "main.tf" and
// "main copy.tf" the copy is blamed.
func (c *checker) configFilesIn(dir string) []string {
	var primary, overrides []string
	for _, name := range c.available.Names() {
		switch {
		case path.Dir(name) != dir:
		case isOverride(name):
			overrides = append(overrides, name)
		default:
			primary = append(primary, name)
		}
	}
	slices.SortStableFunc(primary, func(a, b string) int { return len(a) - len(b) })
	return append(primary, overrides...)
}

func isOverride(name string) bool {
	base := strings.TrimSuffix(strings.TrimSuffix(path.Base(name), ".json"), ".tf")
	return base == "override" || strings.HasSuffix(base, "_override")
}
