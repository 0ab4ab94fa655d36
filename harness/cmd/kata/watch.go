package main

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"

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

func (l *learner) watch(ctx context.Context) error {
	defer l.progress.Clear()
	course, err := l.openCourse(ctx)
	if err != nil {
		return err
	}
	keys, restore := console.Keys(l.out.Terminal)
	defer restore()
	display := &watchDisplay{learner: l, steps: course.Steps, incidents: course.Incidents}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go l.out.OnResize(ctx, display.redraw)
	session := watch.Session{
		Checkout: l.checkout, Tree: l.tree, Steps: course.Steps, Incidents: course.Incidents,
		Course: course, Display: display, Keys: keys, Interactive: l.out.Terminal,
	}
	return session.Run(ctx, l.named)
}

// watchDisplay is the [watch.Display]. On a terminal each view replaces the one
// before it. Elsewhere the views follow each other as plain lines.
type watchDisplay struct {
	*learner
	steps, incidents []kata.Exercise

	mutex   sync.Mutex
	current watchView
}

func (d *watchDisplay) FirstFailure(exercise kata.Exercise, spec runner.Spec) {
	view := watchView{title: d.title(exercise), failure: d.failure(spec), incomplete: true}
	if d.out.Terminal {
		view.score = d.out.Paint(console.Faint, message.StillChecking.String())
	}
	d.show(view)
}

func (d *watchDisplay) Unsolved(result runner.Result, at watch.HintPosition) (err error) {
	view := d.verdictView(result, message.WatchKeys)
	view.failure = d.firstFailure(result)
	view.otherFailures = d.otherFailures(result)
	view.wholeFailure = d.out.Paint(console.Faint, message.FailureShortened.With(result.Step.Argument())) + "\n"
	view.signposts = d.readingSignpost(result.Step)
	if at.Level > 0 {
		if view.hint, err = d.readHint(result.Step, at.Level); err != nil {
			return err
		}
		view.hint.Body, view.hintPage = d.body(view.hint), at.Page
	}
	d.show(view)
	return nil
}

func (d *watchDisplay) Solved(result runner.Result) error {
	exercise := result.Step
	keys := message.WatchKeysSolved
	switch {
	case isLast(exercise, d.steps), isLast(exercise, d.incidents):
		keys = message.WatchKeysLast
	case exercise.IsIncident():
		keys = message.WatchKeysIncident
	}
	view := d.verdictView(result, keys)
	view.prose = d.out.Paint(console.Green, message.StepSolved.With(string(exercise))) + "\n"
	view.signposts = d.followUp(exercise)
	if !exercise.IsIncident() {
		summary, err := kata.LessonSummary(d.checkout, exercise)
		if err != nil {
			return err
		}
		summary.Body, _, _ = strings.Cut(summary.Body, "\n\n") // what follows the list offers the drill once more
		view.prose += "\n" + d.out.Paint(console.Bold, summary.Title) + "\n" + d.body(summary) + "\n"
	}
	d.show(view)
	return nil
}

func (d *watchDisplay) StepsSolved(outlook learn.Outlook) {
	view := watchView{prose: d.stepsSolved(outlook)}
	if outlook.Next != nil {
		view.signposts, view.keys = d.wayInto(outlook.Next.Step), message.WatchKeysIncident.String()
	}
	d.show(view)
}

func (d *watchDisplay) verdictView(result runner.Result, keys message.Text) watchView {
	view := watchView{title: d.title(result.Step), score: specsPassing(result), keys: keys.String()}
	if d.out.Terminal {
		const columns = 30
		filled := columns * result.Passing() / max(1, len(result.Specs))
		view.bar = "[" + d.out.Paint(console.Green, strings.Repeat("#", filled)) + d.out.Paint(console.Faint, strings.Repeat("-", columns-filled)) + "] "
	}
	return view
}

// body keeps a page's own line breaks where there is no terminal to wrap for.
func (d *watchDisplay) body(section kata.Section) string {
	if d.out.Terminal {
		return section.Unwrapped()
	}
	return section.Body
}

func (d *watchDisplay) title(exercise kata.Exercise) string {
	among, position := d.steps, message.StepOf
	if exercise.IsIncident() {
		among, position = d.incidents, message.IncidentOf
	}
	return d.out.Paint(console.Bold, exercise.Name()) + "  " +
		d.out.Paint(console.Faint, position.With(strconv.Itoa(slices.Index(among, exercise)+1), strconv.Itoa(len(among))))
}

func (d *watchDisplay) show(view watchView) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	before := d.current
	d.current = view
	if !d.out.Terminal && before.incomplete && before.title == view.title && before.failure == view.failure && !view.incomplete {
		view.title, view.failure = "", "" // these lines have just been printed
	}
	d.draw(view)
}

func (d *watchDisplay) redraw() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.current != (watchView{}) {
		d.draw(d.current)
	}
}

func (d *watchDisplay) draw(view watchView) {
	d.progress.Clear()
	text := view.layOut(d.out, d.out.Size())
	if d.out.Terminal {
		const clearScreen = "\x1b[H\x1b[2J"
		d.out.Print(clearScreen + strings.ReplaceAll(text, "\n", "\r\n"))
	} else {
		d.out.Println(text)
	}
}
