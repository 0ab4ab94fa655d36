package explain

import (
	"context"
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Recursive explains every module in or below dir as a root module, in one
// report. A module that cannot be explained is an [Unchecked] finding. Hidden
// directories, such as .terraform, and links to directories are passed over.
func Recursive(ctx context.Context, dir string, inputs []Input) (*Report, error) {
	top := tree{top: dir, root: ".", recursive: true}
	if _, err := top.list("."); err != nil {
		return nil, err
	}
	roots := top.findModules(".")
	if len(roots) == 0 {
		return nil, message.ExplainNoModuleBelow.Err(top.shown("."))
	}
	if err := checkInputsExist(top, roots, inputs); err != nil {
		return nil, err
	}
	whole := newDraft()
	var entries []entry
	declared := map[string]bool{}
	for _, root := range roots {
		part, err := explainRoot(ctx, tree{top: dir, root: root, recursive: true}, inputs)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			part, whole.Broken = brokenModule(root, err), append(whole.Broken, root)
		}
		for _, e := range slices.Concat(part.entries, part.repeats) {
			e.Module = root
			entries = append(entries, e)
		}
		for _, name := range part.rootVariables {
			declared[name] = true
		}
		whole.addTotals(part)
	}
	for _, e := range entries {
		// An input for all modules need only suit one of them, which may be a broken one.
		if e.sharedName == "" || !declared[e.sharedName] && len(whole.Broken) == 0 {
			whole.add(e)
		}
	}
	whole.Modules = roots
	return whole.finish(), nil
}

// findModules lists the directories that hold a configuration file or cannot be read.
func (t tree) findModules(dir string) (found []string) {
	entries, err := os.ReadDir(t.onDisk(dir))
	if err != nil || slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() && configName.MatchString(e.Name()) }) {
		found = append(found, dir)
	}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			found = append(found, t.findModules(path.Join(dir, entry.Name()))...)
		}
	}
	return found
}

// checkInputsExist refuses a malformed --var, and a var file that no module would find.
func checkInputsExist(top tree, roots []string, inputs []Input) error {
	for _, input := range inputs {
		if input.IsAssignment {
			if _, err := parseAssignment(input.Text); err != nil {
				return err
			}
		} else if !slices.ContainsFunc(roots, func(root string) bool {
			_, found := tree{top: top.top, root: root}.findVarFile(input.Text)
			return found
		}) {
			return message.ExplainNoVarFile.Err(input.Text, top.top)
		}
	}
	return nil
}

func brokenModule(dir string, err error) *draft {
	where := hcl.Range{Filename: dir}
	if problem, placed := errors.AsType[*safehcl.Problem](err); placed {
		where, err = hcl.Range{Filename: problem.File, Start: hcl.Pos{Line: problem.Line}}, errors.New(problem.Reason)
	}
	report := newDraft()
	report.add(newEntry(where, dir, Finding{Kind: Unchecked, Path: dir, Weight: Gap, Detail: err.Error()}))
	return report
}

func (d *draft) addTotals(part *draft) {
	d.Variables += part.Variables
	maps.Copy(d.calls, part.calls)
	for _, note := range part.Notes {
		d.note(note)
	}
	for _, name := range part.VarFiles {
		if !slices.Contains(d.VarFiles, name) {
			d.VarFiles = append(d.VarFiles, name)
		}
	}
}
