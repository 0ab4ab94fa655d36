// Package supervisor stands between this project and every engine it starts.
// Terratest has no hook on its child, so it is handed our own program as the
// engine, with [EngineVariable] set. This package then takes that process over
// before main: it cleans the environment, starts the real engine under limits,
// repeats a run that ended badly, and kills the engine when the caller is gone.
//
// It imports only a few standard packages, so that Go initialises it before
// Terratest.
package supervisor

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// EngineVariable holds the real engine's path.
const EngineVariable = "KATA_SUPERVISED_ENGINE"

// The limits of one run of the engine. An honest case takes about 0.1 s, and an
// honest batch of cases less than 1 s.
const (
	// CPUSeconds does not run out sooner on a busy machine, as Deadline does.
	CPUSeconds     = 4
	Deadline       = 15 * time.Second
	maxOutputBytes = 1 << 20
)

func init() {
	if engine := os.Getenv(EngineVariable); engine != "" {
		os.Exit(supervise(engine, os.Args[1:]))
	}
}

func supervise(engine string, args []string) int {
	// A write to a dead caller must not end us before we have ended the engine.
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		awaitParentsEnd()
		cancel()
	}()

	var last *run
	Repeat(func() Ending {
		last = runOnce(ctx, engine, args)
		if ctx.Err() != nil || !last.endedBadly(args) {
			return Final
		}
		return EndingOf(last.stderr.String())
	})
	// The caller has nowhere else to learn of a failed write.
	_, _ = last.stdout.WriteTo(os.Stdout)
	_, _ = last.stderr.WriteTo(os.Stderr)
	return last.exitCode
}

// run is what one start of the engine left.
type run struct {
	stdout, stderr bytes.Buffer
	exitCode       int
}

func runOnce(ctx context.Context, engine string, args []string) *run {
	ctx, cancel := context.WithTimeout(ctx, Deadline)
	defer cancel()
	result := &run{}
	cmd := exec.CommandContext(ctx, engine, args...)
	cmd.Env = environment()
	if slices.Contains(args, "test") {
		// A batch makes enough garbage that collecting it is cheaper than touching fresh memory.
		// A module that needs more only slows its batch, and is then judged case by case.
		cmd.Env = append(cmd.Env, "GOMEMLIMIT=64MiB")
	}
	cmd.Stdout = &cappedWriter{to: &result.stdout, overflow: cancel}
	cmd.Stderr = &cappedWriter{to: &result.stderr, overflow: cancel}
	cmd.WaitDelay = time.Second
	if err := startConfined(cmd); err != nil {
		return result.failed(127, err.Error())
	}
	_ = cmd.Wait() // the state says all that the error would
	state := cmd.ProcessState
	// The system kills at the limit on processor time without saying why, and counts that time only roughly.
	wasKilled := state.ExitCode() != 0 && state.ExitCode() != 1
	usedUpCPU := wasKilled && state.UserTime()+state.SystemTime() > CPUSeconds*time.Second*3/4
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return result.failed(124, timedOutMark)
	case ctx.Err() != nil, usedUpCPU:
		return result.failed(124, overLimitMark)
	}
	result.exitCode = state.ExitCode()
	return result
}

func (r *run) failed(exitCode int, reason string) *run {
	r.exitCode = exitCode
	r.stderr.WriteString("\n" + reason + "\n")
	return r
}

// Withheld is the value of a TF_VAR_ variable that must not reach the engine.
// Terratest can add to the environment but not remove from it, so callers
// overwrite the user's own variables with this.
const Withheld = "tfkata: withheld"

// environment keeps the user's settings from changing a verdict or calling home.
func environment() []string {
	kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "TF_VAR_") {
			return value == Withheld
		}
		prefix, _, _ := strings.Cut(strings.ToUpper(name), "_")
		return slices.Contains([]string{"TF", "TOFU", "OTEL", "KATA"}, prefix)
	})
	return append(kept,
		"CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_CLI_CONFIG_FILE="+os.DevNull,
		// A run is too short for garbage collection or threads to pay off, and
		// each thread reserves address space that counts against the cap.
		"GOGC=off", "GOMEMLIMIT=256MiB", "GOMAXPROCS=1", "MALLOC_ARENA_MAX=1",
	)
}

// cappedWriter collects output until there is too much for the caller to hold.
type cappedWriter struct {
	to       *bytes.Buffer
	overflow func()
}

func (c *cappedWriter) Write(p []byte) (int, error) {
	if c.to.Len()+len(p) > maxOutputBytes {
		c.overflow()
		return len(p), nil
	}
	return c.to.Write(p)
}
