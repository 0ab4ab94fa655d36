package export

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/pristine"
	"tfkata/harness/katatest"
)

// These tests export the real kata.

func realCopy(t *testing.T) kata.Files {
	files, err := Students(katatest.Checkout(t))
	require.NoError(t, err)
	return files
}

func written(t *testing.T, files kata.Files) string {
	dir := t.TempDir()
	require.NoError(t, files.Write(dir))
	return dir
}

// assertResolves is the cheap half of compiling: every import and every embedded file is there.
func assertResolves(t *testing.T, dir string) {
	cmd := exec.CommandContext(
		t.Context(),
		"go",
		"list",
		"-deps",
		"-test",
		"-f",
		"{{with .Error}}{{.}}{{end}}",
		"./...",
	)
	cmd.Dir = dir
	printed, err := cmd.CombinedOutput()
	assert.NoError(t, err, string(printed))
}

func TestTheCopyIsLightAndWhole(t *testing.T) {
	files := realCopy(t)
	inHarness := slices.DeleteFunc(
		files.Names(),
		func(name string) bool { return !strings.HasPrefix(name, "harness/") },
	)
	assert.LessOrEqual(t, len(inHarness), 270)
	for _, name := range inHarness {
		assert.Equal(t, name == soundnessTest, strings.HasSuffix(name, "_test.go"), name)
	}
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		assert.NotEmpty(t, files[katatest.Checkout(t).ManualPath("between")])
		for _, exercise := range katatest.Shipped(t) {
			if !exercise.IsStep() {
				debrief := katatest.Checkout(t).PagePath(exercise.Dir(), "debrief")
				assert.NotEmpty(t, files[debrief], debrief)
			}
		}
	}
	dir := written(t, files)
	assertResolves(t, dir)

	again, err := Students(kata.Checkout(dir))
	require.NoError(t, err)
	assert.True(t, assert.ObjectsAreEqual(files, again), "a copy must hand itself on unchanged")
}

// released stands in for a release's copy: the files that it really had, each with a content of its own.
func released(t *testing.T, commit string) kata.Files {
	names, err := os.ReadFile("testdata/copy-" + commit + ".txt")
	require.NoError(t, err)
	files := kata.Files{}
	for name := range strings.FieldsSeq(string(names)) {
		files[name] = []byte("as released\n")
	}
	files["go.mod"] = []byte("module tfkata\n")
	return files
}

func TestAReleasedCopyBecomesANewOneWithItsWork(t *testing.T) {
	moved := map[string]string{"77a768e": "harness/internal/engine", "bb3211a": "harness/internal/judge/tip"}
	for commit, movedPackage := range moved {
		old, fresh, list := released(t, commit), realCopy(t), pristine.List{}
		list.Add(".", old)
		if old[manifestFile] != nil {
			old[manifestFile] = list.Format("")
		} else {
			fresh[pristine.EarlierFile] = list.Format("")
		}
		work := filesOf(`steps/01-primitives/variables.tf=mine steps/07-boundary/pool/mine.tf=mine docs/commands.md=mine
			harness/testdata/starters/04-objects/variables.tf=mine .kata/saved/01-primitives/1/variables.tf=mine
			` + movedPackage + "/notes.txt=mine")
		inTheWay := filesOf("harness/failures_test.go=mine " + movedPackage + "/mine.go=mine")
		require.True(t,
			slices.ContainsFunc(old.Names(), func(name string) bool { return path.Dir(name) == movedPackage }),
		)
		dir := written(t, katatest.Overlay(katatest.Overlay(old, work), inTheWay))

		updated, err := Update(t.Context(), kata.Checkout(written(t, fresh)), dir, false)
		require.NoError(t, err)

		want, got := katatest.Overlay(fresh, work), readAll(t, dir)
		for name, content := range inTheWay {
			want[path.Join(updated.savedIn, name)] = content
		}
		require.Equal(t, want.Names(), got.Names(), commit)
		for name := range want {
			assert.True(t, name == manifestFile || string(want[name]) == string(got[name]), "%s: %s", commit, name)
		}
		require.NoError(t, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
			if entries, _ := os.ReadDir(name); err == nil && entry.IsDir() {
				assert.NotEmpty(t, entries, name)
			}
			return err
		}))
		assertResolves(t, dir)
	}
}

func TestEveryReleasedStarterStaysKnown(t *testing.T) {
	exercises, err := katatest.Checkout(t).Exercises()
	require.NoError(t, err)
	known, err := pristine.Starters(katatest.Checkout(t), exercises)
	require.NoError(t, err)
	starters, err := pristine.Read("testdata/released-starters.txt")
	require.NoError(t, err)
	require.NotEmpty(t, starters)
	for name, digests := range starters {
		assert.Subset(t, known[name], digests, name)
	}
}
