package harness_test

import (
	"bytes"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/katatest"
)

const burnsCPU = `output "a" { value = tostring(1e99999999) }`

// marked lists the command lines of the living processes that have mark in their environment.
func marked(mark string) []string {
	var found []string
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		if environment, _ := os.ReadFile(process + "/environ"); bytes.Contains(environment, []byte(mark)) {
			command, _ := os.ReadFile(process + "/cmdline")
			found = append(found, strings.ReplaceAll(string(command), "\x00", " "))
		}
	}
	return found
}

func TestARunawayIsStoppedAndEndsTheStep(t *testing.T) {
	t.Parallel()
	const severalSpecs = "Becomes|IsNo|Predict"
	for name, c := range map[string]struct{ module, only string }{
		// Each start of this one takes all the seconds that it may, so the others prove how few there are.
		"time":   {burnsCPU, "QuotedNumber"},
		"memory": {`output "a" { value = length([for i in range(1000) : format("%999999s", i)]) }`, severalSpecs},
		"output": {`output "a" { value = [for i in range(9) : format("%999999s", i)] }`, severalSpecs},
	} {
		t.Run(name, func(t *testing.T) {
			log, mark := filepath.Join(t.TempDir(), "log"), "MARK="+rand.Text()
			witness := katatest.FaultyEngine(t, `[ -f a.tf ] && [ "$1" != version ] && echo "$1" >>'`+log+`'`)
			options := katatest.Options{Env: []string{mark, "KATA_ENGINE=" + witness}, Parallel: 1, Only: c.only}
			result := katatest.Judge(t, first, starterWith(t, first, text{"a.tf": c.module}), options)

			assert.Contains(t, explainedOnce(t, result, verdict.Module), "an engine that was stopped")
			starts, err := os.ReadFile(log)
			require.NoError(t, err)
			assert.LessOrEqual(t, len(strings.Fields(string(starts))), 5, "a batch, validate, a case twice: %s", starts)
			assert.Empty(t, marked(mark))
		})
	}
}

func TestCtrlCLeavesNoProcess(t *testing.T) {
	t.Parallel()
	for name, command := range map[string][]string{
		"go test": {"go", "test", "-count=1", "-vet=off", "-ldflags=-s -w", "./" + first.Dir()},
		"kata":    {katatest.Command(t), "check", "1"},
	} {
		t.Run(name, func(t *testing.T) {
			mark, busy := "MARK="+rand.Text(), filepath.Join(t.TempDir(), "busy")
			// A wrapper that does not exec, around a child that would never reach the limit on CPU time.
			wrapper := katatest.FaultyEngine(t, `[ "$1" = apply ] && touch '`+busy+`' && sleep 600`)
			cmd := exec.Command(command[0], command[1:]...)
			cmd.Dir, cmd.SysProcAttr = string(katatest.Checkout(t)), &syscall.SysProcAttr{Setpgid: true}
			tree := katatest.Tree(t, first, katatest.Starter(t, first))
			cmd.Env = append(cmd.Environ(), mark, "KATA_ENGINE="+wrapper, "TMPDIR="+t.TempDir(), "KATA_TREE="+tree)
			require.NoError(t, cmd.Start())
			isBusy := func(t *assert.CollectT) { assert.FileExists(t, busy) }
			require.EventuallyWithT(t, isBusy, 3*time.Minute, 20*time.Millisecond)

			require.NoError(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
			require.Error(t, cmd.Wait())
			noneIsLeft := func(t *assert.CollectT) { assert.Empty(t, marked(mark)) }
			assert.EventuallyWithT(t, noneIsLeft, 10*time.Second, 50*time.Millisecond)
		})
	}
}
