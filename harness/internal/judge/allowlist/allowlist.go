// Package allowlist decides which files reach the engine, and refuses whatever an
// exercise does not need. Instructors run other people's HCL, so it works from a
// list of what is allowed.
//
// A step may declare variables, locals, outputs and calls of local modules. An
// exercise of any other track may also hold terraform_data, moved blocks and
// sensitive values, and read its own YAML and var files.
package allowlist

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"tfkata/harness/internal/config"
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
	config.Module
	Calls map[string]Call
}

// Call is where a module block leads.
type Call struct {
	Dir string
	// Repeated is true under count or for_each.
	Repeated bool
}

// Check applies the allow-list to the files of the exercise in dir. It reads a directory under
// modules/ through shared, and only if the exercise calls it. Its error is a [*safehcl.Problem].
func Check(dir string, snapshot kata.Snapshot, shared func(dir string) kata.Snapshot) (*Module, error) {
	c := checker{shared: shared, available: kata.Files{}}
	c.Module = Module{Dir: dir, Files: kata.Files{}, Folders: map[string]*Folder{}}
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
		// These fail only the specs that read them.
		name := strings.TrimSuffix(problem.File, ".txt")
		isReadApart := name == kata.PredictionsFile || kata.IsTestFile(name) || name == kata.ExampleFile && !c.inTrack(dir)
		if !isReadApart {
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
	folder := &Folder{Calls: map[string]Call{}}
	c.Folders[dir] = folder
	for _, name := range c.configFilesIn(dir) {
		if err := c.checkFile(name, folder); err != nil {
			return err
		}
	}
	for _, block := range folder.All(config.Call) {
		source := block.Arguments["source"]
		if source == nil {
			return safehcl.ProblemAt(block.Header, message.SourceRefused.String())
		}
		if err := c.checkCall(source, append(callers, dir)); err != nil {
			return err
		}
		repeated := block.Arguments["count"] != nil || block.Arguments["for_each"] != nil
		folder.Calls[block.Name] = Call{c.sourceDir(source), repeated}
	}
	return nil
}

func (c *checker) checkCall(source *config.Argument, callers []string) error {
	dir := c.sourceDir(source)
	switch {
	case slices.Contains(callers, dir):
		return safehcl.ProblemAt(source.Range, message.SourceCircular.With(dir))
	case c.Folders[dir] != nil:
		return nil
	case !c.Owns(dir):
		if snapshot := c.shared(dir); len(snapshot.Files) > 0 {
			if err := c.makeAvailable(dir, snapshot); err != nil {
				return err
			}
		}
	}
	if len(c.configFilesIn(dir)) == 0 {
		return safehcl.ProblemAt(source.Range, message.SourceEmpty.With(dir))
	}
	return c.checkDirectory(dir, callers)
}

// configFilesIn lists a directory's files with the overrides last. Among the rest a
// short name comes first, so that of "main.tf" and "main copy.tf" the copy is blamed.
func (c *checker) configFilesIn(dir string) []string {
	inDir := slices.DeleteFunc(c.available.Names(), func(name string) bool { return path.Dir(name) != dir })
	primary, overrides := config.Files(inDir)
	slices.SortStableFunc(primary, func(a, b string) int { return len(a) - len(b) })
	return append(primary, overrides...)
}

// sourceDir gives the directory that a source names, or "" if the exercise may not call it.
func (c *checker) sourceDir(source *config.Argument) string {
	written, _ := source.Text()
	relative := strings.ReplaceAll(written, `\`, "/")
	isLocal := strings.HasPrefix(relative, "./") || strings.HasPrefix(relative, "../")
	// OpenTofu would fill in a template, even in JSON.
	if !isLocal || strings.Contains(relative, "{") {
		return ""
	}
	dir := path.Join(path.Dir(source.Range.Filename), relative)
	if !c.Owns(dir) && !isShared(dir) {
		return ""
	}
	return dir
}

// plainPath matches a directory under modules/. It leaves out the spellings that a disk
// may take for another name: a final dot or space, "~", ":" and invisible characters.
var plainPath = regexp.MustCompile(`^modules(/[\pL\pM\pN_. -]*[\pL\pM\pN_-])+$`)

// isShared reports whether dir lies under modules/, and on no kind of disk inside an exercise.
func isShared(dir string) bool { return plainPath.MatchString(dir) && !kata.InTrack(dir) }

// inTrack reports whether a path lies in the exercise, and that is no step.
// A shared module keeps to the rules of a step, whoever calls it.
func (c *checker) inTrack(name string) bool { return kata.InTrack(c.Dir) && c.Owns(name) }
