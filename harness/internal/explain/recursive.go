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
	"tfkata/harness/internal/safehcl"
)

// explainAll explains several root modules. One that cannot be explained is an [Unchecked] finding.
func explainAll(ctx context.Context, top tree, roots []string) (*Report, error) {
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
	return whole.finish(), nil
}

// findModules lists the directories that hold a configuration file or cannot be read.
// Hidden directories, such as .terraform, and links to directories are passed over.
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

func brokenModule(dir string, err error) *draft {
	where := hcl.Range{Filename: dir}
	if problem, placed := errors.AsType[*safehcl.Problem](err); placed {
		where, err = hcl.Range{Filename: problem.File, Start: hcl.Pos{Line: problem.Line}}, errors.New(problem.Reason)
	}
	report := newDraft(false)
	report.add(newEntry(where, dir, Finding{Kind: Unchecked, Path: dir, Weight: Gap, Detail: err.Error()}))
	return report
}
