package explain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Input is the text of a --var-file or a --var. Of two that set one variable, the later counts.
type Input struct {
	// IsAssignment is set for NAME=TEXT, and not for the name of a var file.
	IsAssignment bool
	Text         string
}

// assignment gives a root variable a value.
type assignment struct {
	name  string
	where hcl.Range
	// inFile is nil for a --var, which has only text: the variable's type decides how that is read.
	inFile *config.Argument
	text   string
	// shared is set if it is not meant for this root module alone.
	shared bool
}

// source is a var file, or else the assignment of a --var.
type source struct {
	name, onDisk string
	shared       bool
	flag         *assignment
}

func parseAssignment(text string) (*assignment, error) {
	name, value, found := strings.Cut(text, "=")
	if !found || !hclsyntax.ValidIdentifier(name) { // the error does not quote what may be a secret
		return nil, message.ExplainBadVarFlag.Err()
	}
	return &assignment{name: name, where: placeOfFlag("--var " + name), text: value}, nil
}

// sources lists the inputs in the order in which the engine loads them.
func (t tree) sources() ([]source, error) {
	found, err := t.automaticVarFiles()
	if err != nil {
		return nil, err
	}
	for i, input := range t.Inputs {
		if input.IsAssignment {
			flag, err := parseAssignment(input.Text)
			if err != nil {
				return nil, err
			}
			flag.shared, flag.where.Start.Column = t.Recursive, i // the column tells two flags for one variable apart
			found = append(found, source{flag: flag})
		} else if file, exists := t.findVarFile(input.Text); exists {
			// A file that is loaded twice counts at its later place.
			found = append(slices.DeleteFunc(found, file.isSameFile), file)
		} else if !t.Recursive {
			return nil, message.ExplainNoVarFile.Err(input.Text, t.top)
		}
	}
	return found, nil
}

func (t tree) automaticVarFiles() ([]source, error) {
	all, err := t.list(t.root)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, name := range []string{"terraform.tfvars", "terraform.tfvars.json"} {
		// The engines pass over a dangling link of these two names, and of no other.
		if _, err := os.Stat(t.onDisk(t.fromRoot(name))); err == nil && slices.Contains(all, name) {
			names = append(names, name)
		}
	}
	for _, name := range all {
		if strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".auto.tfvars") {
			names = append(names, name)
		}
	}
	var files []source
	for _, name := range names {
		file := source{name: t.fromRoot(name), onDisk: t.onDisk(t.fromRoot(name))}
		files = append(slices.DeleteFunc(files, file.isSameFile), file)
	}
	return files, nil
}

// findVarFile looks in the current directory, in the root module, and in top.
func (t tree) findVarFile(name string) (file source, exists bool) {
	inRoot := name
	if t.root != "." && !filepath.IsAbs(name) {
		inRoot = t.root + "/" + name
	}
	for _, file := range []source{
		{name: name, onDisk: name, shared: t.Recursive},
		{name: inRoot, onDisk: t.onDisk(inRoot), shared: t.Recursive && t.root == "."},
		{name: name, onDisk: t.onDisk(name), shared: t.Recursive},
	} {
		if _, err := os.Stat(file.onDisk); !os.IsNotExist(err) {
			return file, true
		}
	}
	return source{}, false
}

func (s source) isSameFile(other source) bool {
	a, errA := os.Stat(s.onDisk)
	b, errB := os.Stat(other.onDisk)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// readInputs gives every assignment, and the names of the var files, in loading order.
func (t tree) readInputs() (assignments []*assignment, varFiles []string, err error) {
	sources, err := t.sources()
	if err != nil {
		return nil, nil, err
	}
	for _, file := range sources {
		if file.flag != nil {
			assignments = append(assignments, file.flag)
			continue
		}
		parsed, err := parseFile(file.onDisk, file.name)
		if err != nil {
			return nil, nil, err
		}
		attributes, diags := parsed.Body.JustAttributes()
		if diags.HasErrors() {
			return nil, nil, withoutQuotes(safehcl.FirstError(file.name, diags))
		}
		for _, a := range config.ArgumentsOf(attributes, parsed.Source).InOrder() {
			written := &assignment{name: a.Name, where: a.NameRange, inFile: a, shared: file.shared}
			assignments = append(assignments, written)
		}
		varFiles = append(varFiles, file.name)
	}
	return assignments, varFiles, nil
}
