//go:build unix

package solutions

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
const everyCommand katatest.Step = "07-boundary"

func TestAFaultThatComesOnceCostsNothing(t *testing.T) {
	t.Parallel()
	engine := "'" + katatest.DefaultEngine(t).Path + `' "$@"`
	for name, fault := range map[string]string{
		"killed":    "kill -9 $$",
		"cut short": engine + " >$0.$$; head -c $(($(wc -c <$0.$$) / 2)) $0.$$; exit 0",
		"an error":  `echo '{"type": "diagnostic", "diagnostic": {"severity": "error", "summary": "Failed"}}'; echo 'Error: Failed' >&2; exit 1`,
	} {
		t.Run(name, func(t *testing.T) {
			faulty := katatest.FaultyEngine(t, `if mkdir "$0.$1.$(basename "$PWD")" 2>/dev/null; then `+fault+`; fi`)
			requireSolved(t, everyCommand, katatest.Solved(t, everyCommand), katatest.Options{Env: []string{"KATA_ENGINE=" + faulty}})
			for _, command := range []string{"get", "apply", "output"} {
				assert.DirExists(t, faulty+"."+command+"."+everyCommand.Name(), "the fault never came")
			}
		})
	}
}

func TestAnOutputCommandThatNeverWorksIsTheSetUps(t *testing.T) {
	t.Parallel()
	options := katatest.Options{
		Tree: katatest.Tree(t, everyCommand, katatest.Solved(t, everyCommand)), Only: "PlainTerratest",
		Env: []string{"KATA_ENGINE=" + katatest.FaultyEngine(t, `[ "$1" = output ] && exit 1`)},
	}
	result, err := katatest.Runner(t).Run(t.Context(), everyCommand, options)
	require.NoError(t, err)
	assert.ErrorContains(t, result.SetupError(), "does not work as an engine")
}

func TestAnEngineThatSeesOnlyItsOwnDirectoryIsTheSetUps(t *testing.T) {
	t.Parallel()
	confined := katatest.FaultyEngine(t, `[ "$1" = get ] && mkdir -p "$0.$$/a" && cp -R . "$0.$$/a/b" && cd "$0.$$/a/b"`)
	options := katatest.Options{Tree: katatest.Tree(t, everyCommand, katatest.Solved(t, everyCommand)), Env: []string{"KATA_ENGINE=" + confined}}
	result, err := katatest.Runner(t).Run(t.Context(), everyCommand, options)
	require.NoError(t, err)
	assert.ErrorContains(t, result.SetupError(), "sees only the directory that it runs in")
}

// countStarts runs a solved step, and gives the engine's commands in the order in which they started.
func countStarts(t *testing.T, step katatest.Step, options katatest.Options) []string {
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
	assert.Equal(t, alone[1:], countStarts(t, step, katatest.Options{Only: threeSpecs, Env: []string{"KATA_CHECKED_VERSION=1.8.0"}}))
	assert.Equal(t, alone[:2], countStarts(t, step, katatest.Options{Only: "YesIsNoBool"}))
	assert.Equal(t, katatest.DefaultEngine(t).Batches(), len(countStarts(t, step, katatest.Options{})) < 15)
}
