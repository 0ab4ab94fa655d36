//go:build unix

package kata

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

func TestNoLinkIsFollowed(t *testing.T) {
	elsewhere := treeWith(t, "main.tf", "child/main.tf")
	for _, link := range []string{"steps", "steps/s", "steps/s/child", "steps/s/main.tf"} {
		tree := t.TempDir()
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(tree, link)), 0o777))
		require.NoError(t, os.Symlink(filepath.Join(elsewhere, link), filepath.Join(tree, link)))
		work := ReadSnapshot(tree, "steps/s")
		assert.Empty(t, work.Files, link)
		require.Len(t, work.Refused, 1, link)
		assert.Equal(t, message.SymbolicLink.String(), work.Refused[0].Reason, link)
	}
}

func TestAPathMustFitUnderAScratchFolder(t *testing.T) {
	tree := treeWith(t, strings.Repeat("folder/", 80)+"a.tf")
	assert.Equal(t,
		[]safehcl.Problem{{File: ".", Reason: message.PathTooLong.With("512")}},
		ReadSnapshot(tree, "steps/s").Refused,
	)
}

func TestAPipeIsNotOpened(t *testing.T) {
	tree := treeWith(t, "a.tf")
	require.NoError(t, syscall.Mkfifo(filepath.Join(tree, "steps/s/b.tf"), 0o600))
	assert.Equal(t,
		[]safehcl.Problem{{File: "b.tf", Line: 1, Reason: message.NotRegularFile.String()}},
		ReadSnapshot(tree, "steps/s").Refused,
	)
}
