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
			direct, routed := 500, 70
			if katatest.Full() {
				direct, routed = 5000, 500
			}
			agreeOnGenerated(t, engine, direct)
			agreeOnRouted(t, engine, routed)
			agreeOnCalls(t, engine, true)
			agreeOnPitfalls(t, engine)
			agreeOnVarFlag(t, engine)
		})
	}
}
