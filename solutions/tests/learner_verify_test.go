//go:build verify

package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

const (
	solvedIncident = katatest.Exercise("incidents/01-old-budget")
	nextIncident   = katatest.Exercise("incidents/02-failing-plan")
)

// treeAfterTheSteps has every step and the first incident solved. Those after the second
// are missing, so they fail without a start of the engine.
func treeAfterTheSteps(t *testing.T) string {
	tree := t.TempDir()
	require.NoError(t, katatest.Starter(t, nextIncident).Write(filepath.Join(tree, nextIncident.Dir())))
	for _, exercise := range append(katatest.Steps(t), solvedIncident) {
		require.NoError(t, katatest.Solved(t, exercise).Write(filepath.Join(tree, exercise.Dir())))
	}
	return tree
}

func TestVerifySolvedStepsLeadOnToTheIncidents(t *testing.T) {
	on, tree := katatest.DefaultEngine(t), treeAfterTheSteps(t)
	require.False(t, isTooOldForIncidents(on), "the default engine must be able to run an incident")

	assert.Regexp(t,
		`(?s)8 of 8 steps solved.*cheatsheet.md.*between.md.*\[x\] 01-old-budget.*\n1 of \d+ incidents solved`+
			`.*--- FAIL.*ticket .*watch 02-failing-plan\n$`,
		runKata(t, on, tree, 0, "status"),
	)
	asJSON := runKata(t, on, tree, 0, "status --json")
	assert.Contains(t, asJSON, "\"total\": 8,\n  \"next\": null,")
	assert.NotContains(t, asJSON, "incidents")
	assert.Regexp(t,
		`(?s)^Every step is solved.*between.md.*Debrief of incident 1.*--- FAIL.*hint 02-failing-plan\n$`,
		runKata(t, on, tree, 0, "check"),
	)
	assert.Contains(t, runKata(t, on, tree, 0, "hint"), "Hint 1 of 3 for incidents/02-failing-plan")

	cmd := watchCommand(t, tree)
	output, keys := startPlainWatch(t, cmd)
	assert.Contains(t, output.await(t, "Enter: next incident"), "Every step is solved")
	press(t, keys, "\n")
	assert.Contains(t, output.await(t, "h: hint"), "02-failing-plan  incident 2 of ")
	require.NoError(t, katatest.Solved(t, nextIncident).Write(filepath.Join(tree, nextIncident.Dir())))
	assert.Contains(t, output.await(t, "Enter: next incident"), "Debrief of incident 2")
	press(t, keys, "q")
	require.NoError(t, cmd.Wait())
}

// The sample is the engines that are too old, since the incidents' own proofs run them on the others.
func TestVerifyStatusAfterTheStepsOnEveryEngine(t *testing.T) {
	tree := treeAfterTheSteps(t)
	for _, engine := range katatest.Engines(t) {
		tooOld := isTooOldForIncidents(engine)
		if tooOld || katatest.Full() {
			status := runKata(t, engine, tree, 0, "status")
			assert.Regexp(t, `(?s)8 of 8 steps solved.*between.md`, status)
			assert.Equal(t, tooOld, strings.Contains(status, "cannot be checked here"), status)
			assert.Equal(t, !tooOld, strings.Contains(status, "incidents solved"), status)
		}
	}
}

func TestVerifyAnAnswerWithConvertNamesItsEnginesEverywhere(t *testing.T) {
	const step = katatest.Exercise("02-collections")
	const needs = `convert\(\) needs Terraform 1.15\+ or OpenTofu 1.13\+ \(steps/02-collections/outputs.tf:\d+\)`
	tree := katatest.Tree(t, step, edited(t, step, "outputs.tf", "== 3", `== convert("3", number)`))
	for _, engine := range katatest.Engines(t) {
		first := map[string]string{"Terraform": "1.15", "OpenTofu": "1.13"}[engine.Vendor]
		if version.Must(version.NewVersion(engine.Version)).LessThan(version.Must(version.NewVersion(first))) {
			assert.Regexp(t, "\n    tip    "+needs, runKata(t, engine, tree, 1, "check 2"))
		} else {
			assert.Regexp(t, "\nNote: "+needs, runKata(t, engine, tree, 0, "check 2"))
		}
	}
}
