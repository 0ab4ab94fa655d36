//go:build unix

package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// This step starts the engine in every way: version, get, test, apply and output.
const everyCommand katatest.Exercise = "07-boundary"

func TestAFaultThatComesOnceCostsNothing(t *testing.T) {
	t.Parallel()
	engine := "'" + katatest.DefaultEngine(t).Path + `' "$@"`
	for name, fault := range map[string]string{
		"killed":    "kill -9 $$",
		"cut short": engine + " >$0.$$; head -c $(($(wc -c <$0.$$) / 2)) $0.$$; exit 0",
		"an error": `echo '{"type": "diagnostic", "diagnostic": {"severity": "error", "summary": "Failed"}}'
			echo 'Error: Failed' >&2; exit 1`,
	} {
		t.Run(name, func(t *testing.T) {
			faulty := katatest.FaultyEngine(t, `if mkdir "$0.$1.$(basename "$PWD")" 2>/dev/null; then `+fault+`; fi`)
			options := katatest.Options{Env: []string{"KATA_ENGINE=" + faulty}, Only: "TightStops|Converts|Plain|Predict"}
			requireSolved(t, everyCommand, katatest.Solved(t, everyCommand), options)
			for _, command := range []string{"get", "apply", "output"} {
				assert.DirExists(t, faulty+"."+command+"."+everyCommand.Name(), "the fault never came")
			}
		})
	}
}

// setupError runs a solved step's plain spec on an engine with a fault, and gives the problem of the set-up.
func setupError(t *testing.T, fault string) error {
	options := katatest.Options{
		Tree: katatest.Tree(t, everyCommand, katatest.Solved(t, everyCommand)), Only: "PlainTerratest",
		Env: []string{"KATA_ENGINE=" + katatest.FaultyEngine(t, fault)},
	}
	result, err := katatest.Runner(t).Run(t.Context(), everyCommand, options)
	require.NoError(t, err)
	return result.SetupError()
}

func TestAnOutputCommandThatNeverWorksIsTheSetUps(t *testing.T) {
	t.Parallel()
	assert.ErrorContains(t, setupError(t, `[ "$1" = output ] && exit 1`), "does not work as an engine")
}

func TestAnEngineThatSeesOnlyItsOwnDirectoryIsTheSetUps(t *testing.T) {
	t.Parallel()
	confined := `[ "$1" = get ] && mkdir -p "$0.$$/a" && cp -R . "$0.$$/a/b" && cd "$0.$$/a/b"`
	assert.ErrorContains(t, setupError(t, confined), "sees only the directory that it runs in")
}

func TestAFailedWriteOfTheEnginesIsTheMachines(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/05-one-region")
	// The limit of 1,536 bytes leaves room for a trivial state, but not for this one.
	for says, fault := range map[string]string{
		"file too large": `ulimit -f 3`,
		"does not work":  `(ulimit -f 3; "$engine" "$@" 2>&1) | sed 's/file too large/in other words/g'; exit`,
	} {
		options := katatest.Options{Env: []string{"KATA_ENGINE=" + katatest.FaultyEngine(t, fault)}, Parallel: 1}
		result := katatest.Run(t, incident, katatest.Solved(t, incident), options)
		if !isTooOldForIncidents(katatest.DefaultEngine(t)) {
			assert.ErrorContains(t, result.SetupError(), says)
		}
		assert.False(t, result.Has("wrong") || result.Has("load"), katatest.Messages(result))
	}
}

func TestADirectoryWhereAFileIsWrittenIsTheLearners(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/07-new-setting")
	for _, name := range []string{"terraform.tfstate", "Terraform.tfstate", "callers/common.tfvars"} {
		files := katatest.Overlay(katatest.Solved(t, incident), katatest.Files{name: nil, name + "/a.yaml": {}})
		result := katatest.Run(t, incident, files, katatest.Options{})
		if !isTooOldForIncidents(katatest.DefaultEngine(t)) {
			require.NoError(t, result.SetupError())
			assert.Regexp(t, `Rename the directory.\nedit .*/`+name+`/a.yaml\n`, katatest.Messages(result))
		}
		assert.Zero(t, result.Passing())
	}
}

// countStarts runs a solved step, and gives the engine's commands in the order in which they started.
func countStarts(t *testing.T, step katatest.Exercise, options katatest.Options) []string {
	log := filepath.Join(t.TempDir(), "log")
	options.Env = append(options.Env, "KATA_ENGINE="+katatest.FaultyEngine(t, fmt.Sprintf(`echo "$1" >>'%s'`, log)))
	requireSolved(t, step, katatest.Solved(t, step), options)
	starts, err := os.ReadFile(log)
	require.NoError(t, err)
	return strings.Fields(string(starts))
}

func TestCasesShareAStartWhereTheEngineIsProved(t *testing.T) {
	t.Parallel()
	const step, threeSpecs = "01-primitives", "Becomes"
	alone := []string{"version", "apply", "apply", "apply"}
	assert.Equal(t, alone, countStarts(t, step, katatest.Options{Only: threeSpecs, Env: []string{"KATA_BATCH=off"}}))
	checked := []string{"KATA_CHECKED_VERSION=1.8.0", "KATA_CHECKED_BATCHES=false"}
	assert.Equal(t, alone[1:], countStarts(t, step, katatest.Options{Only: threeSpecs, Env: checked}))
	assert.Equal(t, alone[:2], countStarts(t, step, katatest.Options{Only: "YesIsNoBool"}))
	assert.Equal(t, katatest.DefaultEngine(t).Batches(), len(countStarts(t, step, katatest.Options{})) < 15)
}
