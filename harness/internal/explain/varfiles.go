package explain

import (
	"os"
	"slices"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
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

// readVarFiles gives every assignment, and the names of the files, in loading order.
func (t *tree) readVarFiles(named []string) (written []*argument, read []string, err error) {
	files, err := t.varFiles(named)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range files {
		body, src, err := parseFile(file.onDisk, file.name)
		if err != nil {
			return nil, nil, err
		}
		attributes, diags := body.JustAttributes()
		if diags.HasErrors() {
			return nil, nil, withoutQuotes(safehcl.FirstError(file.name, diags))
		}
		written, read = append(written, inSourceOrder(argumentsOf(attributes, src))...), append(read, file.name)
	}
	return written, read, nil
}

func (m *module) checkValues(report *Report, written []*argument) error {
	last := map[string]*argument{}
	for _, a := range written {
		last[a.name] = a
	}
	absent := omissions(m.names, written, func(a *argument) string { return a.name })
	for _, a := range written {
		switch v := m.variables[a.name]; {
		case v == nil:
			finding := absent.stray(a.name, message.ExplainUndeclared)
			finding.Kind, finding.Path = Undeclared, a.name
			if report.add(a.where, finding); absent.take(finding.Suggestion) {
				m.variables[finding.Suggestion].omit(report, Loss)
			}
		case last[a.name] != a:
			report.add(a.where, Finding{Kind: Overridden, Path: a.name, Weight: Change,
				Detail: message.ExplainOverridden.With(safehcl.ProblemAt(last[a.name].where, "").Place())})
		default:
			if _, err := v.receive(report, a.name, a, constants); err != nil {
				return err
			}
		}
	}
	for _, name := range m.names {
		if absent.take(name) {
			m.variables[name].omit(report, Routine)
		}
	}
	return nil
}
