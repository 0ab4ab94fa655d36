package handin

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

func nameOnly(paths string) kata.Files {
	files := kata.Files{}
	for name := range strings.FieldsSeq(paths) {
		files[name] = nil
	}
	return files
}

// find looks for the work on a kata whose one step is 01-a.
func find(t *testing.T, finder Finder, paths ...string) (Found, error) {
	checkout := t.TempDir()
	require.NoError(t, nameOnly("steps/01-a/a_test.go").Write(checkout))
	return finder.Find(kata.Checkout(checkout), paths...)
}

func names(found Found) string {
	var names []string
	for _, submission := range found.Submissions {
		names = append(names, submission.Name)
	}
	return strings.Join(names, " ")
}

func lay(t *testing.T, paths string) {
	t.Chdir(t.TempDir())
	require.NoError(t, katatest.Layout(t, nameOnly(paths)).Write("."))
}

func TestFind(t *testing.T) {
	const moodle, attempt = "_assignsubmission_file", "_attempt_2027-01-31-23-59-59"
	for name, c := range map[string]struct{ files, dirs, want string }{
		"one submission": {"a/steps/x a/modules/steps/x", "a", "a"},
		"a class, with its leftovers": {
			"c/a/steps/x c/b/steps/x c/scores.csv c/marks_2026_01_05.csv c/.cache/x c/__MACOSX/a/steps/x", "c", "a b",
		},
		"a broken one keeps its row": {"c/a/steps/x c/b/README.md c/d/.git/HEAD c/e.zip c/f.tar.gz", "c", "a b d e f"},
		"also when named itself": {
			"c/a/README.md c/b/steps/x c/__MACOSX/x c/d.zip", "c/a c/b c/__MACOSX c/d.zip", "a b d",
		},
		"a class of empty clones":   {"c/a/.git/HEAD c/b/.git/HEAD", "c", "a b"},
		"a class of clones in git":  {"c/.git/HEAD c/a/.git/HEAD c/b/.git/HEAD", "c", "a b"},
		"a class of copies in git":  {"c/.git/HEAD c/a/steps/x c/b/README.md", "c", "a b"},
		"an empty clone":            {"a/.git/HEAD", "a", "a"},
		"a clone posing as a class": {"a/.git/HEAD a/go.mod a/b/steps/x a/d/steps/x", "a", "a"},
		"the kata inside a clone":   {"a/.git/HEAD a/tfkata/steps/x a/docs/x", "a", "a"},
		"the same one twice":        {"c/a/steps/x", "c c/a c/a/.", "a"},
		"two of one name":           {"mon/a/steps/x mon/b/steps/x tue/a/steps/x", "mon tue", "mon/a b tue/a"},
		"kana as macOS stores them": {"c/\u304b\u3099/steps/x", "c", "\u304c"},
		"deep copies":               {"c/a/1/2/3/steps/x c/b/1/steps/x", "c", "a b"},
		"our own zip": {
			"a.zip/tfkata/steps/x a.zip/tfkata/.git/HEAD a.zip/__MACOSX/tfkata/steps/x", "a.zip", "a",
		},
		"a zip with a backup":     {"a.zip/tfkata/steps/x a.zip/old/steps/x", "a.zip", "a"},
		"a zip in a directory":    {"a/tfkata.zip/tfkata/steps/x", "a", "a"},
		"a zip that was unpacked": {"c/a/steps/x c/a.zip/steps/x c/b.zip/steps/x", "c", "a b"},
		"a zipped class":          {"c.zip/c/a/steps/x c.zip/c/b.zip/steps/x c.zip/c/d/x", "c.zip", "a b d"},
		"Moodle": {
			"m.zip/A_1" + moodle + "/hw.zip/tfkata/steps/x m.zip/B_2" + moodle + "/a.pdf", "m.zip",
			"A_1" + moodle + " B_2" + moodle,
		},
		"one of Moodle's": {"m/A_1" + moodle + "/hw.zip/tfkata/steps/x", "m/A_1" + moodle, "A_1" + moodle},
		"Moodle without directories": {
			"m/A_1" + moodle + "_hw.zip/steps/x m/A_1" + moodle + "_a.pdf m/B_2" + moodle + "_a.tf", "m",
			"A_1" + moodle + "_hw B_2" + moodle + "_a.tf",
		},
		"Moodle with online text": {
			"m/A_1" + moodle + "/hw.zip/steps/x m/A_1_assignsubmission_onlinetext/a.html", "m", "A_1" + moodle,
		},
		"downloads in a directory": {
			"c/mon.zip/a_1_11_hw.zip/steps/x c/mon.zip/b_2_12_hw.zip/steps/x c/tue/D_3" + moodle +
				"/steps/x c/tue/E_4" + moodle + "/x", "c", "a_1_11_hw b_2_12_hw D_3" + moodle + " E_4" + moodle,
		},
		"dated zips are no download": {
			"c/a/hw_2027_01_30.zip/steps/x c/a/hw_2027_01_31.zip/steps/x c/b/steps/x", "c", "a b",
		},
		"a course named like an upload": {
			"CS_101_2026_Fall-Kata-42.zip/A_1" + moodle + "/steps/x", "CS_101_2026_Fall-Kata-42.zip", "A_1" + moodle,
		},
		"such a course in a class": {
			"c/CS_1_2_x.zip/A_1" + moodle + "/steps/x c/CS_1_2_x.zip/B_2" + moodle + "/x", "c",
			"A_1" + moodle + " B_2" + moodle,
		},
		"such a directory": {"cs_1_2_x/a/steps/x cs_1_2_x/b/steps/x", "cs_1_2_x", "a b"},
		"one of Canvas's":  {"a_1_2_x.zip/v1/steps/x a_1_2_x.zip/v2/steps/x", "a_1_2_x.zip", "a_1_2_x"},
		"zips beside the handout": {
			"c.zip/a.zip/steps/x c.zip/b.zip/steps/x c.zip/tfkata.zip/steps/x", "c.zip", "a b tfkata",
		},
		"a stray steps":             {"c/steps/01-a/x c/a/steps/x c/b/steps/x", "c", "a b steps"},
		"a stray go.mod":            {"c/go.mod c/a/steps/x c/b/steps/x", "c", "a b"},
		"a go.mod and one Moodle":   {"c/go.mod c/A_1" + moodle + "/steps/x", "c", "A_1" + moodle},
		"a copy with two backups":   {"a/go.mod a/steps/x a/b/steps/x a/d/steps/x", "a", "a"},
		"the content of steps":      {"a.zip/01-a/x a.zip/02-b/x", "a.zip", "a"},
		"a name that starts with .": {"m/.A_1" + moodle + "/steps/x", "m", ".A_1" + moodle},
		"loose files alone": {
			"c/anon_x7Kq2_11_a.tf c/anon_x7Kq2_12_b.tf c/van_dijk_2_13_a.tf", "c",
			"anon_x7Kq2_11_a.tf van_dijk_2_13_a.tf",
		},
		"Blackboard": {
			"b.zip/K_a" + attempt + "_hw.zip/steps/x b.zip/K_a" + attempt + ".txt b.zip/K_b" + attempt + ".txt",
			"b.zip", "K_a" + attempt + "_hw K_b" + attempt + ".txt",
		},
		"Canvas": {
			"c.zip/a_1_11_hw.zip/steps/x c.zip/a_1_12_notes.pdf c.zip/b_LATE_2_13_hw.zip/steps/x " +
				"c.zip/d_3_14_a.tf c.zip/d_3_15_b.tf c.zip/e_4_text.html",
			"c.zip", "a_1_11_hw b_LATE_2_13_hw d_3_14_a.tf e_4_text.html",
		},
	} {
		t.Run(name, func(t *testing.T) {
			lay(t, c.files)
			found, err := find(t, Finder{}, strings.Fields(c.dirs)...)
			require.NoError(t, err)
			for _, submission := range found.Submissions {
				_, err := submission.Search()
				assert.NoError(t, err)
			}
			assert.Equal(t, c.want, names(found))
		})
	}
}

