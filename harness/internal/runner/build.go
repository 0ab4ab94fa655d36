// Package runner is the one way in which a program gets a verdict: it builds a
// step's specs, runs them on any tree, and reads the events of test2json.
package runner

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Runner holds compiled specs.
type Runner struct {
	checkout  kata.Checkout
	binaries  string
	test2json string
}

// Build compiles the specs of the given steps. The programs stay in the cache,
// where Go links them again only after a change to their source.
func Build(ctx context.Context, checkout kata.Checkout, steps ...kata.Exercise) (*Runner, error) {
	all, err := kata.CachePath("specs")
	if err != nil {
		return nil, err
	}
	r := &Runner{checkout: checkout, binaries: filepath.Join(all, fmt.Sprintf("%.8x", sha256.Sum256([]byte(checkout))))}
	if err := os.MkdirAll(r.binaries, 0o777); err != nil {
		return nil, message.CacheUnusable.Err(err.Error())
	}
	unlock, err := lockedfile.MutexAt(filepath.Join(r.binaries, "lock")).Lock()
	if err != nil {
		return nil, message.CacheUnusable.Err(err.Error())
	}
	defer unlock()
	prune(all, r.binaries)

	// Leaving out the debugging data halves the time that linking takes.
	args := []string{"test", "-c", "-vet=off", "-ldflags=-s -w", "-o", r.binaries + string(filepath.Separator)}
	for _, step := range steps {
		args = append(args, "./"+step.Dir())
	}
	if _, err := r.goCommand(ctx, args...); err != nil {
		return nil, err
	}
	r.test2json, err = r.goCommand(ctx, "tool", "-n", "test2json")
	return r, err
}

func (r *Runner) goCommand(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = string(r.checkout), &stderr
	stdout, err := cmd.Output()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", message.SpecsDoNotBuild.Err(strings.TrimSpace(stderr.String() + "\n" + err.Error()))
	}
	return strings.TrimSpace(string(stdout)), nil
}

// prune removes the specs of copies of the kata that have not been used for a
// week, since each takes 100 MB. It is tidying, so it may fail.
func prune(all, inUse string) {
	_ = os.Chtimes(inUse, time.Time{}, time.Now())
	entries, _ := os.ReadDir(all)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 7*24*time.Hour {
			os.RemoveAll(filepath.Join(all, entry.Name()))
		}
	}
}
