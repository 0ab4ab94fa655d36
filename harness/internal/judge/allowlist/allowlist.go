// Package allowlist decides which files reach the engine, and refuses whatever a
// step does not need. Instructors run other people's HCL, so it works from a
// list of what is allowed.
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

// Module is a step's module with all that it calls. Every path is relative to the kata.
type Module struct {
	// Dir is the step's folder.
	Dir string
	// Files holds exactly what may reach the engine.
	Files   kata.Files
	Folders map[string]*Folder
}

// Folder is what one folder declares.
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

// Check applies the allow-list to the files of the exercise in dir. It reads a folder under
// modules/ through shared, and only if the step calls it. Its error is a [*safehcl.Problem].
func Check(dir string, work kata.Snapshot, shared func(dir string) kata.Snapshot) (*Module, error) {
	s := checker{Module: Module{Dir: dir, Files: kata.Files{}, Folders: map[string]*Folder{}}, shared: shared, available: kata.Files{}}
	if err := s.offer(dir, work); err != nil {
		return nil, err
	}
	if err := s.folder(dir, nil); err != nil {
		return nil, err
	}
	return &s.Module, nil
}

type checker struct {
	Module
	shared    func(dir string) kata.Snapshot
	available kata.Files
}

func (s *checker) offer(dir string, work kata.Snapshot) error {
	for _, problem := range work.Refused {
		// These two fail only the specs that read them.
		if name := strings.TrimSuffix(problem.File, ".txt"); name != kata.ExampleFile && name != kata.PredictionsFile {
			problem.File = path.Join(dir, problem.File)
			return &problem
		}
	}
	for name, content := range work.Files {
		if kata.IsConfig(name) {
			s.available[path.Join(dir, name)] = content
		}
	}
	return nil
}

func (s *checker) folder(dir string, callers []string) error {
	folder := &Folder{Variables: map[string]hcl.Range{}, Outputs: map[string]hcl.Range{}, Calls: map[string]Call{}, declared: map[string]hcl.Range{}}
	s.Folders[dir] = folder
	for _, name := range s.filesIn(dir) {
		if err := s.file(name, folder); err != nil {
			return err
		}
		// An engine takes a byte-order mark in .tf, but not in .tf.json.
		s.Files[name] = safehcl.WithoutBOM(s.available[name])
	}
	for _, name := range slices.Sorted(maps.Keys(folder.Calls)) {
		if err := s.follow(folder.Calls[name], append(callers, dir)); err != nil {
			return err
		}
	}
	return nil
}

func (s *checker) follow(call Call, callers []string) error {
	switch {
	case call.Dir == "":
		return safehcl.ProblemAt(call.Source, message.SourceRefused.String())
	case slices.Contains(callers, call.Dir):
		return safehcl.ProblemAt(call.Source, message.SourceCircular.With(call.Dir))
	case s.Folders[call.Dir] != nil:
		return nil
	case !s.Owns(call.Dir):
		if work := s.shared(call.Dir); len(work.Files) > 0 {
			if err := s.offer(call.Dir, work); err != nil {
				return err
			}
		}
	}
	if len(s.filesIn(call.Dir)) == 0 {
		return safehcl.ProblemAt(call.Source, message.SourceEmpty.With(call.Dir))
	}
	return s.folder(call.Dir, callers)
}

// filesIn lists a folder's files with the overrides last, as the engine merges
// them. Among the rest a short name comes first, so that of "main.tf" and
// "main copy.tf" the copy is blamed.
func (s *checker) filesIn(dir string) []string {
	var primary, overrides []string
	for _, name := range s.available.Names() {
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
