package grade

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
)

func TestFind(t *testing.T) {
	for name, c := range map[string]struct{ files, dirs, want string }{
		"one submission":              {"a/steps/x a/modules/steps/x", "a", "a"},
		"a class, with its leftovers": {"c/a/steps/x c/b/steps/x c/scores.csv c/.cache/x", "c", "a b"},
		"a broken one keeps its row":  {"c/a/steps/x c/b/README.md c/d/.git/HEAD", "c", "a b d"},
		"also when named itself":      {"c/a/README.md c/b/steps/x", "c/a c/b", "a b"},
		"a class of empty clones":     {"c/a/.git/HEAD c/b/.git/HEAD", "c", "a b"},
		"a class kept in git":         {"c/.git/HEAD c/a/.git/HEAD c/b/.git/HEAD", "c", "a b"},
		"an empty clone":              {"a/.git/HEAD", "a", "a"},
		"a clone posing as a class":   {"a/.git/HEAD a/b/steps/x a/d/steps/x", "a", "a"},
		"the same one twice":          {"c/a/steps/x", "c c/a c/a/.", "a"},
		"two of one name":             {"mon/a/steps/x mon/b/steps/x tue/a/steps/x", "mon tue", "mon/a b tue/a"},
		"kana as macOS stores them":   {"c/\u304b\u3099/steps/x", "c", "\u304c"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for file := range strings.FieldsSeq(c.files) {
				require.NoError(t, kata.Files{file: nil}.Write("."))
			}
			folders, err := Find(strings.Fields(c.dirs)...)
			require.NoError(t, err)
			var names []string
			for _, folder := range folders {
				names = append(names, folder.Name)
				assert.True(t, filepath.IsAbs(folder.Tree))
				assert.DirExists(t, folder.Tree)
			}
			assert.Equal(t, c.want, strings.Join(names, " "))
		})
	}
}

func TestNamesInAnotherEncodingStayApart(t *testing.T) {
	assert.Equal(t, `"\x8eR\x93c"`, legible("\x8eR\x93c"))
}

func TestCommitOf(t *testing.T) {
	id := strings.Repeat("0123abcd", 5)
	onMain := []byte("ref: refs/heads/main\n")
	for name, c := range map[string]struct {
		files kata.Files
		want  string
	}{
		"no repository": {kata.Files{}, ""},
		"no commit yet": {kata.Files{".git/HEAD": onMain}, ""},
		"detached":      {kata.Files{".git/HEAD": []byte(id + "\n")}, id},
		"on a branch":   {kata.Files{".git/HEAD": onMain, ".git/refs/heads/main": []byte(id + "\n"), ".git/packed-refs": []byte("old refs/heads/main\n")}, id},
		"packed":        {kata.Files{".git/HEAD": onMain, ".git/packed-refs": []byte("# sorted\nother refs/heads/main2\n" + id + " refs/heads/main\n")}, id},
		"a worktree": {kata.Files{
			".git": []byte("gitdir: repo/worktrees/w\n"), "repo/worktrees/w/HEAD": onMain,
			"repo/worktrees/w/commondir": []byte("../..\n"), "repo/refs/heads/main": []byte(id),
		}, id},
		"not an id":          {kata.Files{".git/HEAD": []byte("=1+1\n" + id)}, ""},
		"a ref that escapes": {kata.Files{".git/HEAD": []byte("ref: ../secret"), "secret": []byte(id)}, ""},
	} {
		tree := t.TempDir()
		require.NoError(t, c.files.Write(tree))
		assert.Equal(t, c.want, commitOf(tree), name)
	}
}

func TestAFolderThatIsNeitherKindIsRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "photos"), 0o777))
	_, err := Find(dir)
	assert.ErrorContains(t, err, "neither a submission nor a folder of submissions")
}
