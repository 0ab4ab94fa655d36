//go:build verify

package solutions

import (
	"fmt"
	"os"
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
	options := katatest.Options{FailFast: true, Env: katatest.DefaultEngine(t).Settings()}
	for _, step := range katatest.Steps(t) {
		equivalents := equivalentMutants(t, step)
		mutants, unloadable := mutantsOf(t, step), 0
		require.NotEmpty(t, mutants)
		for _, m := range mutants {
			result := katatest.Judge(t, step, m.files, options)
			_, isEquivalent := equivalents[m.name]
			assert.Equal(t, isEquivalent, result.Passed(), "%s: does the mutant %q pass?", step, m.name)
			delete(equivalents, m.name)
			if result.Has("load") {
				unloadable++
			}
		}
		assert.Empty(t, equivalents, "listed as equivalent, but not generated")
		t.Logf("%s: %d mutants, of which %d do not load and %d meet the contract", step, len(mutants), unloadable, len(equivalentMutants(t, step)))
	}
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
