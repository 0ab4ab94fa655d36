package explain

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/message"
)

func TestWorkWithoutEndIsGivenUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stuck := make(chan error)
		defer close(stuck)
		report, err := start(t.Context(), tree{}, func(*run) error { return <-stuck })
		assert.Nil(t, report)
		assert.EqualError(t, err, message.ExplainTooSlow.With("20"))
	})
}

func TestAPanicBecomesAnErrorWithoutItsText(t *testing.T) {
	_, err := start(t.Context(), tree{}, func(*run) error { panic("a sensitive value") })
	require.EqualError(t, err, message.ExplainLibraryFailed.String())
}
