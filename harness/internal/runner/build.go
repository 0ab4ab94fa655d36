// Package runner is the one way in which a program gets a verdict: it builds an
// exercise's specs, runs them on any tree, and reads the events of test2json.
package runner

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Runner holds compiled specs.
type Runner struct {
	checkout kata.Checkout
	// binaries is the directory in the cache that holds this checkout's test programs.
	binaries  string
	test2json string
}

func binariesOf(checkout kata.Checkout) (string, error) {
	return kata.CachePath("specs", fmt.Sprintf("%.8x", sha256.Sum256([]byte(checkout))))
}

// IsFirstBuild reports whether no specs of this checkout have been compiled yet.
func IsFirstBuild(checkout kata.Checkout) bool {
	binaries, _ := binariesOf(checkout) // Build reports a cache that cannot be used
	programs, _ := fs.Glob(os.DirFS(binaries), "*/*.test*")
	return len(programs) == 0
}

// Build compiles the specs of the given exercises. The programs stay in the
// cache, where Go links them again only after a change to their source.
func Build(ctx context.Context, checkout kata.Checkout, exercises ...kata.Exercise) (*Runner, error) {
	binaries, err := binariesOf(checkout)
	if err != nil {
		return nil, err
	}
	r := &Runner{checkout: checkout, binaries: binaries}
	_ = os.MkdirAll(r.binaries, 0o777) // if this fails, so does the lock
	unlock, err := lockedfile.MutexAt(filepath.Join(r.binaries, "lock")).Lock()
	if err != nil {
		return nil, message.CacheUnusable.Err(err.Error())
	}
	defer unlock()
	prune(filepath.Dir(r.binaries), r.binaries)

	// Each track has a directory of its own, since two tracks may have an exercise of the same name.
	for _, track := range kata.TracksOf(exercises) {
		dir := filepath.Join(r.binaries, string(track)) + string(filepath.Separator)
		// Leaving out the debugging data halves the time that linking takes.
		args := []string{"test", "-c", "-vet=off", "-ldflags=-s -w", "-o", dir}
		for _, exercise := range track.Among(exercises) {
			args = append(args, "./"+exercise.Dir())
		}
		if _, err := r.goCommand(ctx, args...); err != nil {
			return nil, err
		}
	}
	r.test2json, err = r.goCommand(ctx, "tool", "-n", "test2json")
	return r, err
}

// Program is the path of an exercise's compiled specs.
func (r *Runner) Program(exercise kata.Exercise) string {
	name := filepath.Join(r.binaries, string(exercise.Track()), exercise.Name()+".test")
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return name
}

// isBuilt is false once a cache has lost a program that the exercise needs.
func (r *Runner) isBuilt(exercise kata.Exercise) bool {
	_, specsErr := os.Stat(r.Program(exercise))
	_, converterErr := os.Stat(r.test2json)
	return specsErr == nil && converterErr == nil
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
