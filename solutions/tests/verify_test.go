//go:build verify

package tests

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
	t.Parallel()
	for _, engine := range katatest.Engines(t) {
		if engine.Path == katatest.DefaultEngine(t).Path && !katatest.Full() {
			continue // make test runs the same checks on this one
		}
		t.Run(katatest.Label(engine)+"/right", func(t *testing.T) { checkRightAnswers(t, engine) })
		t.Run(katatest.Label(engine)+"/wrong", func(t *testing.T) { checkWrongAnswers(t, engine) })
	}
}

func TestVerifyTheContractOnOtherSeeds(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("08-contract")
	seeds := 4
	if katatest.Full() {
		seeds = 20
	}
	var firstNames []string
	inputs := map[string]bool{}
	for seed := range seeds {
		options := katatest.Options{Env: []string{fmt.Sprint("KATA_SEED=", seed*7919-3)}}
		result := requireSolved(t, step, katatest.Solved(t, step), options)
		var names []string
		var given string
		for _, spec := range result.Specs {
			names, given = append(names, spec.Name), given+spec.Case.Input
		}
		if firstNames == nil {
			firstNames = names
		}
		assert.Equal(t, firstNames, names, "the specs must not depend on the seed")
		inputs[given] = true
	}
	assert.Len(t, inputs, seeds, "each seed must give other inputs")
}

func TestVerifyMutantsFail(t *testing.T) {
	t.Parallel()
	for _, step := range katatest.Steps(t) {
		t.Run(string(step), func(t *testing.T) {
			t.Parallel()
			checkMutants(t, step)
		})
	}
}

func checkMutants(t *testing.T, step katatest.Exercise) {
	t.Helper()
	// The mutants run side by side, so each has one core. Its specs then share a single start of the engine.
	options := katatest.Options{FailFast: true, Parallel: 1, Env: katatest.DefaultEngine(t).Settings()}
	requireSolved(t, step, katatest.Solved(t, step), options) // otherwise a failing mutant would prove nothing
	mutants, equivalents := mutantsOf(t, step), equivalentMutants(t, step)
	require.NotEmpty(t, mutants)
	t.Logf("%d mutants, of which %d meet the contract", len(mutants), len(equivalents))
	for _, m := range mutants {
		_, meetsContract := equivalents[m.name]
		delete(equivalents, m.name)
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			result := katatest.Judge(t, step, m.files, options)
			assert.Equal(t, meetsContract, result.Passed(), "a mutant passes only if equivalent.txt lists it")
		})
	}
	assert.Empty(t, equivalents, "equivalent.txt lists what is no mutant")
}

// equivalentMutants reads the lines of "MUTANT: why it meets the contract", where a step has any.
func equivalentMutants(t *testing.T, step katatest.Exercise) map[string]string {
	t.Helper()
	listed, err := os.ReadFile("../testdata/" + string(step) + "/equivalent.txt")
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
