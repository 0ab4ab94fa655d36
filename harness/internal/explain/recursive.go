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

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// explainAll explains every module in or below a directory. One that cannot be explained is an
// [Unchecked] finding. Hidden directories, such as .terraform, and links to directories are passed over.
func explainAll(ctx context.Context, top tree) (*draft, error) {
	if _, err := top.list("."); err != nil {
		return nil, err
	}
	roots := top.findModules(".")
	if len(roots) == 0 {
		return nil, message.ExplainNoModuleBelow.Err(top.shown("."))
	}
	if err := top.checkInputsExist(roots); err != nil {
		return nil, err
	}
	whole := newDraft(top.CountRoutine)
	whole.Modules = roots
	for _, root := range roots {
		part, err := start(ctx, top.withRoot(root), (*run).checkRoot)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			part, whole.Broken = brokenModule(root, err), append(whole.Broken, root)
		}
		for _, e := range slices.Concat(part.entries, part.repeats) {
			e.Module = root
			whole.add(e)
		}
		whole.Variables += part.Variables
		whole.notes = appendNew(whole.notes, part.notes...)
		whole.VarFiles = appendNew(whole.VarFiles, part.VarFiles...)
		maps.Copy(whole.rootVariables, part.rootVariables)
		maps.Copy(whole.calls, part.calls)
		maps.Copy(whole.counted, part.counted)
	}
	return whole, nil
}

func (t tree) withRoot(root string) tree {
	t.root = root
	return t
}

// findModules lists the directories that hold a configuration file or cannot be read.
func (t tree) findModules(dir string) (found []string) {
	entries, err := os.ReadDir(t.onDisk(dir))
	isConfig := func(e os.DirEntry) bool { return !e.IsDir() && config.IsFile(e.Name()) }
	if err != nil || slices.ContainsFunc(entries, isConfig) {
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
func (t tree) checkInputsExist(roots []string) error {
	for _, input := range t.Inputs {
		findsIt := func(root string) bool {
			_, found := t.withRoot(root).findVarFile(input.Text)
			return found
		}
		if input.IsAssignment {
			if _, err := parseAssignment(input.Text); err != nil {
				return err
			}
		} else if !slices.ContainsFunc(roots, findsIt) {
			return message.ExplainNoVarFile.Err(input.Text, t.top)
		}
	}
	return nil
}

func brokenModule(dir string, err error) *draft {
	where := hcl.Range{Filename: dir}
	if problem, placed := errors.AsType[*safehcl.Problem](err); placed {
		where, err = hcl.Range{Filename: problem.File, Start: hcl.Pos{Line: problem.Line}}, errors.New(problem.Reason)
	}
	report := newDraft(false)
	report.add(newEntry(where, dir, Finding{Kind: Unchecked, Path: dir, Weight: Gap, Detail: err.Error()}))
	return report
}
