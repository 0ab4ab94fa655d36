//go:build verify

package solutions

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestVerifyAnswersOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine)+"/right", func(t *testing.T) { checkRightAnswers(t, engine) })
		t.Run(katatest.Label(engine)+"/wrong", func(t *testing.T) { checkWrongAnswers(t, engine) })
	}
}

func TestVerifyTheContractOnTwentySeeds(t *testing.T) {
	const step = katatest.Step("08-contract")
	var firstNames []string
	inputs := map[string]bool{}
	for seed := range 20 {
		result := requireSolved(t, step, katatest.Solved(t, step), katatest.Options{Env: []string{fmt.Sprint("KATA_SEED=", seed*7919-3)}})
		var names []string
		for _, spec := range result.Specs {
			names = append(names, spec.Name)
		}
		if firstNames == nil {
			firstNames = names
		}
		assert.Equal(t, firstNames, names, "the specs must not depend on the seed")
		inputs[result.Specs[0].Case.Input] = true
	}
	assert.Len(t, inputs, 20, "the inputs must")
}

func TestVerifyMutantsFail(t *testing.T) {
	for _, step := range katatest.Steps(t) {
		t.Run(string(step), func(t *testing.T) { checkMutants(t, step) })
	}
}

func checkMutants(t *testing.T, step katatest.Step) {
	options := katatest.Options{FailFast: true, Env: katatest.DefaultEngine(t).Settings()}
	requireSolved(t, step, katatest.Solved(t, step), options) // or every mutant would fail for nothing
	mutants, equivalents := mutantsOf(t, step), equivalentMutants(t, step)
	require.NotEmpty(t, mutants)
	var passing []string
	unloadable := 0
	for _, m := range mutants {
		result := katatest.Judge(t, step, m.files, options)
		if result.Passed() {
			passing = append(passing, m.name)
		} else if result.Has("load") {
			unloadable++
		}
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(equivalents)), passing, "the mutants listed as equivalent, and those that pass")
	t.Logf("%d mutants, of which %d do not load and %d meet the contract", len(mutants), unloadable, len(equivalents))
}

// equivalentMutants reads the lines of "MUTANT: why it meets the contract", where a step has any.
func equivalentMutants(t *testing.T, step katatest.Step) map[string]string {
	listed, err := os.ReadFile("testdata/" + string(step) + "/equivalent.txt")
	if !os.IsNotExist(err) {
		require.NoError(t, err)
	}
	reasons := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		name, reason, _ := strings.Cut(line, ": ")
		require.NotEmpty(t, reason, name)
		reasons[name] = reason
	}
	return reasons
}
