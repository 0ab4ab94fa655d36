package katatest

import (
	"maps"
	"os"
	"path"
	"path/filepath"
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
func Starter(t testing.TB, step Exercise) Files {
	starter := Checkout(t).Starter(step)
	require.Empty(t, starter.Refused, step)
	return starter.Files
}

// Solved gives the starter with its solution copied over it. Only tests in solutions may call it.
func Solved(t testing.TB, step Exercise) Files {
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
func InKata(t testing.TB, step Exercise, files Files) Files {
	placed := Files{}
	for dir, inside := range map[string]Files{step.Dir(): files, "modules": Read(t, "modules")} {
		for name, content := range inside {
			placed[path.Join(dir, name)] = content
		}
	}
	return placed
}

// Tree writes one step's files into a new tree, for KATA_TREE.
func Tree(t testing.TB, step Exercise, files Files) string {
	tree := t.TempDir()
	dir := filepath.Join(tree, step.Dir())
	require.NoError(t, os.MkdirAll(dir, 0o777))
	require.NoError(t, files.Write(dir))
	return tree
}
