//go:build unix

package engine_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/engine"
)

func TestAProblemOfTheCacheNamesItsSetting(t *testing.T) {
	t.Setenv("KATA_CACHE", t.TempDir())
	installed, err := engine.InstalledPath()
	require.NoError(t, err)
	require.NoError(t, os.MkdirAll(filepath.Dir(installed), 0o777))
	require.NoError(t, os.WriteFile(installed, []byte("\x7fELF"), 0o755))
	_, err = engine.At(t.Context(), installed, "")
	assert.ErrorContains(t, err, "KATA_CACHE")

	for _, name := range []string{"KATA_CACHE", "HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, "")
	}
	_, err = engine.InstalledPath()
	assert.ErrorContains(t, err, "KATA_CACHE")
}
