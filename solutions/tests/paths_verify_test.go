//go:build verify && unix

package tests

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestVerifyABatchAnswersAsAnApplyDoes(t *testing.T) {
	t.Parallel()
	engines := slices.DeleteFunc(katatest.Engines(t), func(engine katatest.Engine) bool { return !engine.Batches() })
	t.Logf("%d engines have both paths", len(engines))
	for turn, engine := range engines {
		for _, step := range katatest.Steps(t) {
			for i, answer := range answersToCompare(t, step) {
				// Single applies are dear, so the sample deals the answers out among the engines.
				isItsTurn := (step.Number()+i)%len(engines) == turn
				if !isItsTurn && !katatest.Full() {
					continue
				}
				t.Run(katatest.Label(engine)+"/"+answer.name, func(t *testing.T) {
					t.Parallel()
					comparePaths(t, engine, step, answer)
				})
			}
		}
	}
}

// answersToCompare gives the starter, the solution and the wrong answers, and in a full run the other right ones.
func answersToCompare(t *testing.T, step katatest.Exercise) []writtenAnswer {
	answers := []writtenAnswer{
		{name: string(step) + "/starter", files: katatest.Starter(t, step)},
		{name: string(step) + "/solution", files: katatest.Solved(t, step)},
	}
	if katatest.Full() {
		answers = append(answers, writtenAnswers(t, step, "right")...)
	}
	return append(answers, writtenAnswers(t, step, "wrong")...)
}

// comparePaths wants the same verdicts and messages from a batch as from single applies. Of a wrong answer the
// sample applies only the spec that catches it, while the batch still holds all its neighbours.
func comparePaths(t *testing.T, engine katatest.Engine, step katatest.Exercise, answer writtenAnswer) {
	singly := katatest.Options{Env: append(engine.Settings(), "KATA_BATCH=off")}
	if answer.fails != "" && !katatest.Full() {
		singly.Only = answer.onlyItsSpec()
	}
	batched := katatest.Judge(t, step, answer.files, katatest.Options{Env: engine.Settings()})
	alone := katatest.Judge(t, step, answer.files, singly)
	require.NotEmpty(t, alone.Specs)
	if singly.Only == "" {
		require.Len(t, batched.Specs, len(alone.Specs))
	}
	placeInBatch := map[string]int{}
	for i, spec := range batched.Specs {
		placeInBatch[spec.Name] = i
	}
	for _, spec := range alone.Specs {
		inBatch := batched.Specs[placeInBatch[spec.Name]]
		// A spec that stops at a load error may or may not have described its case by then.
		spec.Case = inBatch.Case
		if singly.Only != "" && inBatch.Message == "" {
			// Among its neighbours, an earlier spec has explained the load error.
			spec.Message, spec.Repeated = "", spec.Message
		}
		assert.Equal(t, spec, inBatch)
	}
}

func TestVerifyTheCurriculumTakesFewStarts(t *testing.T) {
	var starts []string
	for _, step := range katatest.Steps(t) {
		starts = append(starts, countStarts(t, step, katatest.Options{})...)
	}
	t.Logf("%d starts", len(starts))
	assert.Equal(t, katatest.DefaultEngine(t).Batches(), len(starts) <= 60, starts)
}
