package katatest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

var buildCommand = sync.OnceValues(func() (path []byte, err error) {
	// The first call may name a temporary file, the second names the cached program.
	for range 2 {
		cmd := exec.Command("go", "tool", "-n", "kata")
		cmd.Dir, cmd.Stderr = string(underTest), os.Stderr
		path, err = cmd.Output()
	}
	return path, err
})

// Command is the path of the program that `go tool kata` runs.
func Command(t testing.TB) string {
	path, err := buildCommand()
	require.NoError(t, err)
	return strings.TrimSpace(string(path))
}

// Scripts runs the testscript files in dir. There kata is on PATH, $KATA is the
// checkout, and these commands are added:
//
//	exits CODE PROGRAM ARG...  exec, with a check of the exit code
//	starters TREE [STEP...]    write pristine starters into TREE/steps
//	solve TREE [STEP...]       copy solutions over them; for scripts in solutions only
func Scripts(t *testing.T, dir string) {
	searchPath := "PATH=" + filepath.Dir(Command(t)) + string(filepath.ListSeparator) + os.Getenv("PATH")
	// writing makes a command of the form NAME TREE [STEP...].
	writing := func(filesOf func(testing.TB, Exercise) Files) func(*testscript.TestScript, bool, []string) {
		return func(ts *testscript.TestScript, _ bool, args []string) {
			for _, step := range Steps(t) {
				if len(args) == 1 || slices.Contains(args[1:], string(step)) {
					ts.Check(filesOf(t, step).Write(filepath.Join(ts.MkAbs(args[0]), step.Dir())))
				}
			}
		}
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			// Go needs the real environment to find its caches. The script's own settings come last, and win.
			env.Vars = slices.Concat(os.Environ(), env.Vars, []string{
				"HOME=" + os.Getenv("HOME"), "USERPROFILE=" + os.Getenv("USERPROFILE"),
				searchPath, "KATA=" + string(Checkout(t)), "KATA_ENGINE=" + DefaultEngine(t).Path,
			})
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "starters": writing(Starter), "solve": writing(Solved),
		},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
