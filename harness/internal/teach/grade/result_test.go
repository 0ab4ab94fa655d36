package grade

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/pristine"
	"tfkata/harness/katatest"
)

func TestANumberNeedsExactlyOneAnswer(t *testing.T) {
	const first, second, branch = "steps/01-a/a.tf", "steps/02-b/a.tf", "a/.git/refs/heads/work"
	elsewhere := strings.Repeat("2", 40)
	eleven := map[string]string{}
	for i := range 11 {
		eleven[fmt.Sprint("a/", i, "/", first)] = "7"
	}
	// A file holds the score that it earns. A starter earns 0.
	for name, c := range map[string]struct {
		files          map[string]string
		score, problem string
	}{
		"untouched":             {map[string]string{"a/" + first: "0", "a/" + second: "0", "a/a.pdf": ""}, "0", "^$"},
		"an older copy":         {map[string]string{"a/" + first: "7"}, "7", "^02-b: missing$"},
		"work beside a branch":  {map[string]string{"a/" + first: "7", branch: elsewhere}, "7", "^02-b"},
		"a zip and its content": {map[string]string{"a/" + first: "7", "a.zip/" + first: "7"}, "7", "^02-b"},
		"work beside the handout": {
			map[string]string{"a/" + first: "0", "a/mine/" + first: "7", "a/z.zip/" + first: "0"}, "7", "^02-b",
		},

		"a PDF":          {map[string]string{"a/report.pdf": ""}, "", "^no steps folder$"},
		"a link":         {map[string]string{"a_1_link.html": ""}, "", "^no steps folder$"},
		"a broken zip":   {map[string]string{"a.zip": ""}, "", "^a.zip: the zip is broken[^;]*$"},
		"another format": {map[string]string{"a.tar.gz": ""}, "", "neither a zip nor a directory"},
		"an empty clone": {map[string]string{"a/.git/HEAD": ""}, "", "^no steps folder$"},
		"another track":  {map[string]string{"a/mine/01-m/a.tf": "7"}, "", "^holds none of the graded[^:]*$"},
		"untouched beside a branch": {
			map[string]string{"a/" + first: "0", branch: elsewhere}, "", "another branch: work;",
		},
		"untouched beside loose work": {
			map[string]string{"a/" + first: "0", "a/variables.tf": "7"}, "", "may be in variables.tf;",
		},
		"work beside a broken zip": {
			map[string]string{"a/1.zip/" + first: "7", "a/2.zip": ""}, "", "^2.zip: the zip is broken",
		},
		"two zips": {
			map[string]string{"a/tfkata.zip/" + first: "3", "a/tfkata_v2.zip/" + first: "7"}, "",
			`answers: "tfkata.zip" 3/20, "tfkata_v2.zip" 7/20;`,
		},
		"a backup": {
			map[string]string{"a/backup/" + first: "3", "a/tfkata/" + first: "3", "a/tfkata/" + second: "4"}, "",
			`answers: "backup" 3/20, "tfkata" 7/20`,
		},
		"two uploads to Canvas": {
			map[string]string{"a_1_11_x.zip/" + first: "3", "a_LATE_1_12_x.zip/" + first: "7"}, "", "3/20.*7/20",
		},
		"eleven copies": {eleven, "", "limit of 10 copies"},
	} {
		files, class := kata.Files{}, filepath.Join(t.TempDir(), "class")
		for name, content := range c.files {
			files[name] = []byte(content)
		}
		require.NoError(t, katatest.Layout(t, files).Write(class))
		_, report, err := GradeByContent(t, handin.Finder{Class: true}, class)
		require.NoError(t, err)
		require.Len(t, report.Submissions, 1, name)
		row := report.Submissions[0]
		assert.Equal(t, c.score, row.Score.String(), name)
		assert.Equal(t, c.score, row.Steps[0].Score.String(), name)
		assert.Regexp(t, c.problem, row.Problem, name)
	}
}

func TestTheFirstReleasesStartersAreNoAttempt(t *testing.T) {
	const step kata.Exercise = "08-contract"
	starters, err := pristine.Starters(katatest.Checkout(t), []kata.Exercise{step})
	require.NoError(t, err)
	released, err := os.ReadFile("testdata/released-variables.tf")
	require.NoError(t, err)
	files := katatest.Overlay(katatest.Starter(t, step), kata.Files{"variables.tf": released})
	assert.False(t, starters.Attempted(step, kata.Snapshot{Files: files}))
	assert.True(t, starters.Attempted(step, kata.Snapshot{Files: katatest.Overlay(files, kata.Files{"mine.tf": {}})}))
}

func TestChoose(t *testing.T) {
	checkout := t.TempDir()
	for dir := range strings.FieldsSeq("steps/01-a steps/02-b steps/03-c modules/mine/01-x modules/mine/02-y") {
		require.NoError(t, kata.Files{dir + "/a_test.go": {}}.Write(checkout))
	}
	for list, want := range map[string][]kata.Exercise{
		"":               {"01-a", "02-b", "03-c"},
		"2-3":            {"02-b", "03-c"},
		"3, 1,1":         {"01-a", "03-c"},
		"１～２":            {"01-a", "02-b"},
		"steps/02-b":     {"02-b"},
		"mine,1":         {"01-a", "mine/01-x", "mine/02-y"},
		"02-y,mine/01-x": {"mine/01-x", "mine/02-y"},
		"3-1":            nil, "0-2": nil, "1-4": nil, "4": nil, ",": nil, "1-": nil,
	} {
		chosen, err := Choose(kata.Checkout(checkout), list)
		assert.Equal(t, want, chosen, list)
		assert.Equal(t, want == nil, err != nil, list)
	}
}
