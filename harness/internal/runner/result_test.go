package runner

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/judge/verdict"
)

func TestOnlyAWholeCleanRunPasses(t *testing.T) {
	passed := Spec{Kind: verdict.Module, Passed: true}
	assert.True(t, Result{Specs: []Spec{passed}, Complete: true}.Passed())
	assert.False(t, Result{Complete: true}.Passed(), "no specs")
	assert.False(t, Result{Specs: []Spec{passed}}.Passed(), "no end")
	assert.False(t, Result{Specs: []Spec{passed, {Kind: verdict.Module}}, Complete: true}.Passed(), "a skip")
}
