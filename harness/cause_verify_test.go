//go:build verify

package harness_test

import (
	"testing"

	"tfkata/harness/katatest"
)

func TestVerifyTipsAndTracingOnEveryEngine(t *testing.T) {
	cases := "engine|get|JSON|var file|default" // those whose line an engine reports
	if katatest.Full() {
		cases = ""
	}
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			checkTips(t, engine, cases)
			checkTracing(t, engine)
		})
	}
}
