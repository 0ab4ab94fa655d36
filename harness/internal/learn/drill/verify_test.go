//go:build verify

package drill

import (
	"slices"
	"testing"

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

func TestVerifyTheCheatSheetOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) { checkCheatSheet(t, engine) })
	}
}
