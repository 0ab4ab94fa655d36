package grade

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/pristine"
	"tfkata/harness/katatest"
)

func TestWorkThatMayBeElsewhereIsAProblem(t *testing.T) {
	const first, second = "steps/01-a/a.tf", "steps/02-b/a.tf"
	starter, mine, other := []byte("starter\n"), []byte("mine"), []byte("other")
	starters := pristine.List{}
	starters.Add(".", kata.Files{first: starter, second: starter})
	branched := func(answer []byte) kata.Files {
		return kata.Files{"a/" + first: answer, "a/.git/HEAD": []byte(strings.Repeat("1", 40)), "a/.git/refs/heads/work": []byte(strings.Repeat("2", 40))}
	}
	zipOf := func(answer []byte) []byte { return katatest.Zip(t, kata.Files{first: answer}) }
	for name, c := range map[string]struct {
		files           kata.Files
		graded, problem string
	}{
		"untouched":                {kata.Files{"a/" + first: starter}, ".", "^$"},
		"beside a branch":          {branched([]byte("\uFEFFstarter\r\n")), ".", "another branch: work$"},
		"work beside a branch":     {branched(mine), ".", "^$"},
		"beside a second copy":     {kata.Files{"a/" + first: starter, "a/tfkata/" + first: mine}, ".", "second copy.*: tfkata$"},
		"work beside a backup":     {kata.Files{"a/" + first: mine, "a/old/" + first: other, "a/old.zip": {}}, ".", "^$"},
		"a copy that goes further": {kata.Files{"a/" + first: mine, "a/new/" + second: mine}, ".", "second copy.*: new$"},
		"two zips":                 {kata.Files{"a/1.zip": zipOf(starter), "a/2.zip": zipOf(mine), "a/3.zip": zipOf(other)}, "2.zip", "2.zip was graded, and not 3.zip$"},
		"a zip and its content":    {kata.Files{"a/" + first: mine, "a.zip": zipOf(mine)}, ".", "^$"},
		"a zip that differs":       {kata.Files{"a/" + first: mine, "a.zip": zipOf(other)}, ".", `second copy.*: \.\./a.zip$`},
		"one zip of two broken":    {kata.Files{"a/1.zip": zipOf(mine), "a/2.zip": {}}, "1.zip", "^2.zip: the zip is broken"},
		"a broken zip":             {kata.Files{"a.zip": {}}, "", `^the zip is broken[^;]*$`},
	} {
		class := t.TempDir()
		require.NoError(t, c.files.Write(class))
		submissions, err := handin.Find(class)
		require.NoError(t, err, name)
		require.Len(t, submissions, 1, name)
		surveyed, err := surveySubmission(submissions[0], []kata.Exercise{"01-a", "02-b"}, starters)
		require.NoError(t, err, name)
		assert.Equal(t, c.graded, surveyed.graded.Path, name)
		assert.Regexp(t, c.problem, strings.Join(surveyed.problems, "; "), name)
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
	for dir := range strings.FieldsSeq("steps/01-a steps/02-b steps/03-c modules/incidents/01-x modules/incidents/02-y") {
		require.NoError(t, kata.Files{dir + "/a_test.go": {}}.Write(checkout))
	}
	for list, want := range map[string][]kata.Exercise{
		"": {"01-a", "02-b", "03-c"}, "2-3": {"02-b", "03-c"}, "3, 1,1": {"01-a", "03-c"}, "１～２": {"01-a", "02-b"}, "steps/02-b": {"02-b"},
		"incidents,1": {"01-a", "incidents/01-x", "incidents/02-y"}, "02-y,incidents/01-x": {"incidents/01-x", "incidents/02-y"},
		"3-1": nil, "0-2": nil, "1-4": nil, "4": nil, ",": nil, "1-": nil,
	} {
		chosen, err := Choose(kata.Checkout(checkout), list)
		assert.Equal(t, want, chosen, list)
		assert.Equal(t, want == nil, err != nil, list)
	}
}
