package tests

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// edited returns an exercise's solution with the first from in a file replaced.
func edited(t *testing.T, exercise katatest.Exercise, file, from, to string) katatest.Files {
	t.Helper()
	files := katatest.Solved(t, exercise)
	require.Contains(t, string(files[file]), from)
	files[file] = []byte(strings.Replace(string(files[file]), from, to, 1))
	return files
}

func TestOneMistakeIsOneShortRed(t *testing.T) {
	t.Parallel()
	const contract, incident = katatest.Exercise("08-contract"), katatest.Exercise("incidents/08-new-switch")
	for name, c := range map[string]struct {
		exercise katatest.Exercise
		files    katatest.Files
	}{
		"no flatten":            {contract, edited(t, contract, "variables.tf", "alltrue(flatten(", "alltrue((")},
		"lax and strict":        {contract, edited(t, contract, "variables.tf", "alltrue([", "anytrue([")},
		"no such type":          {contract, edited(t, contract, "variables.tf", "= number", "= int")},
		"the example fails too": {"05-optional", edited(t, "05-optional", "variables.tf", "= string", "= number")},
		"an incident":           {incident, katatest.Starter(t, incident)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tree := katatest.Tree(t, c.exercise, c.files)
			printed := runKata(t, katatest.DefaultEngine(t), tree, 1, "check "+c.exercise.Argument())
			assert.Regexp(t, `^--- FAIL: \S+ \(and \d+ more\)\n`, printed)
			assert.Equal(t, 1, strings.Count(printed, "--- FAIL"), printed)
			assert.LessOrEqual(t, strings.Count(printed, "\n"), 60, printed)
		})
	}
}

func TestCheckAllShowsEveryFailure(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("01-primitives")
	starter := katatest.Starter(t, step)
	printed := runKata(t, katatest.DefaultEngine(t), katatest.Tree(t, step, starter), 1, "check 1 --all")
	for _, spec := range katatest.Judge(t, step, starter, katatest.Options{}).Failed() {
		assert.Contains(t, printed, "--- FAIL: "+spec.Name+"\n")
	}
}
