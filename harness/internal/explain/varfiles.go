package explain

import (
	"os"
	"slices"
	"strings"

	"tfkata/harness/internal/guard"
	"tfkata/harness/internal/message"
)

type varFile struct{ name, onDisk string }

// varFiles lists the var files in the order in which the engine loads them.
func (t *tree) varFiles(named []string) ([]varFile, error) {
	all, err := t.list(".")
	if err != nil {
		return nil, err
	}
	var files []varFile
	for _, name := range []string{"terraform.tfvars", "terraform.tfvars.json"} {
		if slices.Contains(all, name) {
			files = append(files, varFile{name, t.onDisk(name)})
		}
	}
	for _, name := range all {
		if strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".auto.tfvars") {
			files = append(files, varFile{name, t.onDisk(name)})
		}
	}
	for _, name := range named {
		places := []string{name, t.onDisk(name)}
		found := slices.IndexFunc(places, func(place string) bool {
			_, err := os.Stat(place)
			return !os.IsNotExist(err)
		})
		if found < 0 {
			return nil, message.ExplainNoVarFile.Err(name, t.root)
		}
		files = append(files, varFile{name, places[found]})
	}
	// A file that is loaded twice counts at its later place.
	var distinct []varFile
	for _, file := range files {
		distinct = append(slices.DeleteFunc(distinct, file.sameAs), file)
	}
	return distinct, nil
}

func (f varFile) sameAs(other varFile) bool {
	a, errA := os.Stat(f.onDisk)
	b, errB := os.Stat(other.onDisk)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

func (t *tree) checkVarFiles(root *module, named []string) error {
	files, err := t.varFiles(named)
	if err != nil {
		return err
	}
	var written []*argument
	last := map[string]*argument{}
	for _, file := range files {
		body, src, err := parseFile(file.onDisk, file.name)
		if err != nil {
			return err
		}
		attributes, diags := body.JustAttributes()
		if diags.HasErrors() {
			return withoutQuotes(guard.FirstError(file.name, diags))
		}
		for _, a := range inSourceOrder(argumentsOf(attributes, src)) {
			written, last[a.name] = append(written, a), a
		}
		t.report.VarFiles = append(t.report.VarFiles, file.name)
	}

	absent := omissions(root.names, written, func(a *argument) string { return a.name })
	for _, a := range written {
		switch v := root.variables[a.name]; {
		case v == nil:
			finding := absent.stray(a.name, message.ExplainUndeclared)
			finding.Kind, finding.Path = Undeclared, a.name
			if t.report.add(a.where, finding); absent.take(finding.Suggestion) {
				root.variables[finding.Suggestion].omit(t.report, Loss)
			}
		case last[a.name] != a:
			t.report.add(a.where, Finding{Kind: Overridden, Path: a.name, Weight: Change,
				Detail: message.ExplainOverridden.With(guard.At(last[a.name].where, "").Place())})
		default:
			if _, err := v.receive(t.report, a.name, a, constants); err != nil {
				return err
			}
		}
	}
	for _, name := range root.names {
		if absent.take(name) {
			root.variables[name].omit(t.report, Routine)
		}
	}
	return nil
}
