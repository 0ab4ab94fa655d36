//go:build verify

package drill

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

func TestVerifyTheDrillAgreesWithEveryEngine(t *testing.T) {
	const batches, batchSize = 15, 200
	cards := drawDifferent(t, batches*batchSize, ordinarySteps()...)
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

func TestVerifyHardQuestionsAgreeWithEveryEngine(t *testing.T) {
	const batchSize = 100
	count, alone := 1000, 10
	if katatest.Full() {
		count, alone = 5000, 200
	}
	cards := drawDifferent(t, count, Hard)
	// With the blocked ones in batches of their own, most batches need a single apply.
	grouped := slices.SortedStableFunc(slices.Values(cards), func(a, b *card) int {
		return strings.Compare(fmt.Sprint(isBlocked(a.arrives)), fmt.Sprint(isBlocked(b.arrives)))
	})
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			t.Parallel()
			for batch := range slices.Chunk(grouped, batchSize) {
				agreeTogether(t, engine, batch)
			}
			agreeAlone(t, engine, cards[:alone])
			t.Log(len(cards), "different questions,", alone, "of them also alone")
		})
	}
}

func TestVerifyABelieverIsToldNoOtherBeliefOnAnyStep(t *testing.T) {
	seeds := int64(1)
	if katatest.Full() {
		seeds = 3
	}
	eachBeliever(t, func(t *testing.T, b *belief, answer learner) {
		for seed := range seeds {
			if stepOf(b) == Hard {
				assert.Equal(t, []string{b.id}, told(play(t, Hard, 100, 2+seed, answer)), "seed %d", seed)
				continue
			}
			assert.Equal(t, []string{b.id}, told(play(t, AllSteps, 100, seed, answer)), "seed %d", seed)
			for _, subject := range allTopics {
				named := told(play(t, subject.step, DefaultCount, seed, answer))
				assert.Subset(t, []string{b.id}, named, "step %d, seed %d", subject.step, seed)
			}
		}
	})
}
