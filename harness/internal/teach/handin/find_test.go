package handin

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

const exercise kata.Exercise = "01-a"

// nameOnly returns empty files of these names. In a name, K stands for the path of a step's file.
func nameOnly(paths string) kata.Files {
	files := kata.Files{}
	for name := range strings.FieldsSeq(strings.ReplaceAll(paths, "/K", "/steps/01-a/a.tf")) {
		files[name] = nil
	}
	return files
}

// find looks for the work on a kata with one step and one exercise of another track.
func find(t *testing.T, finder Finder, paths ...string) (Found, error) {
	t.Helper()
	checkout := t.TempDir()
	require.NoError(t, nameOnly("steps/01-a/a_test.go modules/mine/01-m/m_test.go").Write(checkout))
	finder.Store, finder.Exercises = Store(t.TempDir()), []kata.Exercise{exercise, "mine/01-m"}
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
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, katatest.Layout(t, nameOnly(paths)).Write("."))
}

func TestFind(t *testing.T) {
	const moodle, attempt = "_assignsubmission_file", "_attempt_2027-01-31-23-59-59"
	for name, c := range map[string]struct{ files, dirs, want string }{
		"one submission": {"a/K a/modules/K", "a", "a"},
		"a class, with its leftovers": {
			"c/a/K c/b/K c/go.mod c/scores.csv c/marks_2026_01_05.csv c/.cache/x c/__MACOSX/a/K", "c", "a b",
		},
		"a broken one keeps its row": {"c/a/K c/b/README.md c/d/.git/HEAD c/e.zip c/f.tar.gz", "c", "a b d e f"},
		"also when named itself":     {"c/a/x c/b/K c/__MACOSX/x c/d.zip", "c/a c/b c/__MACOSX c/d.zip", "a b d"},
		"a class of empty clones":    {"c/a/.git/HEAD c/b/.git/HEAD", "c", "a b"},
		"an empty clone":             {"a/.git/HEAD", "a", "a"},
		"the kata inside a clone":    {"a/.git/HEAD a/tfkata/K a/docs/x", "a", "a"},
		"the same one twice":         {"c/a/K", "c c/a c/a/.", "a"},
		"two of one name":            {"mon/a/K mon/b/K tue/a/K", "mon tue", "mon/a b tue/a"},
		"kana as macOS stores them":  {"c/\u304b\u3099/K", "c", "\u304c"},
		"deep copies":                {"c/a/1/2/3/K c/b/1/K", "c", "a b"},
		"our own zip":                {"a.zip/tfkata/K a.zip/tfkata/.git/HEAD a.zip/__MACOSX/tfkata/K", "a.zip", "a"},
		"a zip of another directory": {"a.zip/hw/K", "a.zip", "a"},
		"a zip in a directory":       {"a/tfkata.zip/tfkata/K", "a", "a"},
		"a zip that was unpacked":    {"c/a/K c/a.zip/K c/b.zip/K", "c", "a b"},
		"a zipped class":             {"c.zip/c/a/K c.zip/c/b.zip/K c.zip/c/d/x", "c.zip", "a b d"},
		"the content of steps":       {"a.zip/01-a/x", "a.zip", "a"},
		"only a track":               {"a.zip/mine/01-m/x", "a.zip", "a"},
		"a class with only a track":  {"c/a/modules/mine/01-m/x c/b.zip/01-m/x", "c", "a b"},
		"Moodle": {
			"m.zip/A_1" + moodle + "/hw.zip/tfkata/K m.zip/B_2" + moodle + "/a.pdf", "m.zip",
			"A_1" + moodle + " B_2" + moodle,
		},
		"one of Moodle's": {"m/A_1" + moodle + "/hw.zip/tfkata/K", "m/A_1" + moodle, "A_1" + moodle},
		"Moodle without directories": {
			"m/A_1" + moodle + "_hw.zip/K m/A_1" + moodle + "_a.pdf m/B_2" + moodle + "_a.tf", "m",
			"A_1" + moodle + "_hw B_2" + moodle + "_a.tf",
		},
		"Moodle with online text": {
			"m/A_1" + moodle + "/hw.zip/K m/A_1_assignsubmission_onlinetext/a.html", "m", "A_1" + moodle,
		},
		"a team and a participant with one id": {
			"m/A_1" + moodle + "/K m/Red_1" + moodle + "/K", "m", "A_1" + moodle + " Red_1" + moodle,
		},
		"a course named like an upload": {
			"CS_101_2026_Fall-Kata-42.zip/A_1" + moodle + "/K", "CS_101_2026_Fall-Kata-42.zip", "A_1" + moodle,
		},
		"a name that starts with .": {"m/.A_1" + moodle + "/K", "m", ".A_1" + moodle},
		"loose files alone": {
			"c/anon_x7Kq2_11_a.tf c/anon_x7Kq2_12_b.tf c/van_dijk_2_13_a.tf", "c",
			"anon_x7Kq2_12_b.tf van_dijk_2_13_a.tf",
		},
		"Blackboard": {
			"b.zip/X_a" + attempt + "_hw.zip/K b.zip/X_a" + attempt + ".txt b.zip/X_b" + attempt + ".txt",
			"b.zip", "X_a" + attempt + "_hw X_b" + attempt + ".txt",
		},
		"Canvas": {
			"c.zip/a_1_11_hw.zip/K c.zip/a_1_12_notes.pdf c.zip/a_LATE_1_13_v2.zip/K c.zip/b_LATE_2_13_hw.zip/K " +
				"c.zip/e_4_text.html",
			"c.zip", "a_1_11_hw + a_LATE_1_13_v2 b_LATE_2_13_hw e_4_text.html",
		},
		"an upload to Canvas with the time in its name": {
			"c/a_1_11_hw.zip/K c/a_1_12_hw_2027-01-31-23-59-59.zip/K", "c", "a_1_11_hw + a_1_12_hw_2027-01-31-23-59-59",
		},
		"two students who look like one of Canvas's": {
			"c/hw_1_204_ann/K c/hw_1_204_ann.zip/K c/hw_1_317_bo/K", "c", "hw_1_204_ann + hw_1_317_bo",
		},
	} {
		t.Run(name, func(t *testing.T) {
			lay(t, c.files)
			found, err := find(t, Finder{}, strings.Fields(c.dirs)...)
			require.NoError(t, err)
			assert.Equal(t, c.want, names(found))
		})
	}
}

