//go:build verify

package tests

import (
	"testing"

	"tfkata/harness/katatest"
)

func TestVerifyLessonsOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		// A plain test has run the default engine already.
		if katatest.Full() || engine.Path != katatest.DefaultEngine(t).Path {
			t.Run(engine.Version, func(t *testing.T) { checkLessonsOn(t, engine) })
		}
	}
}
