//go:build verify

package explain_test

import (
	"testing"

	"tfkata/harness/katatest"
)

func TestVerifyExplainAgreesWithEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(engine.Version, func(t *testing.T) {
			t.Parallel()
			agreeOnGenerated(t, engine, 5000)
			agreeOnRouted(t, engine, 500)
			agreeOnPitfalls(t, engine)
			agreeOnVarFlag(t, engine)
		})
	}
}
