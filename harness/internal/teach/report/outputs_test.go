//go:build unix

package report

import (
	"io"
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAReportIsReplacedWholeAndStaysPrivate(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("grades.csv", []byte("old"), 0o600))
	reader, err := os.Open("grades.csv")
	require.NoError(t, err)
	defer reader.Close()

	require.NoError(t, checkWritable("grades.csv"))
	require.NoError(t, writeFile("grades.csv", []byte("new")))

	old, _ := io.ReadAll(reader)
	replaced, _ := os.ReadFile("grades.csv")
	assert.Equal(t, "old new", string(old)+" "+string(replaced))
	entries, _ := os.ReadDir(".")
	require.Len(t, entries, 1, "no draft is left")
	info, err := entries[0].Info()
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), info.Mode())
}

func TestALinkIsNeitherFollowedNorReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Symlink("elsewhere", "link"))
	assert.ErrorContains(t, writeFile("link", nil), "a link or a device")
	assert.NoFileExists(t, "elsewhere")
}
