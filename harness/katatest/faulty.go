package katatest

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// FaultyEngine gives the path of a shell script that runs fault, and then the
// real engine if it is still alive. It is for Unix only.
func FaultyEngine(t testing.TB, fault string) string {
	path := filepath.Join(t.TempDir(), "engine")
	script := "#!/bin/sh\n" + fault + "\nexec '" + DefaultEngine(t).Path + "' \"$@\"\n"
	// A child forked meanwhile would hold the file open, and make it "busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	require.NoError(t, os.WriteFile(path, []byte(script), 0o755))
	return path
}
