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

// checkInputsExist refuses a malformed --var, and a var file that none of the root modules would find.
func (t tree) checkInputsExist(roots []string) error {
	for _, input := range t.Inputs {
		name, _, hasValue := strings.Cut(input.Text, "=")
		findsIt := func(root string) bool { return t.withRoot(root).findVarFile(input.Text) != nil }
		switch {
		case input.IsAssignment && (!hasValue || !hclsyntax.ValidIdentifier(name)):
			return message.ExplainBadVarFlag.Err() // it does not quote what may be a secret
		case !input.IsAssignment && !slices.ContainsFunc(roots, findsIt):
			return message.ExplainNoVarFile.Err(input.Text, t.top)
		}
	}
	return nil
}

// sources lists the inputs in the order in which the engine loads them.
func (t tree) sources() (found []source) {
	load := func(file source) { // a file that is loaded twice counts at its later place
		found = append(slices.DeleteFunc(found, file.isSameFile), file)
	}
	inRoot := func(name string) source { return source{name: t.fromRoot(name), onDisk: t.onDisk(t.fromRoot(name))} }
	all, _ := t.list(t.root) // loading the module reports the error
	for _, name := range []string{"terraform.tfvars", "terraform.tfvars.json"} {
		// The engines pass over a dangling link of these two names, and of no other.
		if _, err := os.Stat(inRoot(name).onDisk); err == nil && slices.Contains(all, name) {
			load(inRoot(name))
		}
	}
	for _, name := range all {
		if strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".auto.tfvars") {
			load(inRoot(name))
		}
	}
	for i, input := range t.Inputs {
		if input.IsAssignment {
			name, text, _ := strings.Cut(input.Text, "=")
			flag := &assignment{name: name, where: placeOfFlag("--var " + name), text: text, shared: t.Recursive}
			flag.where.Start.Column = i // it tells two flags for one variable apart
			found = append(found, source{flag: flag})
		} else if file := t.findVarFile(input.Text); file != nil {
			load(*file)
		}
	}
	return found
}

// findVarFile looks in the current directory, in the root module, and in top. It gives nil if there is none.
func (t tree) findVarFile(name string) *source {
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
			return &file
		}
	}
	return nil
}

func (s source) isSameFile(other source) bool {
	a, errA := os.Stat(s.onDisk)
	b, errB := os.Stat(other.onDisk)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// readInputs gives every assignment, and the names of the var files, in loading order.
func (t tree) readInputs() (assignments []*assignment, varFiles []string, err error) {
	for _, file := range t.sources() {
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