func TestAPathThatMayBeEitherSaysHowItWasReadAndCanBeTold(t *testing.T) {
	for files, c := range map[string]struct{ mayBeStudents, asClass string }{
		"c.zip/a/steps/x c.zip/tfkata/steps/x":       {"a tfkata", "a tfkata"},
		"c.zip/in/a/steps/x c.zip/in/b/README.md":    {"in/a in/b", "a b"},
		"c.zip/steps/x c.zip/a/steps/x c.zip/docs/x": {"a", "a docs steps"},
	} {
		lay(t, files)
		found, err := find(t, Finder{}, "c.zip")
		require.NoError(t, err)
		require.Equal(t, "c", names(found))
		assert.Equal(t, strings.Fields(c.mayBeStudents), found.Submissions[0].MayBeStudents)
		found, err = find(t, Finder{Class: true}, "c.zip")
		require.NoError(t, err)
		assert.Equal(t, c.asClass, names(found))
	}
	lay(t, "c/a/steps/x c/b/steps/x c/notes.pdf c/.d/steps/x c/.DS_Store")
	found, err := find(t, Finder{}, "c")
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"c"}, {"c/.d", "c/notes.pdf"}}, [][]string{found.Classes, found.PassedOver})
	found, err = find(t, Finder{One: true}, "c")
	require.NoError(t, err)
	require.Equal(t, "c", names(found))
	assert.Empty(t, found.Submissions[0].MayBeStudents)
}

