package learn_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/katatest"
)

const step = katatest.Exercise("07-boundary")

func assertHolds(t *testing.T, dir string, files katatest.Files) {
	for name, want := range files {
		got, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, want, got, name)
	}
}

func TestResetLosesNothing(t *testing.T) {
	notes := katatest.Files{"notes.md": []byte("mine"), "terraform.tfstate": []byte("{}")}
	tree := katatest.Tree(t, step, notes)
	dir := filepath.Join(tree, step.Dir())
	saved := map[string]katatest.Files{}
	for round := range 3 { // within one second
		work := katatest.Files{
			"variables.tf": fmt.Append(nil, round), "pool/mine.tf": []byte("a"), "extra/b.tf.json": []byte("b"),
			"c.tofu": []byte("c"), "huge.tf": []byte(strings.Repeat("#", 2*kata.MaxFileBytes)),
		}
		require.NoError(t, work.Write(dir))
		where, err := learn.Reset(katatest.Checkout(t), tree, step)
		require.NoError(t, err)
		saved[where] = work
	}
	where, err := learn.Reset(katatest.Checkout(t), tree, step)
	require.NoError(t, err)
	assert.Empty(t, where, "a pristine step has nothing to save")

	assert.Len(t, saved, 3)
	for where, work := range saved {
		assertHolds(t, where, work)
	}
	assert.Equal(t,
		kata.Snapshot{Files: katatest.Starter(t, step), Folders: []string{".", "pool"}},
		kata.ReadSnapshot(tree, step.Dir()),
	)
	assertHolds(t, dir, notes)
}

func TestNothingChangesWithoutACopyOrAStarter(t *testing.T) {
	work := katatest.Files{"variables.tf": []byte("mine")}
	tree := katatest.Tree(t, step, work)
	_, err := learn.Reset(kata.Checkout(t.TempDir()), tree, step)
	assert.ErrorContains(t, err, "no usable starter")

	require.NoError(t, katatest.Files{".kata": []byte("in the way")}.Write(tree))
	_, err = learn.Reset(katatest.Checkout(t), tree, step)
	assert.ErrorContains(t, err, "nothing was changed")
	assert.Equal(t, work, kata.ReadSnapshot(tree, step.Dir()).Files)
}
