package pristine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"tfkata/harness/internal/teach/pristine"
	"tfkata/harness/katatest"
)

// The archive holds the released files themselves, so a wrong or missing digest fails this test.
func TestEveryReleasedStarterStaysKnown(t *testing.T) {
	known, err := pristine.Starters(katatest.Checkout(t), katatest.Shipped(t))
	require.NoError(t, err)
	released, err := txtar.ParseFile("testdata/released.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, released.Files)
	for _, file := range released.Files {
		_, name, _ := strings.Cut(file.Name, "/")
		assert.True(t, known.Has(name, file.Data), "%s is not in %s", file.Name, pristine.EarlierFile)
		assert.False(t, known.Has(name, append([]byte("# edited\n"), file.Data...)), file.Name)
	}
}
