// Package watch is `kata watch`. A session checks an exercise again on every save, acts on the
// learner's keys, and leads from one exercise to the next. A screen fits each view to the terminal.
package watch

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// Run begins with the named exercise, or else with the first unsolved step. It returns when
// nothing is left to solve, the learner quits or ctx ends. An error is one of the set-up.
func Run(ctx context.Context, l *learn.Learner) error {
	defer l.Progress.Clear()
	keys, restore := console.Keys(l.Out.Terminal)
	defer restore()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	display := &screen{Learner: l}
	go l.Out.OnResize(ctx, display.redraw)
	return (&session{Learner: l, course: l.Course, display: display, keys: keys}).run(ctx)
}

// screen is the [display]. On a terminal each view replaces the one before it.
// Elsewhere the views follow each other as plain lines.
type screen struct {
	*learn.Learner
	mutex   sync.Mutex
	current view
}

func (s *screen) showEarly(exercise kata.Exercise, spec runner.Spec) {
	v := view{title: s.title(exercise), failure: s.Out.Failure(spec.Name, spec.Message), incomplete: true}
	if s.Out.Terminal {
		v.score = s.Out.Paint(console.Faint, message.StillChecking.String())
	}
	s.show(v)
}

func (s *screen) showUnsolved(result runner.Result, at hintPosition) {
	v := s.verdictView(result, message.WatchKeys.String())
	v.failure, v.otherFailures, v.signposts = s.FirstFailure(result), s.OtherFailures(result), s.Reading(result.Exercise)
	if at.level > 0 {
		hint := s.ReadHint(result.Exercise, at.level)
		v.hint, v.hintPage = kata.Section{Title: hint.Title, Body: s.Body(hint)}, at.page
	}
	s.show(v)
}

func (s *screen) showSolved(result runner.Result) {
	exercise := result.Exercise
	v := s.verdictView(result, keysToGoOn(exercise.Track()))
	if s.EndsItsTrack(exercise) {
		v.keys = message.WatchKeysLast.String()
	}
	v.prose, v.signposts = s.Praise(exercise), s.FollowUp(exercise)
	if exercise.IsStep() {
		for _, summary := range s.Checkout.LessonSummary(exercise) {
			v.prose += s.Passage(summary)
		}
	}
	s.show(v)
}

func (s *screen) showOutlook(outlook learn.Outlook) {
	v := view{prose: s.StepsSolved(outlook)}
	if outlook.Next != nil {
		v.signposts, v.keys = s.WayInto(outlook.Next.Exercise), keysToGoOn(outlook.Track)
	}
	s.show(v)
}

func keysToGoOn(track kata.Track) string {
	return message.WatchKeysNext.With(track.Guide().Noun.String())
}

func (s *screen) verdictView(result runner.Result, keys string) view {
	v := view{title: s.title(result.Exercise), score: learn.SpecsPassing(result), keys: keys}
	v.wayToAll = s.Out.Paint(console.Faint, message.FailureShortened.With(result.Exercise.Argument())) + "\n"
	if s.Out.Terminal {
		const columns = 30
		filled := columns * result.Passing() / max(1, len(result.Specs))
		done, left := strings.Repeat("#", filled), strings.Repeat("-", columns-filled)
		v.bar = "[" + s.Out.Paint(console.Green, done) + s.Out.Paint(console.Faint, left) + "] "
	}
	return v
}

func (s *screen) title(exercise kata.Exercise) string {
	track, noun := s.Of(exercise.Track()), exercise.Track().Guide().Noun.String()
	place := message.PlaceInTrack.With(strconv.Itoa(slices.Index(track, exercise)+1), strconv.Itoa(len(track)), noun)
	return s.Out.Paint(console.Bold, exercise.Name()) + "  " + s.Out.Paint(console.Faint, place)
}

func (s *screen) show(v view) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	before := s.current
	s.current = v
	completesBefore := before.incomplete && !v.incomplete && before.title == v.title && before.failure == v.failure
	if completesBefore && !s.Out.Terminal {
		v.title, v.failure = "", "" // these lines have just been printed
	}
	s.draw(v)
}

func (s *screen) redraw() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.current != (view{}) {
		s.draw(s.current)
	}
}

func (s *screen) draw(v view) {
	s.Progress.Clear()
	text := v.layOut(s.Out, s.Out.Size())
	if s.Out.Terminal {
		const clearScreen = "\x1b[H\x1b[2J"
		s.Out.Print(clearScreen + strings.ReplaceAll(text, "\n", "\r\n"))
	} else {
		s.Out.Println(text)
	}
}
