package main

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/learn/watch"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

func watchCommand() *cobra.Command {
	return stepCommand("watch [STEP]", message.WatchShort, (*loop).watch)
}

// watchScreen is one run of the watch command.
type watchScreen struct {
	*loop
	course *learn.Course
	// keys is nil once standard input has ended.
	keys <-chan rune
	quit context.CancelFunc
}

func (l *loop) watch(ctx context.Context) error {
	defer l.progress.Clear()
	// Every step is linked now, so that no save ever waits for it.
	all, err := learn.OpenCourse(ctx, l.checkout, l.progress.Show)
	if err != nil {
		return err
	}
	ctx, quit := context.WithCancel(ctx)
	defer quit()
	keys, restore := console.Keys(l.out.Terminal)
	defer restore()
	if l.out.Terminal {
		keys = quitAtOnce(keys, quit)
	}
	err = (&watchScreen{l, all, keys, quit}).run(ctx)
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

func (w *watchScreen) run(ctx context.Context) error {
	for step, solved := w.step, kata.Exercise(""); ; step, solved = "", step {
		if step == "" {
			next, err := w.course.NextUnsolved(ctx, solved)
			if err != nil {
				return err
			}
			if next == nil {
				w.draw(message.AllSolved.String() + "\n")
				return nil
			}
			step = next.Step
		}
		if err := w.follow(ctx, step); err != nil {
			return err
		}
	}
}

// follow shows the verdicts on one step, until it is solved and the learner goes on.
func (w *watchScreen) follow(ctx context.Context, step kata.Exercise) error {
	watching, stop := context.WithCancel(ctx)
	verdicts := watch.Watcher{Kata: w.checkout, Tree: w.tree, Step: step, Check: w.course.Check}.Run(watching)
	defer func() {
		stop()
		for range verdicts { //nolint:revive // waits for the last check to clean up
		}
	}()
	var result runner.Result
	var keys <-chan rune // nil until there is a verdict for a key to act on
	hintLevel := 0
	// With no one at the keys, a solved step leads straight to the next.
	for w.keys != nil || !result.Passed() {
		var err error
		select {
		case verdict, open := <-verdicts:
			if !open {
				return ctx.Err()
			}
			if result, err, keys = verdict.Result, verdict.Err, w.keys; err == nil {
				err = w.show(result, 0) // a long hint would push the new verdict off the screen
			}
		case key, open := <-keys:
			switch {
			case !open:
				w.keys, keys = nil, nil
			case strings.ContainsRune(quitKeys, key):
				w.quit()
				return ctx.Err()
			case result.Passed():
				return nil
			case strings.ContainsRune("hHｈ", key):
				hintLevel = hintLevel%kata.HintLevels + 1
				err = w.show(result, hintLevel)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *watchScreen) show(result runner.Result, hintLevel int) error {
	position := message.StepOf.With(strconv.Itoa(slices.Index(w.course.Steps, result.Step)+1), strconv.Itoa(len(w.course.Steps)))
	screen := w.out.Paint(console.Bold, string(result.Step)) + "  " + w.out.Paint(console.Faint, position) + "\n"
	screen += w.bar(result) + specsPassing(result) + "\n"
	if result.Passed() {
		taught, err := kata.LessonSummary(w.checkout, result.Step)
		w.draw(screen + "\n" + w.out.Paint(console.Green, message.StepSolved.With(string(result.Step))) + "\n\n" +
			w.out.Paint(console.Bold, taught.Title) + "\n" + taught.Body + "\n\n" + w.out.Paint(console.Cyan, message.WatchKeysSolved.String()) + "\n")
		return err
	}
	screen += "\n" + w.firstFailure(result) + w.lessonRow(result.Step)
	if hintLevel > 0 {
		hint, err := w.hintText(result.Step, hintLevel)
		if err != nil {
			return err
		}
		screen += "\n" + hint
	}
	w.draw(screen + "\n" + w.out.Paint(console.Cyan, message.WatchKeys.String()) + "\n")
	return nil
}

func (w *watchScreen) bar(result runner.Result) string {
	if !w.out.Terminal {
		return ""
	}
	const columns = 30
	filled := columns * result.Passing() / max(1, len(result.Specs))
	return "[" + w.out.Paint(console.Green, strings.Repeat("#", filled)) + w.out.Paint(console.Faint, strings.Repeat("-", columns-filled)) + "] "
}

func (w *watchScreen) draw(screen string) {
	w.progress.Clear()
	if w.out.Terminal {
		w.out.Print("\x1b[H\x1b[2J" + strings.ReplaceAll(screen, "\n", "\r\n"))
	} else {
		w.out.Println(screen)
	}
}
