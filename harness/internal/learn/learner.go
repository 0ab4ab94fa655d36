// Package learn holds what a learner's commands do: finding out how far the
// learner has got, resetting an exercise, and comparing it with its solution.
// Progress is always derived from the specs, and never stored.
package learn

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// Learner carries out the learner's commands on a course.
type Learner struct {
	*Course
	// Named is the exercise on the command line, or "".
	Named kata.Exercise
	Out   console.Console
	// Progress shows what the course is busy with. Clear it before printing.
	Progress console.Progress
}

// NewLearner finds the kata around the working directory.
func NewLearner() (*Learner, error) {
	checkout, err := kata.Find(".")
	if err != nil {
		return nil, err
	}
	tree, treeErr := checkout.Tree()
	l := &Learner{Out: console.On(os.Stdout)}
	l.Course, err = NewCourse(checkout, tree, l.Progress.Show)
	return l, cmp.Or(treeErr, err)
}

// checkCurrent checks the named exercise, or else finds the first unsolved step. Where
// every step is solved, it gives no result, but the outlook on the other tracks.
func (l *Learner) checkCurrent(ctx context.Context) (*runner.Result, Outlook, error) {
	defer l.Progress.Clear()
	if l.Named != "" {
		result, err := l.Course.Check(ctx, l.Named)
		return &result, Outlook{}, err
	}
	if err := l.Compile(ctx, l.Of(kata.Steps)...); err != nil {
		return nil, Outlook{}, err
	}
	unsolved, err := l.firstUnsolved(ctx, l.Of(kata.Steps))
	if err != nil || unsolved != nil {
		return unsolved, Outlook{}, err
	}
	outlook, err := l.Outlook(ctx)
	return nil, outlook, err
}

// Check is `kata check`. Where no exercise is named, solved is about the steps alone.
func (l *Learner) Check(ctx context.Context, all bool) (solved bool, err error) {
	result, outlook, err := l.checkCurrent(ctx)
	switch {
	case err != nil:
		return false, err
	case result == nil:
		l.Out.Print(l.StepsSolved(outlook))
		for _, step := range l.Of(kata.Steps) {
			l.printProse(l.note(step))
		}
		if exercise := l.justSolved(outlook); exercise != "" {
			l.printProse("\n" + l.Praise(exercise))
		}
		if outlook.Next != nil {
			l.Out.Print("\n" + l.report(*outlook.Next, all))
		}
		return true, nil
	case result.Passed():
		l.printProse(l.Praise(result.Exercise) + "\n")
		l.Out.Print(l.FollowUp(result.Exercise) + signpost(message.NextLabel, "go tool kata status"))
		return true, nil
	}
	l.Out.Print(l.report(*result, all))
	return false, nil
}

func (l *Learner) printProse(text string) {
	if l.Out.Terminal {
		const easyToRead = 80
		text = strings.Join(console.Wrap(text, min(l.Out.Size().Columns, easyToRead), 0), "")
	}
	l.Out.Print(text)
}

// justSolved returns the last solved exercise after the steps, until the
// learner begins on the next one. Otherwise it returns "".
func (l *Learner) justSolved(outlook Outlook) kata.Exercise {
	solved := l.Exercises
	if outlook.Next != nil {
		next := outlook.Next.Exercise
		if kata.ReadSnapshot(l.Tree, next.Dir()).Digest() != l.Checkout.Starter(next).Digest() {
			return ""
		}
		solved = solved[:slices.Index(solved, next)]
	} else if outlook.Problem != nil {
		solved = solved[:slices.Index(solved, l.Of(outlook.Track)[0])]
	}
	if len(solved) == 0 || solved[len(solved)-1].IsStep() {
		return ""
	}
	return solved[len(solved)-1]
}

// report returns the failures of an unsolved exercise, and where to find help.
func (l *Learner) report(result runner.Result, all bool) string {
	exercise := result.Exercise
	text := Failures(l.Out, result, all) + string(exercise) + ": " + SpecsPassing(result) + "\n" + l.Reading(exercise)
	if len(l.Checkout.Hints(exercise)) == 0 {
		return text
	}
	return text + signpost(message.HintLabel, "go tool kata hint "+exercise.Argument())
}

// Hint is `kata hint`. For a named exercise it needs no engine.
func (l *Learner) Hint(ctx context.Context, level int) error {
	if level < 1 || level > kata.HintLevels {
		return message.BadLevel.Err()
	}
	exercise := l.Named
	if exercise == "" {
		result, outlook, err := l.checkCurrent(ctx)
		if err != nil {
			return err
		}
		unsolved := cmp.Or(result, outlook.Next)
		if unsolved == nil {
			l.Out.Print(l.StepsSolved(outlook))
			return nil
		}
		exercise = unsolved.Exercise
	}
	hint := l.ReadHint(exercise, level)
	l.Out.Println(strings.TrimSpace(hint.Title + "\n\n" + hint.Body))
	if level < len(l.Checkout.Hints(exercise)) {
		l.Out.Println("\n" + message.NextHint.With(exercise.Argument(), strconv.Itoa(level+1)))
	}
	return nil
}

// ReadHint returns a hint, with a title that is ready to print. Past an exercise's last hint it returns that one.
func (l *Learner) ReadHint(exercise kata.Exercise, level int) kata.Section {
	hints := l.Checkout.Hints(exercise)
	if len(hints) == 0 {
		return kata.Section{Title: message.NoHints.With(string(exercise), l.page(l.Checkout.LessonPath(exercise)))}
	}
	level = min(level, len(hints))
	hint := hints[level-1]
	title := message.HintHeading.With(strconv.Itoa(level), strconv.Itoa(len(hints)), string(exercise), hint.Title)
	hint.Title = l.Out.Paint(console.Yellow, title)
	return hint
}