func TestWhereBothReadingsFindWorkAFlagMustDecide(t *testing.T) {
	for files, asClass := range map[string]string{
		"c/K c/a/K c/b/K":                  "a b steps",
		"c/go.mod c/K c/backup/K":          "backup steps",
		"c/.git/HEAD c/a/K":                "a",
		"c.zip/a/K c.zip/tfkata/K":         "a tfkata",
		"c/a_1_11_hw.zip/K c/tfkata.zip/K": "a_1_11_hw tfkata",
	} {
		lay(t, files)
		path, _, _ := strings.Cut(files, "/")
		_, err := find(t, Finder{}, path)
		assert.ErrorContains(t, err, "--one or --class", files)
		found, err := find(t, Finder{Class: true}, path)
		require.NoError(t, err)
		assert.Equal(t, asClass, names(found))
		found, err = find(t, Finder{One: true}, path)
		require.NoError(t, err)
		assert.Equal(t, strings.TrimSuffix(path, ".zip"), names(found))
	}
}

func TestWhatAClassHoldsBesidesWorkIsNamed(t *testing.T) {
	lay(t, "c/a_1_2_hw.zip/K c/a_1_3_a.pdf c/notes.pdf c/.d/K c/.DS_Store")
	found, err := find(t, Finder{}, "c")
	require.NoError(t, err)
	assert.Equal(t, []string{"c"}, found.Classes)
	assert.Equal(t, []string{"c/.d", "c/a_1_3_a.pdf", "c/notes.pdf"}, found.PassedOver)
}

