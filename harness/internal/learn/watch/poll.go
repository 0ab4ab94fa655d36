// Package watch checks a step again on every save. It polls the files'
// contents, because file events get lost under WSL and with editors that save by rename.
package watch

import (
	"context"
	"time"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
)

// Interval is the time between two looks at the files.
const Interval = 100 * time.Millisecond

// An editor that saves by rename or by truncation leaves a gap. After this many
// looks, a file that is still gone or empty is taken to be so on purpose.
const graceLooks = 5

// Verdict is the result of one check.
type Verdict struct {
	Result runner.Result
	Err    error
}

// Watcher watches one step.
type Watcher struct {
	Kata  kata.Checkout
	Tree  string
	Step  kata.Exercise
	Check func(context.Context, kata.Exercise) (runner.Result, error)
}

// Run checks the step now and after every change, until ctx ends. A save during
// a check cancels that check, so every verdict is about the files as they are.
// The channel is closed once the last check has ended.
func (w Watcher) Run(ctx context.Context) <-chan Verdict {
	verdicts := make(chan Verdict)
	go func() {
		defer close(verdicts)
		for seen := w.look(); ctx.Err() == nil; {
			seen = w.checkUntilChanged(ctx, seen, verdicts)
		}
	}()
	return verdicts
}

func (w Watcher) checkUntilChanged(ctx context.Context, seen state, verdicts chan<- Verdict) state {
	checking, cancel := context.WithCancel(ctx)
	outdated, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		result, err := w.Check(checking, w.Step)
		if checking.Err() != nil || w.look().digest != seen.digest {
			close(outdated)
			return
		}
		select {
		case verdicts <- Verdict{result, err}:
		case <-checking.Done():
		}
	}()
	next := w.awaitChange(ctx, seen, outdated)
	cancel()
	<-done
	return next
}

// awaitChange gives the next settled state. Once outdated is closed, that may be the same state again.
func (w Watcher) awaitChange(ctx context.Context, seen state, outdated <-chan struct{}) state {
	changed := false
	for gaps := 0; ; {
		select {
		case <-ctx.Done():
			return seen
		case <-outdated:
			changed, outdated = true, nil
		case <-time.After(Interval):
		}
		now := w.look()
		if now.hasLost(seen) && gaps < graceLooks {
			gaps++
		} else if gaps = 0; changed || now.digest != seen.digest {
			return now
		}
	}
}

type state struct {
	digest string
	files  kata.Files
}

func (w Watcher) look() state {
	work := kata.ReadSnapshot(w.Tree, w.Step.Dir())
	return state{work.Digest() + kata.ReadSnapshot(string(w.Kata), "modules").Digest(), work.Files}
}

func (s state) hasLost(before state) bool {
	for name, content := range before.files {
		if len(content) > 0 && len(s.files[name]) == 0 {
			return true
		}
	}
	return false
}
