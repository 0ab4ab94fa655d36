package harness_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// specsCommand runs an exercise's compiled specs as `go test` does.
func specsCommand(t *testing.T, step katatest.Exercise, files katatest.Files, env []string, args ...string) *exec.Cmd {
	cmd := exec.Command(katatest.Runner(t).Program(step), args...)
	cmd.Dir = katatest.Checkout(t).Path(step.Dir())
	cmd.Env = append(append(cmd.Environ(), "KATA_TREE="+katatest.Tree(t, step, files)), env...)
	return cmd
}

// failingOutput gives all that cmd prints, and requires it to fail.
func failingOutput(t *testing.T, cmd *exec.Cmd) string {
	printed, err := cmd.CombinedOutput()
	require.Error(t, err, "%s", printed)
	return string(printed)
}

func plainRun(t *testing.T, step katatest.Exercise, files katatest.Files, env ...string) string {
	return failingOutput(t, specsCommand(t, step, files, env))
}

func TestTheFirstRunIsShortAndShowsTheWayIn(t *testing.T) {
	t.Parallel()
	var all string
	steps := katatest.Steps(t)
	for _, step := range steps {
		printed := plainRun(t, step, katatest.Starter(t, step), katatest.DefaultEngine(t).Settings()...)
		assert.Regexp(t, `(?s)^--- FAIL: .*\nmore   \d+ more fail.*\nlesson `+step.Dir()+`/README.md\n`, printed)
		all += printed + "FAIL, as go test adds for each package\n"
	}
	assert.Less(t, strings.Count(all, "\n")+1, 20*len(steps))
	assert.Regexp(t, `^--- FAIL: TestQuotedNumberBecomesNumber\n(    .*\n){4}--- FAIL: TestQuotedBool`, all)
	assert.Regexp(t, `steps/01-primitives/README.md\n.*\n    go tool kata watch\n\nFAIL\n.*\n$`, all)
}

func TestAPlainRunExplainsOneCauseOnce(t *testing.T) {
	t.Parallel()
	broken := plainRun(t, first, starterWith(t, first, text{"a.tf": "locals {"}))
	assert.Equal(t, 1, strings.Count(broken, "--- FAIL"), broken)
	assert.Contains(t, broken, "a module that does not load")

	noEngine := plainRun(t, first, katatest.Starter(t, first), "KATA_ENGINE=no-such-engine")
	assert.Regexp(t, `^--- FAIL: \w+\n    setup  KATA_ENGINE is no-such-engine.*\n.*\nFAIL\n$`, noEngine)
}

func TestAPlainRunHidesNothing(t *testing.T) {
	t.Parallel()
	dir, program := "testdata/own/"+first.Name(), filepath.Join(t.TempDir(), "own.exe")
	build := exec.Command("go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", program, "./"+dir)
	built, err := build.CombinedOutput()
	require.NoError(t, err, "%s", built)
	run := func(ending string, args ...string) string {
		cmd := exec.Command(program, args...)
		tree := katatest.Tree(t, first, katatest.Starter(t, first))
		cmd.Dir, cmd.Env = dir, append(cmd.Environ(), "KATA_TREE="+tree, "ENDING="+ending)
		return failingOutput(t, cmd)
	}

	printed := run("", "-test.shuffle=on")
	for _, shown := range []string{
		`^-test.shuffle \d+\n`,
		`--- FAIL: TestError\n    own_test.go:\d+: said by t.Error\n        in two lines\n`,
		`(?s)--- FAIL: TestTestify\n.*expected: 1.*said by testify`,
		`--- FAIL: TestWrongAnswers/logged\n    own_test.go:\d+: logged before a wrong answer\n    given `,
		`--- FAIL: TestWrongAnswers\n    own_test.go:\d+: said by a group\n`,
		`    printed without a line break`,
		`\nmore   \d more failing.*\nlesson .*\nFAIL\n$`,
	} {
		assert.Regexp(t, shown, printed)
	}
	assert.NotRegexp(t, `passing test|logged at the end|TestWrongAnswers/third|go test -v`, printed)

	for ending, says := range map[string]string{"exit": "", "panic": "panic: said by a panic"} {
		printed := run(ending)
		assert.Regexp(t, `--- FAIL: TestEnding\n    own_test.go:\d+: logged at the end\n`, printed)
		for _, shown := range []string{"printed at the end\n", "said by t.Error", says} {
			assert.Contains(t, printed, shown)
		}
	}
}
