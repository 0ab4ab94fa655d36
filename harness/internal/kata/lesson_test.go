package kata_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/kata"
)

func TestUnwrappedJoinsOnlyProse(t *testing.T) {
	for body, want := range map[string]string{
		"one\ntwo\n\nthree":           "one two\n\nthree",
		"- one\n  two\n- three":       "- one two\n- three",
		"code:\n    a\n    b\nafter":  "code:\n    a\n    b\nafter",
		"| a |\n| b |":                "| a |\n| b |",
		"型は\n内側、\nroute から\nnull\nまで": "型は内側、route から null まで",
	} {
		assert.Equal(t, want, kata.Section{Body: body}.Unwrapped())
	}
}
