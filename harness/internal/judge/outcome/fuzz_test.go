package outcome_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest/fuzzseed"
)

func FuzzParse(f *testing.F) {
	const inPlainText = "Error: A\n\n  on a.tf line 1:\n   1: b\n\nC.\n"
	result := applied + outputs
	streams := []string{planned + result, result + failed, failed, "chatter\n" + result}
	for _, seed := range fuzzseed.From(append(streams, inPlainText)...) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, stream string) {
		if placed, found := outcome.FromText(stream); found {
			require.NotEmpty(t, placed.File)
		}
		if result, err := outcome.Parse(stream); err == nil {
			require.NotEqual(t, len(result.Errors) > 0, result.Outputs != nil, "either outputs or errors")
		}
	})
}