func TestFeedbackIsNoStudentAndReplacesNoWork(t *testing.T) {
	lay(t, "c/a.zip/steps/x c/pages.zip/A_1_assignsubmission_file/f.md c/pages.zip/B_2_assignsubmission_file/f.md")
	found, err := find(t, Finder{Feedback: "c/pages.zip"}, "c")
	require.NoError(t, err)
	assert.Equal(t, "a", names(found))
	_, err = find(t, Finder{Feedback: "c/a.zip"}, "c")
	assert.ErrorContains(t, err, "Give each its own file")
}

// searchOnly searches the one submission at a path.
func searchOnly(t *testing.T, path string) Contents {
	found, err := find(t, Finder{One: IsZip(path)}, path)
	require.NoError(t, err)
	require.Len(t, found.Submissions, 1)
	contents, err := found.Submissions[0].Search()
	require.NoError(t, err)
	return contents
}

func TestSearch(t *testing.T) {
	for files, want := range map[string]string{
		"c/a/steps/x c/a/backup/steps/x c/a/.kata/steps/x":     ". backup",
		"c/a/1/2/3/steps/x c/a/1/2/4/5/steps/x":                "1/2/3",
		"c/a/1/hw.zip/1/2/3/steps/x c/a/2.zip/steps/x":         "1/hw.zip/1/2/3 2.zip",
		"c/a/steps/01-a/x c/a/solutions/01-a/x c/a/old/01-a/x": ". old",
		"c/a/hw/Steps/01-a/x":                                  "hw",
		"c/a/steps/x c/a.zip/tfkata/steps/x":                   ". ../a.zip/tfkata",
	} {
		lay(t, files)
		var paths []string
		for _, found := range searchOnly(t, "c").Copies {
			paths = append(paths, found.Path)
		}
		assert.Equal(t, want, strings.Join(paths, " "))
	}
}

func TestTwoUploadsOfOneStudentNameEachOther(t *testing.T) {
	lay(t, "c/a_1_11_hw.zip/steps/x c/a_LATE_1_12_hw.zip/steps/x c/a_2_13_hw.zip/steps/x")
	found, err := find(t, Finder{}, "c")
	require.NoError(t, err)
	twins := map[string][]string{}
	for _, submission := range found.Submissions {
		twins[submission.Name] = submission.Twins
	}
	assert.Equal(t,
		map[string][]string{"a_1_11_hw": {"a_LATE_1_12_hw"}, "a_LATE_1_12_hw": {"a_1_11_hw"}, "a_2_13_hw": nil},
		twins,
	)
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
		"on a branch": {
			kata.Files{".git/HEAD": onMain, ".git/refs/heads/main": []byte(id + "\n"),
				".git/packed-refs": []byte("old refs/heads/main\n")}, id,
		},
		"packed": {
			kata.Files{".git/HEAD": onMain,
				".git/packed-refs": []byte("# sorted\nother refs/heads/main2\n" + id + " refs/heads/main\n")}, id,
		},
		"a worktree": {kata.Files{
			".git": []byte("gitdir: repo/worktrees/w\n"), "repo/worktrees/w/HEAD": onMain,
			"repo/worktrees/w/commondir": []byte("../..\n"), "repo/refs/heads/main": []byte(id),
		}, id},
		"not an id":          {kata.Files{".git/HEAD": []byte("=1+1\n" + id)}, ""},
		"a ref that escapes": {kata.Files{".git/HEAD": []byte("ref: ../secret"), "secret": []byte(id)}, ""},
	} {
		tree := t.TempDir()
		require.NoError(t, c.files.Write(tree))
		assert.Equal(t, c.want, directory{files: os.DirFS(tree), place: place{onDisk: tree}}.repository().Commit, name)
	}
}

func TestOtherBranchesAreThoseAtAnotherCommit(t *testing.T) {
	here, elsewhere := strings.Repeat("1", 40), strings.Repeat("2", 40)
	clone := kata.Files{
		"steps/x":                       nil,
		".git/HEAD":                     []byte("ref: refs/heads/main\n"),
		".git/refs/heads/main":          []byte(here),
		".git/refs/heads/my/work":       []byte(elsewhere),
		".git/refs/remotes/origin/HEAD": []byte("ref: refs/remotes/origin/main\n"),
		".git/packed-refs": fmt.Appendf(
			nil,
			"%s refs/remotes/origin/main\n%[2]s refs/remotes/origin/feedback\n%[2]s "+
				"refs/remotes/origin/hw\n%[2]s refs/tags/v1\n",
			here,
			elsewhere,
		),
	}
	t.Chdir(t.TempDir())
	require.NoError(t, clone.Write("a"))
	require.NoError(t, os.WriteFile("a.zip", katatest.Zip(t, clone), 0o666))
	for _, path := range []string{"a", "a.zip"} {
		assert.Equal(t, Repository{here, []string{"my/work", "origin/hw"}}, searchOnly(t, path).Repository)
	}
}

func TestADirectoryThatIsNeitherKindIsRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "photos"), 0o777))
	_, err := find(t, Finder{}, dir)
	assert.ErrorContains(t, err, "neither a submission nor a directory of submissions")
}
