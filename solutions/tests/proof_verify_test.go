//go:build verify

package tests

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

// KATA_OTHER_ENGINES names real engines that are not among those known. Each must pass
// its proof, and then judge as the known ones do, on the path that it has been given.
func TestVerifyOtherEnginesProveThemselves(t *testing.T) {
	usualCache := os.Getenv("KATA_CACHE")
	t.Setenv("KATA_CACHE", t.TempDir()) // no earlier proof counts
	engines := katatest.EnginesIn(t, "KATA_OTHER_ENGINES")
	t.Setenv("KATA_CACHE", usualCache)
	for _, engine := range engines {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			hasATestCommand := !slices.Contains([]string{"1.3.", "1.4.", "1.5."}, engine.Version[:4])
			assert.Equal(t, hasATestCommand, engine.Batches())
			steps := katatest.Steps(t)
			if !engine.Batches() && !katatest.Full() {
				steps = []katatest.Exercise{"06-nullable", "07-boundary"} // on the single path the others cost too much
			}
			for _, step := range steps {
				requireSolved(t, step, katatest.Solved(t, step), katatest.Options{Env: engine.Settings()})
			}
		})
	}
}
