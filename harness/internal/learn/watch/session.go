package watch

import (
	"context"
	"slices"
	"strings"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/runner"
)

// course is a [learn.Course], or its stand-in in a test.
type course interface {
	Compile(context.Context, ...kata.Exercise) error
	CheckLive(context.Context, kata.Exercise, func(runner.Spec)) (runner.Result, error)
	Outlook(context.Context) (learn.Outlook, error)
}

// display shows a session to the learner. Each call replaces what was shown before.
type display interface {
	// showEarly has the first failure, while the other specs still run.
	showEarly(kata.Exercise, runner.Spec)
	showUnsolved(runner.Result, hintPosition)
	showSolved(runner.Result)
	// showOutlook follows the last step. It is the last view if there is no next exercise.
	showOutlook(learn.Outlook)
}

// hintPosition is the part of a hint that the learner has asked for. The level 0 is
// no hint. The page counts the requests for more, and may exceed the last page.
type hintPosition struct{ level, page int }

// session is the state machine of one run.
type session struct {
	*learn.Learner
	course  course
	display display
	// keys delivers what the learner types. Once it is closed, a solved exercise leads on by itself.
	keys <-chan rune
	quit context.CancelFunc
}

func (s *session) run(ctx context.Context) error {
	ctx, s.quit = context.WithCancel(ctx)
	defer s.quit()
	if s.Out.Terminal { // elsewhere each key waits for its turn
		s.keys = quitAtOnce(s.keys, s.quit)
	}
	err := s.lead(ctx, s.Named)
	if ctx.Err() != nil {
		return nil //nolint:nilerr // quitting is no failure
	}
	return err
}

func (s *session) lead(ctx context.Context, first kata.Exercise) error {
	if !first.IsStep() {
		if err := s.workThrough(ctx, s.Of(first.Track()), first); err != nil {
			return err
		}
	}
	// The steps are all compiled now, so that going on to the next never waits for the linker.
	if err := s.course.Compile(ctx, s.Of(kata.Steps)...); err != nil {
		return err
	}
	if err := s.workThrough(ctx, s.Of(kata.Steps), first); err != nil {
		return err
	}
	for {
		outlook, err := s.course.Outlook(ctx)
		if err != nil {
			return err
		}
		s.display.showOutlook(outlook)
		// With no one at the keys, a watch ends once the steps are solved.
		goesOn := outlook.Next != nil && s.awaitKey(ctx)
		if !goesOn {
			return nil
		}
		if err := s.workThrough(ctx, s.Of(outlook.Track), outlook.Next.Exercise); err != nil {
			return err
		}
	}
}

// workThrough goes round the exercises, from first if that is among them, until it has
// found them all solved. Apart from first, it passes over those that are solved already.
func (s *session) workThrough(ctx context.Context, exercises []kata.Exercise, first kata.Exercise) error {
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
func (s *session) follow(ctx context.Context, exercise kata.Exercise, evenIfSolved bool) (shown bool, err error) {
	polling, stop := context.WithCancel(ctx)
	updates := poller{s.Checkout, s.Tree, exercise, s.course.CheckLive}.run(polling)
	defer func() {
		stop()
		for range updates { //nolint:revive // waits for the last check to clean up
		}
	}()
	var result runner.Result
	var keys <-chan rune // nil while there is no whole verdict for a key to act on
	var hint hintPosition
	lastLevel := 0
	for s.keys != nil || !result.Passed() {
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
			shown, result = true, update.result
			hint, keys = hintPosition{}, s.keys
			switch {
			case update.firstFailure != nil:
				keys = nil
				s.display.showEarly(exercise, *update.firstFailure)
			case result.Passed():
				s.display.showSolved(result)
			default:
				s.display.showUnsolved(result, hint)
			}
		case key, open := <-keys:
			switch {
			case !open:
				s.keys, keys = nil, nil
			case isQuit(key):
				s.quit()
				return shown, ctx.Err()
			case result.Passed():
				return shown, nil
			case isHint(key):
				lastLevel = lastLevel%kata.HintLevels + 1
				hint = hintPosition{level: lastLevel}
				s.display.showUnsolved(result, hint)
			case isMore(key) && hint.level > 0 && s.Out.Terminal:
				hint.page++
				s.display.showUnsolved(result, hint)
			}
		}
	}
	return shown, nil
}

// A Japanese input method sends full-width keys. In a raw terminal, Ctrl-C and
// Ctrl-D arrive as the characters 3 and 4, and Enter as "\r".
func isQuit(key rune) bool { return strings.ContainsRune("qQｑ\x03\x04", key) }
func isHint(key rune) bool { return strings.ContainsRune("hHｈ", key) }
func isMore(key rune) bool { return strings.ContainsRune(" \u3000\r", key) }

// quitAtOnce passes keys on, but acts on a quit key even while a check keeps the others waiting.
func quitAtOnce(keys <-chan rune, quit func()) <-chan rune {
	const typeAhead = 16
	others := make(chan rune, typeAhead)
	go func() {
		defer close(others)
		for key := range keys {
			if isQuit(key) {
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

// awaitKey reports whether the learner chose to go on. The end of the input is a no.
func (s *session) awaitKey(ctx context.Context) bool {
	if s.keys == nil {
		return false
	}
	select {
	case key, open := <-s.keys:
		return open && !isQuit(key)
	case <-ctx.Done():
		return false
	}
}
