package outcome_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest/fuzzseed"
)

func FuzzParse(f *testing.F) {
	for _, seed := range fuzzseed.From(planned+applied+outputs, applied+outputs+failed, failed, "chatter\n"+applied+outputs, "Error: A\n\n  on a.tf line 1:\n   1: b\n\nC.\n") {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		if placed, found := outcome.FromText(stream); found {
			require.NotEmpty(t, placed.File)
		}
		if result, err := outcome.Parse(stream); err == nil {
			require.NotEqual(t, len(result.Errors) > 0, result.Outputs != nil, "an outcome is outputs or errors, never both or neither")
		}
	})
}
