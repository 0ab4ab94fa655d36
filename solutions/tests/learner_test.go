package tests

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// runKata runs a learner's command on tree, with no input, and requires its exit code.
func runKata(t *testing.T, on katatest.Engine, tree string, exit int, args string) (stdout string) {
	cmd := exec.CommandContext(t.Context(), katatest.Command(t), strings.Fields(args)...)
	cmd.Dir = string(katatest.Checkout(t))
	cmd.Env = append(cmd.Environ(), "KATA_TREE="+tree, "KATA_ENGINE="+on.Path)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	printed, _ := cmd.Output() // the exit code tells
	require.Equal(t, exit, cmd.ProcessState.ExitCode(), "kata %s\n%s%s", args, printed, &stderr)
	return string(printed)
}

func TestTheLearnersCommandsTakeAnIncident(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/05-one-region")
	on, tree := katatest.DefaultEngine(t), katatest.Tree(t, incident, katatest.Solved(t, incident))

	assert.Contains(t, runKata(t, on, tree, 0, "hint 05-one-region"), "go tool kata hint 05-one-region --level 2")
	assert.Regexp(t,
		`(?s)is solved.\n\nDebrief of incident 5\n.*solution 05-one-region`,
		runKata(t, on, tree, 0, "check 05-one-region"),
	)
	saved := runKata(t, on, tree, 0, "reset ./modules/incidents/05-one-region/")
	assert.Contains(t, saved, filepath.FromSlash(".kata/saved/incidents/05-one-region/"))
	assert.NotContains(t, runKata(t, on, tree, 1, "check 05-one-region"), "Debrief")
	assert.Contains(t,
		runKata(t, on, tree, 0, "solution incidents/05-one-region --yes"),
		"--- a/modules/incidents/05-one-region/regions.yaml",
	)
}
