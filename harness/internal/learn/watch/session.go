package watch

import (
	"context"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/runner"
)

// Display shows a session to the learner.
type Display interface {
	Verdict(result runner.Result, hintLevel int) error
	AllSolved()
}

// Session is one run of the watch command.
type Session struct {
	Checkout kata.Checkout
	Tree     string
	Course   *learn.Course
	Display  Display
	// Keys is nil once standard input has ended.
	Keys <-chan rune
	// Interactive makes a quit key act even during a check.
	Interactive bool
	quit        context.CancelFunc
}

// Run watches first, or the first unsolved step, until all are solved or the learner quits.
func (s *Session) Run(ctx context.Context, first kata.Exercise) error {
	ctx, s.quit = context.WithCancel(ctx)
	defer s.quit()
	if s.Interactive {
		s.Keys = quitAtOnce(s.Keys, s.quit)
	}
	err := s.run(ctx, first)
	if ctx.Err() != nil {
		return nil // quitting is how a watch ends
	}
	return err
}

// In a raw terminal Ctrl-C and Ctrl-D are keys like any other.
const quitKeys = "qQｑ\x03\x04"

// quitAtOnce acts on a quit key even while a check keeps the other keys waiting.
func quitAtOnce(keys <-chan rune, quit func()) <-chan rune {
	others := make(chan rune, 1)
	go func() {
		defer close(others)
		for key := range keys {
			if strings.ContainsRune(quitKeys, key) {
				quit()
			}
			select {
			case others <- key:
			default:
			}
		}
	}()
	return others
}

func (s *Session) run(ctx context.Context, first kata.Exercise) error {
	for step, solved := first, kata.Exercise(""); ; step, solved = "", step {
		if step == "" {
			next, err := s.Course.NextUnsolved(ctx, solved)
			if err != nil {
				return err
			}
			if next == nil {
				s.Display.AllSolved()
				return nil
			}
			step = next.Step
		}
		if err := s.follow(ctx, step); err != nil {
			return err
		}
	}
}

// follow shows the verdicts on one step, until it is solved and the learner goes on.
func (s *Session) follow(ctx context.Context, step kata.Exercise) error {
	watching, stop := context.WithCancel(ctx)
	verdicts := Watcher{Kata: s.Checkout, Tree: s.Tree, Step: step, Check: s.Course.Check}.Run(watching)
	defer func() {
		stop()
		for range verdicts { //nolint:revive // waits for the last check to clean up
		}
	}()
	var result runner.Result
	var keys <-chan rune // nil until there is a verdict for a key to act on
	hintLevel := 0
	// With no one at the keys, a solved step leads straight to the next.
	for s.Keys != nil || !result.Passed() {
		var err error
		select {
		case verdict, open := <-verdicts:
			if !open {
				return ctx.Err()
			}
			if result, err, keys = verdict.Result, verdict.Err, s.Keys; err == nil {
				err = s.Display.Verdict(result, 0) // a long hint would push the new verdict off the screen
			}
		case key, open := <-keys:
			switch {
			case !open:
				s.Keys, keys = nil, nil
			case strings.ContainsRune(quitKeys, key):
				s.quit()
				return ctx.Err()
			case result.Passed():
				return nil
			case strings.ContainsRune("hHｈ", key):
				hintLevel = hintLevel%kata.HintLevels + 1
				err = s.Display.Verdict(result, hintLevel)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
