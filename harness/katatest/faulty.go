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
	if DefaultEngine(t).HadToProveItself {
		// So will each new script, and that must neither meet the fault nor use it up.
		fault = "if [ \"${PWD##*/}\" != proof ]; then :\n" + fault + "\nfi"
	}
	return wrapper(t, fault+"\nexec \"$engine\" \"$@\"")
}

// FutureEngine gives the path of a shell script that claims to be Terraform 1.99.0, and runs the real
// engine's output through a sed script. It logs each command's name to its own path with ".log" added.
func FutureEngine(t testing.TB, sed string) string {
	return wrapper(t, `echo "$1" >>"$0.log"
[ "$*" = version ] && echo 'Terraform v1.99.0' && exit
[ "$*" = "version -json" ] && echo '{"terraform_version": "1.99.0"}' && exit
"$engine" "$@" >"$0.$$"; code=$?
sed -E '`+sed+`' "$0.$$"; exit $code`)
}

func wrapper(t testing.TB, script string) string {
	path := filepath.Join(t.TempDir(), "engine")
	script = "#!/bin/sh\nengine='" + DefaultEngine(t).Path + "'\n" + script + "\n"
	// A child forked meanwhile would hold the file open, and make it "busy".
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	require.NoError(t, os.WriteFile(path, []byte(script), 0o755))
	return path
}
