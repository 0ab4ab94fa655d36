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

const first, second = "steps/01-a/a.tf", "steps/02-b/a.tf"

var starter = []byte("starter\n")

func surveyOnly(t *testing.T, files kata.Files, finder handin.Finder) survey {
	checkout, class := t.TempDir(), filepath.Join(t.TempDir(), "class")
	require.NoError(t, kata.Files{"steps/01-a/a_test.go": {}}.Write(checkout))
	require.NoError(t, files.Write(class))
	found, err := finder.Find(kata.Checkout(checkout), class)
	require.NoError(t, err)
	require.Len(t, found.Submissions, 1)
	starters := pristine.List{}
	starters.Add(".", kata.Files{first: starter, second: starter})
	surveyed, err := surveySubmission(found.Submissions[0], []kata.Exercise{"01-a", "02-b"}, starters)
	require.NoError(t, err)
	return surveyed
}

func TestWorkThatMayBeElsewhereIsAProblem(t *testing.T) {
	mine, other := []byte("mine"), []byte("other")
	eleven := kata.Files{"a/" + first: mine}
	for i := range 10 {
		eleven[fmt.Sprint("a/", i, "/", first)] = mine
	}
	branched := func(answer []byte) kata.Files {
		return kata.Files{
			"a/" + first:             answer,
			"a/.git/HEAD":            []byte(strings.Repeat("1", 40)),
			"a/.git/refs/heads/work": []byte(strings.Repeat("2", 40)),
		}
	}
	zipOf := func(answer []byte) []byte { return katatest.Zip(t, kata.Files{first: answer}) }
	for name, c := range map[string]struct {
		files           kata.Files
		graded, problem string
	}{
		"untouched":            {kata.Files{"a/" + first: starter}, ".", "^$"},
		"beside a branch":      {branched([]byte("\uFEFFstarter\r\n")), ".", "another branch: work$"},
		"work beside a branch": {branched(mine), ".", "^$"},
		"beside a second copy": {
			kata.Files{"a/" + first: starter, "a/tfkata/" + first: mine}, ".", "second copy.*not tfkata$",
		},
		"work beside a backup": {
			kata.Files{"a/" + first: mine, "a/old/" + first: other, "a/old.zip": {}}, ".", "^$",
		},
		"a copy that goes further": {
			kata.Files{"a/" + first: mine, "a/new/" + second: mine}, ".", "second copy.*not new$",
		},
		"two zips": {
			kata.Files{"a/1.zip": zipOf(starter), "a/2.zip": zipOf(mine), "a/3.zip": zipOf(other)}, "2.zip",
			"2.zip. was graded, and not 3.zip$",
		},
		"a zip and its content": {kata.Files{"a/" + first: mine, "a.zip": zipOf(mine)}, ".", "^$"},
		"a zip that differs": {
			kata.Files{"a/" + first: mine, "a.zip": zipOf(other)}, ".", `second copy.*not \.\./a.zip$`,
		},
		"one zip of two broken": {
			kata.Files{"a/1.zip": zipOf(mine), "a/2.zip": {}}, "1.zip", "^2.zip: the zip is broken",
		},
		"a broken zip":         {kata.Files{"a.zip": {}}, "", `^the zip is broken[^;]*$`},
		"Steps":                {kata.Files{"a/Steps/01-a/a.tf": mine}, ".", "^$"},
		"the content of steps": {kata.Files{"a/01-a/a.tf": mine}, ".", "^$"},
		"a step copied out": {
			kata.Files{"a/01-a/a.tf": other, "a/tfkata/" + first: mine}, "tfkata", `and not \.$`,
		},
		"an older copy": {kata.Files{"a/tfkata/steps/00-gone/a.tf": mine}, "tfkata", "^$"},
		"eleven copies": {eleven, ".", "limit of 10 copies"},
	} {
		surveyed := surveyOnly(t, c.files, handin.Finder{Class: true})
		assert.Equal(t, c.graded, surveyed.graded.Path, name)
		assert.Regexp(t, c.problem, strings.Join(surveyed.problems, "; "), name)
	}
}

func TestWorkThatCouldNotBeReadIsToldFromNone(t *testing.T) {
	for files, want := range map[string]bool{
		"a.tar.gz": true, "a.zip": true, "a/work.rar a/tfkata/" + first: true, "a/variables.tf": true,
		"a/1/2/3/4/" + first: true,
		"a/report.pdf":       false, "a/" + first: false, "a/old.rar a/steps/01-a/new.tf": false,
	} {
		laid := kata.Files{}
		for name := range strings.FieldsSeq(files) {
			laid[name] = starter
		}
		assert.Equal(t, want, surveyOnly(t, laid, handin.Finder{Class: true}).unread, files)
	}
}

func TestWhatIsNotGradedIsNamed(t *testing.T) {
	files := kata.Files{"go.mod": nil, first: []byte("mine"), "b/" + first: starter, "c.rar": nil}
	surveyed := surveyOnly(t, files, handin.Finder{})
	assert.Equal(t, []string{"read as one submission, but --class would also grade b, c.rar"}, surveyed.problems)
	assert.Regexp(t, `^class/c.rar: neither a zip.* class/b$`, strings.Join(surveyed.passedOver, " "))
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
	for dir := range strings.FieldsSeq("steps/01-a steps/02-b steps/03-c modules/incidents/01-x " +
		"modules/incidents/02-y") {
		require.NoError(t, kata.Files{dir + "/a_test.go": {}}.Write(checkout))
	}
	for list, want := range map[string][]kata.Exercise{
		"": {
			"01-a", "02-b", "03-c"}, "2-3": {"02-b", "03-c"}, "3, 1,1": {"01-a", "03-c"}, "１～２": {"01-a", "02-b"},
		"steps/02-b": {"02-b"},
		"incidents,1": {
			"01-a", "incidents/01-x", "incidents/02-y"}, "02-y,incidents/01-x": {"incidents/01-x", "incidents/02-y"},
		"3-1": nil, "0-2": nil, "1-4": nil, "4": nil, ",": nil, "1-": nil,
	} {
		chosen, err := Choose(kata.Checkout(checkout), list)
		assert.Equal(t, want, chosen, list)
		assert.Equal(t, want == nil, err != nil, list)
	}
}
