package garble

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTextsAreVariedAndRepeatable(t *testing.T) {
	samples := []string{`a = { b = [1, "x", null] }`, `{"a": ["${b}", 1]}`}
	texts := Texts(samples...)
	assert.Equal(t, samples, texts[:len(samples)])
	assert.Equal(t, texts, Texts(samples...))
	slices.Sort(texts)
	assert.Greater(t, len(slices.Compact(texts)), count/2)
}
