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
	return exerciseCommand("watch [STEP]", message.WatchShort, (*learner).watch)
}

// watchScreen prints what a watch session shows.
type watchScreen struct {
	*learner
	course *learn.Course
}

func (l *learner) watch(ctx context.Context) error {
	defer l.progress.Clear()
	// Every step is linked now, so that no save ever waits for it.
	all, err := learn.OpenCourse(ctx, l.checkout, l.progress.Show)
	if err != nil {
		return err
	}
	keys, restore := console.Keys(l.out.Terminal)
	defer restore()
	session := watch.Session{Checkout: l.checkout, Tree: l.tree, Course: all, Display: &watchScreen{l, all}, Keys: keys, Interactive: l.out.Terminal}
	return session.Run(ctx, l.step)
}

func (w *watchScreen) AllSolved() { w.draw(message.AllSolved.String() + "\n") }

func (w *watchScreen) Verdict(result runner.Result, hintLevel int) error {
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
