package learn_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/katatest"
)

// /dev/shm is a file system of its own, so a rename into it fails as one across a bind mount does.
func TestResetAcrossFileSystems(t *testing.T) {
	elsewhere, err := os.MkdirTemp("/dev/shm", "tfkata-")
	require.NoError(t, err)
	defer os.RemoveAll(elsewhere)
	mine := katatest.Files{
		"variables.tf": []byte("a"),
		"extra/b.tf":   []byte("b"),
		"huge.tf":      []byte(strings.Repeat("#", 2*kata.MaxFileBytes)),
	}
	tree := katatest.Tree(t, step, mine)
	dir := filepath.Join(tree, step.Dir())
	require.NoError(t, os.Symlink(elsewhere, filepath.Join(tree, ".kata")))
	require.NoError(t, os.Symlink("nowhere", filepath.Join(dir, "outputs.tf")))
	require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "pipe.tf"), 0o666))

	saved, err := learn.Reset(katatest.Checkout(t), tree, step)
	require.NoError(t, err)
	assertHolds(t, saved, mine)
	target, err := os.Readlink(filepath.Join(saved, "outputs.tf"))
	require.NoError(t, err)
	assert.Equal(t, "nowhere", target)
	assert.Equal(t,
		kata.Snapshot{Files: katatest.Starter(t, step)}.Digest(),
		kata.ReadSnapshot(tree, step.Dir()).Digest(),
	)
}
