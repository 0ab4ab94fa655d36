package fuzzseed

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSeedsAreVariedAndRepeatable(t *testing.T) {
	samples := []string{`a = { b = [1, "x", null] }`, `{"a": ["${b}", 1]}`}
	texts := From(samples...)
	assert.Equal(t, samples, texts[:len(samples)])
	assert.Equal(t, texts, From(samples...))
	slices.Sort(texts)
	assert.Greater(t, len(slices.Compact(texts)), count/2)
}
