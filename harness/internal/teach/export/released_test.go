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
		assert.Equal(t, path.Dir(name) == "harness/soundness", strings.HasSuffix(name, "_test.go"), name)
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
	fresh := realCopy(t)
	for commit, movedPackage := range moved {
		old := released(t, commit)
		require.True(t,
			slices.ContainsFunc(old.Names(), func(name string) bool { return path.Dir(name) == movedPackage }),
		)
		hasManifest := old[manifestFile] != nil
		if hasManifest {
			old[manifestFile] = manifestOf(old)
		}
		inPlace := filesOf(`steps/01-primitives/variables.tf=mine steps/07-boundary/pool/mine.tf=mine notes.md=mine
			docs/commands.md=mine .kata/saved/01-primitives/1/variables.tf=mine .github/workflows/classroom.yml=mine`)
		inTheWay := filesOf("harness/failures_test.go=mine " + movedPackage + "/mine.go=mine")
		before := katatest.Overlay(katatest.Overlay(old, inPlace), inTheWay)
		dir := written(t, before)

		updated, err := Update(t.Context(), katatest.Checkout(t), dir, false)
		require.NoError(t, err)

		got := readAll(t, dir)
		assert.Subset(t, got, inPlace, commit)
		for name, content := range before {
			isSafe := slices.Equal(content, got[name]) || slices.Equal(content, got[path.Join(updated.savedIn, name)])
			assert.True(t, isSafe || hasManifest && inTheWay[name] == nil, "%s: %s is lost", commit, name)
		}
		for name := range katatest.Overlay(fresh, got) {
			if (machinery.MatchString(name) || program.MatchString(name)) && !strings.HasPrefix(name, ".kata/") {
				assert.True(t, name == manifestFile || slices.Equal(fresh[name], got[name]), "%s: %s", commit, name)
			}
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
