//go:build verify

package harness_test

import (
	"testing"

	"tfkata/harness/katatest"
)

func TestVerifyTipsAndTracingOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			checkTips(t, engine)
			checkTracing(t, engine)
		})
	}
}
