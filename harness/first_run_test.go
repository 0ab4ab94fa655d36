package harness_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// plainRun runs an exercise's compiled specs as a plain `go test` does, and requires them to fail.
func plainRun(t *testing.T, step katatest.Step, files katatest.Files, env ...string) string {
	cmd := exec.Command(katatest.Runner(t).Program(step))
	cmd.Dir = katatest.Checkout(t).Path(step.Dir())
	cmd.Env = append(append(cmd.Environ(), "KATA_TREE="+katatest.Tree(t, step, files)), env...)
	printed, err := cmd.CombinedOutput()
	require.Error(t, err)
	return string(printed)
}

func TestTheFirstRunIsShortAndShowsTheWayIn(t *testing.T) {
	t.Parallel()
	var all string
	steps := katatest.Steps(t)
	for _, step := range steps {
		printed := plainRun(t, step, katatest.Starter(t, step))
		assert.Regexp(t, `(?s)^--- FAIL: .*\nmore   \d+ more fail.*\nlesson `+step.Dir()+`/README.md\n`, printed)
		all += printed + "FAIL, as go test adds for each package\n"
	}
	assert.LessOrEqual(t, strings.Count(all, "\n")+1, 20*len(steps))
	assert.Regexp(t, `^--- FAIL: TestQuotedNumberBecomesNumber\n(    .*\n){4}--- FAIL: TestQuotedBoolBecomesBool\n`, all)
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