func TestFeedbackIsNoStudentAndReplacesNoWork(t *testing.T) {
	lay(t, "c/a.zip/K c/pages.zip/A_1_assignsubmission_file/f.md c/pages.zip/B_2_assignsubmission_file/f.md")
	found, err := find(t, Finder{Feedback: "c/pages.zip"}, "c")
	require.NoError(t, err)
	assert.Equal(t, "a", names(found))
	_, err = find(t, Finder{Feedback: "c/a.zip"}, "c")
	assert.ErrorContains(t, err, "Give each its own file")
}

// searchOnly returns the contents of the one submission at a path.
func searchOnly(t *testing.T, path string) Contents {
	t.Helper()
	found, err := find(t, Finder{One: IsZip(path)}, path)
	require.NoError(t, err)
	require.Len(t, found.Submissions, 1)
	return found.Submissions[0].Contents
}

func TestSearch(t *testing.T) {
	for files, want := range map[string]string{
		"c/a/K c/a/backup/K c/a/.kata/K":            ". backup",
		"c/a/1/2/3/K c/a/1/2/4/5/K":                 "1/2/3",
		"c/a/1/hw.zip/1/2/3/K c/a/2.zip/K":          "1/hw.zip/1/2/3 2.zip",
		"c/a/K c/a/solutions/01-a/x c/a/old/01-a/x": ". old",
		"c/a/hw/Steps/01-a/x":                       "hw",
		"c/a/K c/a/modules/mine/01-m/x":             ".",
		"c/a/hw/mine/01-m/x":                        "hw",
		"c/a/K c/a.zip/tfkata/K":                    ". a.zip/tfkata",
		"c/a_1_11_x.zip/K c/a_LATE_1_12_y.zip/K":    "a_1_11_x.zip a_LATE_1_12_y.zip",
	} {
		lay(t, files)
		var paths []string
		for _, found := range searchOnly(t, "c").Copies {
			paths = append(paths, found.Path)
			assert.NotEmpty(t, found.Answers, files)
		}
		assert.Equal(t, want, strings.Join(paths, " "))
	}
}

func TestATracksOwnKindsOfFileAreReadWhereverItLies(t *testing.T) {
	for _, dir := range []string{"a/modules/mine", "a/Modules/mine", "a/mine", "a", "a.zip/mine", "a.zip"} {
		lay(t, "c/"+dir+"/01-m/tests/a.tftest.hcl c/"+dir+"/01-m/a.yaml")
		answer := searchOnly(t, "c").Copies[0].Answers["mine/01-m"]
		work := kata.ReadSnapshot(answer.Tree, answer.Exercise.Dir())
		assert.Equal(t, []string{"a.yaml", "tests/a.tftest.hcl"}, work.Files.Names(), dir)
	}
}

// ignoringCase answers as the disks of Windows and macOS do.
type ignoringCase struct{ fs.FS }

func (i ignoringCase) Open(name string) (fs.File, error) {
	return i.FS.Open(strings.Replace(name, "steps", "Steps", 1))
}

func TestADiskThatIgnoresCaseHasOneCopy(t *testing.T) {
	files := ignoringCase{fstest.MapFS{"hw/Steps/01-a/a.tf": {}}}
	finder := Finder{all: []kata.Exercise{exercise}}
	var contents Contents
	require.NoError(t, finder.search(&contents, directory{files: files, zipDepth: 1}, "hw", "hw", 0))
	assert.Len(t, contents.Copies, 1)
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
		assert.Equal(t, c.want, directory{files: os.DirFS(tree), path: tree}.repository().Commit, name)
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
		assert.Equal(t, Repository{here, []string{"my/work", "origin/hw"}, true}, searchOnly(t, path).Repository)
	}
}

func TestADirectoryThatIsNeitherKindIsRefused(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "photos"), 0o777))
	_, err := find(t, Finder{}, dir)
	assert.ErrorContains(t, err, "neither a submission nor a directory of submissions")
}
