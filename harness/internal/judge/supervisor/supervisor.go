// Package supervisor stands between this project and every engine it starts.
// Terratest has no hook on its child, so it is handed our own program as the
// engine, with [Variable] set. This package then takes that process over before
// main: it cleans the environment, starts the real engine under limits, and
// kills it when the caller is gone.
//
// It imports only a few standard packages, so that Go initialises it before
// Terratest.
package supervisor

import (
	"context"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Variable holds the real engine's path.
const Variable = "KATA_SUPERVISED_ENGINE"

// The limits of one run of the engine. An honest run takes about 0.1 s.
const (
	// CPUSeconds does not run out sooner on a busy machine, as a deadline does.
	CPUSeconds     = 4
	deadline       = 15 * time.Second
	maxOutputBytes = 1 << 20
)

const stoppedMark = "tfkata: the engine was stopped at a limit"

// Stopped reports whether a run's standard error shows that it reached a limit.
func Stopped(stderr string) bool {
	return slices.ContainsFunc([]string{stoppedMark, "out of memory", "cannot allocate memory"}, func(mark string) bool {
		return strings.Contains(stderr, mark)
	})
}

func init() {
	if engine := os.Getenv(Variable); engine != "" {
		os.Exit(supervise(engine, os.Args[1:]))
	}
}

func supervise(engine string, args []string) int {
	// A write to a dead caller must not end us before we have ended the engine.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	go cancelWhenOrphaned(os.Getppid(), cancel)

	cmd := exec.CommandContext(ctx, engine, args...)
	cmd.Env = environment()
	cmd.Stdout = &capped{to: os.Stdout, overflow: cancel}
	cmd.Stderr = &capped{to: os.Stderr, overflow: cancel}
	cmd.WaitDelay = time.Second
	if err := startConfined(cmd); err != nil {
		_, _ = io.WriteString(os.Stderr, err.Error()+"\n")
		return 127
	}
	_ = cmd.Wait() // the state says all that the error would
	state := cmd.ProcessState
	if ctx.Err() != nil || !state.Success() && state.UserTime()+state.SystemTime() > CPUSeconds*time.Second/2 {
		_, _ = io.WriteString(os.Stderr, "\n"+stoppedMark+"\n")
		return 124
	}
	return state.ExitCode()
}

func cancelWhenOrphaned(parent int, cancel func()) {
	for os.Getppid() == parent {
		time.Sleep(100 * time.Millisecond)
	}
	cancel()
}

// environment keeps the user's settings from changing a verdict or calling home.
func environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		prefix, _, _ := strings.Cut(strings.ToUpper(entry), "_")
		return slices.Contains([]string{"TF", "TOFU", "OTEL", "KATA"}, prefix)
	})
	return append(kept,
		"CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_CLI_CONFIG_FILE="+os.DevNull,
		// A run is too short for garbage collection or threads to pay off, and
		// each thread reserves address space that counts against the cap.
		"GOGC=off", "GOMEMLIMIT=256MiB", "GOMAXPROCS=1", "MALLOC_ARENA_MAX=1",
	)
}

// capped passes output on until there is too much for the caller to hold.
type capped struct {
	to       io.Writer
	written  int
	overflow func()
}

func (c *capped) Write(p []byte) (int, error) {
	if c.written += len(p); c.written > maxOutputBytes {
		c.overflow()
		return len(p), nil
	}
	return c.to.Write(p)
}
