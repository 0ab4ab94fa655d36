//go:build unix

package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

// Like a version manager's shim, this works only where it finds a pin in its directory or above.
const needsAPin = `dir=$PWD
until grep -qs terraform "$dir/.tool-versions"; do
  [ "$dir" = / ] && echo 'No version is set' >&2 && exit 126
  dir=$(dirname "$dir")
done
echo "$TFENV_TERRAFORM_VERSION" >"$0.named"`

func TestTheCheckoutsPinHoldsInEveryScratchDirectory(t *testing.T) {
	shim, projects := katatest.FaultyEngine(t, needsAPin), t.TempDir()
	t.Setenv("KATA_ENGINE", shim)
	checkout := kata.Checkout(filepath.Join(projects, "tfkata"))
	require.NoError(t, kata.Files{"tfkata/.tool-versions": []byte("golang 1.26\n")}.Write(projects))
	_, err := engine.Find(t.Context(), checkout)
	require.ErrorContains(t, err, "No version is set")

	require.NoError(t, kata.Files{".tool-versions": []byte("terraform 1.11.4\n")}.Write(projects))
	found, err := engine.Find(t.Context(), checkout)
	require.NoError(t, err)
	_, err = found.Trial(t.Context())
	require.NoError(t, err)
	named, err := os.ReadFile(shim + ".named")
	require.NoError(t, err)
	assert.Equal(t, found.Version+"\n", string(named))
}
