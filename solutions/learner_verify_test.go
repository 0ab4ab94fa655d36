//go:build verify

package solutions

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

const (
	solvedIncident = katatest.Step("incidents/01-old-budget")
	nextIncident   = katatest.Step("incidents/02-failing-plan")
)

// treeAfterTheSteps has every step and the first incident solved.
func treeAfterTheSteps(t *testing.T) string {
	tree := t.TempDir()
	for _, incident := range katatest.Incidents(t) {
		require.NoError(t, katatest.Starter(t, incident).Write(filepath.Join(tree, incident.Dir())))
	}
	for _, exercise := range append(katatest.Steps(t), solvedIncident) {
		require.NoError(t, katatest.Solved(t, exercise).Write(filepath.Join(tree, exercise.Dir())))
	}
	return tree
}

func TestVerifySolvedStepsLeadOnToTheIncidents(t *testing.T) {
	on, tree := katatest.DefaultEngine(t), treeAfterTheSteps(t)
	require.False(t, isTooOldForIncidents(on), "the default engine must be able to run an incident")

	assert.Regexp(t, `(?s)8 of 8 steps solved.*cheatsheet.md.*\[x\] 01-old-budget.*1 of 7 incidents solved.*--- FAIL.*ticket .*watch 02-failing-plan\n$`,
		runKata(t, on, tree, 0, "status"))
	asJSON := runKata(t, on, tree, 0, "status --json")
	assert.Contains(t, asJSON, "\"total\": 8,\n  \"next\": null,")
	assert.NotContains(t, asJSON, "incidents")
	assert.Regexp(t, `(?s)^Every step is solved.*--- FAIL.*hint 02-failing-plan\n$`, runKata(t, on, tree, 0, "check"))
	assert.Contains(t, runKata(t, on, tree, 0, "hint"), "Hint 1 of 3 for incidents/02-failing-plan")
	assert.Contains(t, runKata(t, on, tree, 0, "check 01-old-budget"), "go tool kata solution 01-old-budget")
	runKata(t, on, tree, 1, "check 02-failing-plan")

	cmd := watchCommand(t, tree)
	output, keys := startPlainWatch(t, cmd)
	assert.Contains(t, output.await(t, "Enter: next incident"), "Every step is solved")
	press(t, keys, "\n")
	assert.Contains(t, output.await(t, "h: hint"), "02-failing-plan  incident 2 of 7")
	require.NoError(t, katatest.Solved(t, nextIncident).Write(filepath.Join(tree, nextIncident.Dir())))
	assert.NotContains(t, output.await(t, "Enter: next incident"), "drill")
	press(t, keys, "q")
	require.NoError(t, cmd.Wait())
}

func TestVerifyStatusAfterTheStepsOnEveryEngine(t *testing.T) {
	tree := treeAfterTheSteps(t)
	for _, engine := range katatest.Engines(t) {
		status := runKata(t, engine, tree, 0, "status")
		assert.Contains(t, status, "8 of 8 steps solved")
		assert.Equal(t, isTooOldForIncidents(engine), strings.Contains(status, "cannot be checked here"), status)
		assert.Equal(t, !isTooOldForIncidents(engine), strings.Contains(status, "1 of 7 incidents solved"), status)
	}
}
