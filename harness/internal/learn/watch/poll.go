package watch

import (
	"context"
	"sync"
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

// checkUntilChanged runs one check beside the polling, and gives the next settled contents. If the check
// itself finds the files changed, even by a save that is undone before the next poll, another must follow.
func (p poller) checkUntilChanged(ctx context.Context, seen contents, updates chan<- update) contents {
	var check sync.WaitGroup
	defer check.Wait()
	checking, cancel := context.WithCancel(ctx)
	defer cancel()
	send := func(news update) {
		if checking.Err() != nil || p.read().digest != seen.digest {
			cancel()
			return
		}
		select {
		case updates <- news:
		case <-checking.Done():
		}
	}
	check.Go(func() {
		result, err := p.check(checking, p.exercise, func(spec runner.Spec) { send(update{firstFailure: &spec}) })
		send(update{result: result, err: err})
	})
	for gaps := 0; ; {
		select {
		case <-ctx.Done():
			return seen
		case <-time.After(pollInterval):
		}
		now := p.read()
		switch {
		case now.lacksFileOf(seen) && gaps < gracePolls:
			gaps++
		case now.digest != seen.digest, checking.Err() != nil:
			return now
		default:
			gaps = 0
		}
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
