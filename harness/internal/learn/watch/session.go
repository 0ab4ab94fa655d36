// Package watch is the state machine of `kata watch`. It checks an exercise again
// on every save, acts on the learner's keys, and leads from one exercise to the next.
package watch

import (
	"context"
	"slices"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/runner"
)

// Course judges the exercises. It is a [learn.Course].
type Course interface {
	Compile(context.Context, ...kata.Exercise) error
	CheckLive(context.Context, kata.Exercise, func(runner.Spec)) (runner.Result, error)
	Outlook(context.Context) (learn.Outlook, error)
}

// Display shows a session to the learner. Each call replaces what was shown before.
type Display interface {
	// FirstFailure comes while the other specs still run.
	FirstFailure(kata.Exercise, runner.Spec)
	Unsolved(runner.Result, HintPosition) error
	Solved(runner.Result) error
	// StepsSolved waits for a key if there is a next incident, and else is the last view.
	StepsSolved(learn.Outlook)
}

// HintPosition is the part of a hint that the learner has asked for.
type HintPosition struct {
	// Level is 0 for no hint.
	Level int
	// Page counts the requests for more of a long hint. It may exceed the last page.
	Page int
}

// Session is one run of the watch command.
type Session struct {
	Checkout         kata.Checkout
	Tree             string
	Steps, Incidents []kata.Exercise
	Course           Course
	Display          Display
	// Keys delivers what the learner types. Once it is closed, a solved exercise leads on by itself.
	Keys <-chan rune
	// Interactive makes a quit key act even during a check. Otherwise each key waits for its turn.
	Interactive bool

	quit context.CancelFunc
}

// Run begins with first, or after "" with the first unsolved step. It returns when
// nothing is left to solve, the learner quits or ctx ends. An error is one of the set-up.
func (s *Session) Run(ctx context.Context, first kata.Exercise) error {
	ctx, s.quit = context.WithCancel(ctx)
	defer s.quit()
	if s.Interactive {
		s.Keys = quitAtOnce(s.Keys, s.quit)
	}
	if err := s.lead(ctx, first); ctx.Err() == nil {
		return err
	}
	return nil
}

func (s *Session) lead(ctx context.Context, first kata.Exercise) error {
	if first.IsIncident() {
		if err := s.workThrough(ctx, s.Incidents, first); err != nil {
			return err
		}
	}
	// The steps are all compiled now, so that going on to the next never waits for the linker.
	if err := s.Course.Compile(ctx, s.Steps...); err != nil {
		return err
	}
	if err := s.workThrough(ctx, s.Steps, first); err != nil {
		return err
	}
	for {
		outlook, err := s.Course.Outlook(ctx)
		if err != nil {
			return err
		}
		s.Display.StepsSolved(outlook)
		// With no one at the keys, a watch ends once the steps are solved.
		if outlook.Next == nil || !s.awaitKey(ctx) {
			return nil
		}
		if err := s.workThrough(ctx, s.Incidents, outlook.Next.Step); err != nil {
			return err
		}
	}
}

// workThrough goes round the exercises, from first if that is among them, until it has
// found them all solved. Apart from first, it passes over those that are solved already.
func (s *Session) workThrough(ctx context.Context, exercises []kata.Exercise, first kata.Exercise) error {
	at := max(0, slices.Index(exercises, first))
	for solvedInARow := 0; solvedInARow < len(exercises); solvedInARow++ {
		shown, err := s.follow(ctx, exercises[at], exercises[at] == first)
		if err != nil {
			return err
		}
		if shown {
			solvedInARow = 0
		}
		at, first = (at+1)%len(exercises), ""
	}
	return nil
}

// follow shows the verdicts on one exercise, until it is solved and the learner goes on.
// An exercise that is solved from the start is shown only with evenIfSolved.
func (s *Session) follow(ctx context.Context, exercise kata.Exercise, evenIfSolved bool) (shown bool, err error) {
	polling, stop := context.WithCancel(ctx)
	updates := poller{s.Checkout, s.Tree, exercise, s.Course.CheckLive}.run(polling)
	defer func() {
		stop()
		for range updates { //nolint:revive // waits for the last check to clean up
		}
	}()
	var result runner.Result
	var keys <-chan rune // nil while there is no whole verdict for a key to act on
	var hint HintPosition
	lastLevel := 0
	for err == nil && (s.Keys != nil || !result.Passed()) {
		select {
		case update, open := <-updates:
			switch {
			case !open:
				return shown, ctx.Err()
			case update.err != nil:
				return shown, update.err
			case update.result.Passed() && !shown && !evenIfSolved:
				return false, nil
			}
			shown, result, hint, keys = true, update.result, HintPosition{}, s.Keys
			switch {
			case update.firstFailure != nil:
				keys = nil
				s.Display.FirstFailure(exercise, *update.firstFailure)
			case result.Passed():
				err = s.Display.Solved(result)
			default:
				err = s.Display.Unsolved(result, hint)
			}
		case key, open := <-keys:
			switch {
			case !open:
				s.Keys, keys = nil, nil
			case isQuit(key):
				s.quit()
				return shown, ctx.Err()
			case result.Passed():
				return shown, nil
			case isHint(key):
				lastLevel = lastLevel%kata.HintLevels + 1
				hint = HintPosition{Level: lastLevel}
				err = s.Display.Unsolved(result, hint)
			case isMore(key) && hint.Level > 0 && s.Interactive:
				hint.Page++
				err = s.Display.Unsolved(result, hint)
			}
		}
	}
	return shown, err
}
