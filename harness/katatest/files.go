package katatest

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
)

// Read gives the learner's files in a folder of the checkout.
func Read(t testing.TB, dir string) Files {
	work := kata.ReadSnapshot(string(Checkout(t)), dir)
	require.Empty(t, work.Refused, dir)
	return work.Files
}

// Starter gives a step's pristine files. Tests never read those in steps/, which are the learner's.
func Starter(t testing.TB, step Step) Files {
	starter := Checkout(t).Starter(step)
	require.Empty(t, starter.Refused, step)
	return starter.Files
}

// Solved gives the starter with its solution copied over it. Only tests in solutions may call it.
func Solved(t testing.TB, step Step) Files {
	return Overlay(Starter(t, step), Read(t, step.SolutionDir()))
}

// Overlay gives base with more files laid over it. A nil content deletes the file.
func Overlay(base, over Files) Files {
	files := maps.Clone(base)
	maps.Copy(files, over)
	maps.DeleteFunc(files, func(_ string, content []byte) bool { return content == nil })
	return files
}

// InKata gives a step's files, with the shared modules, by their paths in the kata.
func InKata(t testing.TB, step Step, files Files) Files {
	placed := Files{}
	for dir, inside := range map[string]Files{step.Dir(): files, "modules": Read(t, "modules")} {
		for name, content := range inside {
			placed[path.Join(dir, name)] = content
		}
	}
	return placed
}

// Tree writes one step's files into a new tree, for KATA_TREE.
func Tree(t testing.TB, step Step, files Files) string {
	tree := t.TempDir()
	dir := filepath.Join(tree, step.Dir())
	require.NoError(t, os.MkdirAll(dir, 0o777))
	require.NoError(t, files.Write(dir))
	return tree
}

// Copy makes a fresh copy of the kata in dir, with pristine starters and
// without solutions. Go must compile and link again there, so prefer a [Tree].
func Copy(t testing.TB, dir string) kata.Checkout {
	files := Files{}
	for _, top := range []string{"go.mod", "go.sum", "Makefile", "harness", "modules", "steps", "vendor"} {
		require.NoError(t, fs.WalkDir(os.DirFS(string(Checkout(t))), top, func(name string, entry fs.DirEntry, err error) error {
			inAnExercise := top == "steps" || strings.HasPrefix(name, kata.IncidentsDir+"/")
			isShipped := !inAnExercise || path.Ext(name) == ".go" || path.Ext(name) == ".md"
			if err == nil && entry.Type().IsRegular() && isShipped {
				files[name], err = os.ReadFile(Checkout(t).Path(name))
			}
			if name == "vendor" && os.IsNotExist(err) {
				return nil
			}
			return err
		}))
	}
	require.NoError(t, files.Write(dir))
	for _, exercise := range append(Steps(t), Incidents(t)...) {
		require.NoError(t, Starter(t, exercise).Write(filepath.Join(dir, exercise.Dir())))
	}
	return kata.Checkout(dir)
}
