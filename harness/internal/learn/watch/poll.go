package watch

import (
	"context"
	"time"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
)

const pollInterval = 100 * time.Millisecond

// An editor that saves by rename or by truncation leaves a gap. After this many
// polls, a file that is still gone or empty is taken to be so on purpose.
const gracePolls = 5

// update is news of a check: either its first failure, or its end.
type update struct {
	firstFailure *runner.Spec
	result       runner.Result
	err          error
}

// poller checks one exercise on every save. It compares the files' contents, because
// file events get lost under WSL and with editors that save by rename.
type poller struct {
	checkout kata.Checkout
	tree     string
	exercise kata.Exercise
	check    func(context.Context, kata.Exercise, func(runner.Spec)) (runner.Result, error)
}

// run checks the exercise now and after every change, until ctx ends. A save during
// a check cancels that check, so every update is about the files as they are.
// The channel is closed once the last check has ended.
func (p poller) run(ctx context.Context) <-chan update {
	updates := make(chan update)
	go func() {
		defer close(updates)
		for seen := p.read(); ctx.Err() == nil; {
			seen = p.checkUntilChanged(ctx, seen, updates)
		}
	}()
	return updates
}

// checkUntilChanged runs one check beside the polling, and gives the contents that end it. If the check
// itself finds the files changed, even by a save that is undone before the next poll, another must follow.
func (p poller) checkUntilChanged(ctx context.Context, seen contents, updates chan<- update) contents {
	checking, cancel := context.WithCancel(ctx)
	sendIfCurrent := func(news update) bool {
		if checking.Err() != nil || p.read().digest != seen.digest {
			return false
		}
		select {
		case updates <- news:
		case <-checking.Done():
		}
		return true
	}
	outdated, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		early := func(spec runner.Spec) { sendIfCurrent(update{firstFailure: &spec}) }
		result, err := p.check(checking, p.exercise, early)
		wasCurrent := sendIfCurrent(update{result: result, err: err})
		if !wasCurrent {
			close(outdated)
		}
	}()
	next := p.awaitChange(ctx, seen, outdated)
	cancel()
	<-done
	return next
}

// awaitChange gives the next settled contents. Once outdated is closed, they may be the same as before.
func (p poller) awaitChange(ctx context.Context, seen contents, outdated <-chan struct{}) contents {
	changed := false
	for gaps := 0; ; {
		select {
		case <-ctx.Done():
			return seen
		case <-outdated:
			changed, outdated = true, nil
		case <-time.After(pollInterval):
		}
		now := p.read()
		if now.lacksFileOf(seen) && gaps < gracePolls {
			gaps++
			continue
		}
		if changed || now.digest != seen.digest {
			return now
		}
		gaps = 0
	}
}

// contents is what a verdict depends on. The digest also covers the shared modules.
type contents struct {
	digest string
	files  kata.Files
}

func (p poller) read() contents {
	own := kata.ReadSnapshot(p.tree, p.exercise.Dir())
	shared := kata.ReadSnapshot(string(p.checkout), "modules")
	return contents{own.Digest() + shared.Digest(), own.Files}
}

func (c contents) lacksFileOf(before contents) bool {
	for name, content := range before.files {
		if len(content) > 0 && len(c.files[name]) == 0 {
			return true
		}
	}
	return false
}
