//go:build verify

package solutions

import (
	"testing"

	"tfkata/harness/katatest"
)

func TestVerifyLessonsOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(engine.Version, func(t *testing.T) { checkLessonsOn(t, engine) })
	}
}
