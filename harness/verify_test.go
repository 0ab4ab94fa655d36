//go:build verify

package harness_test

import (
	"testing"

	"tfkata/harness/katatest"
)

func TestVerifyStartersOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) { checkStarters(t, engine, katatest.Full()) })
	}
}

func TestVerifyFailuresOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) { checkLoadErrors(t, engine) })
	}
}
