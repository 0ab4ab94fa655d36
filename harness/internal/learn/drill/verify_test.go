//go:build verify

package drill

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

func TestVerifyTheDrillAgreesWithEveryEngine(t *testing.T) {
	const batches, batchSize = 15, 200
	cards := drawDifferent(t, batches*batchSize)[:batches*batchSize]
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			t.Parallel()
			for batch := range slices.Chunk(cards, batchSize) {
				agree(t, engine, batch)
			}
			t.Log(len(cards), "different questions")
		})
	}
}

func TestVerifyABelieverIsToldNoOtherBeliefOnAnyStep(t *testing.T) {
	eachBeliever(t, func(t *testing.T, b *belief, answer learner) {
		for seed := range int64(3) {
			assert.Equal(t, []string{b.id}, told(play(t, AllSteps, 100, seed, answer)), "seed %d", seed)
			for _, subject := range allTopics {
				named := told(play(t, subject.step, DefaultCount, seed, answer))
				assert.Subset(t, []string{b.id}, named, "step %d, seed %d", subject.step, seed)
			}
		}
	})
}
