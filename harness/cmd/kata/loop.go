package main

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// loop is what the learner's commands share.
type loop struct {
	checkout kata.Checkout
	tree     string
	// step is the one that the user named, or "".
	step     kata.Exercise
	out      console.Console
	progress console.Progress
}

// stepCommand makes a command whose use ends in "STEP" or "[STEP]".
func stepCommand(use string, short message.Text, run func(*loop, context.Context) error) *cobra.Command {
	optional := strings.HasSuffix(use, "]")
	long := short.String() + "\n\n" + message.StepHelp.String()
	if optional {
		long += "\n" + message.NoStepHelp.String()
	}
	return &cobra.Command{
		Use: use, Short: short.String(), Long: long, Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := newLoop()
			if err == nil && (len(args) > 0 || !optional) {
				l.step, err = l.checkout.Resolve(strings.Join(args, ""))
			}
			if err != nil {
				return err
			}
			return run(l, cmd.Context())
		},
	}
}

func newLoop() (*loop, error) {
	checkout, err := findKata()
	if err != nil {
		return nil, err
	}
	tree, err := checkout.Tree()
	return &loop{checkout: checkout, tree: tree, out: console.On(os.Stdout)}, err
}

// judge checks the named step, else finds the first unsolved one. It gives nil where there is none.
func (l *loop) judge(ctx context.Context) (*runner.Result, error) {
	defer l.progress.Clear()
	if l.step == "" {
		all, err := learn.OpenCourse(ctx, l.checkout, l.progress.Show)
		if err != nil {
			return nil, err
		}
		return all.NextUnsolved(ctx, "")
	}
	one, err := learn.OpenCourse(ctx, l.checkout, l.progress.Show, l.step)
	if err != nil {
		return nil, err
	}
	result, err := one.Check(ctx, l.step)
	return &result, err
}

func (l *loop) failure(spec runner.Spec) string {
	body := strings.ReplaceAll(strings.TrimRight(spec.Message, "\n"), "\n", "\n    ")
	return l.out.Paint(console.Red, "--- FAIL: "+spec.Name) + "\n    " + body + "\n"
}

func (l *loop) firstFailure(result runner.Result) string {
	failed := result.Failed()
	if len(failed) == 0 {
		return "" // only a skipped spec
	}
	text := l.failure(failed[0]) + "\n"
	if len(failed) > 1 {
		text += l.out.Paint(console.Faint, message.MoreFailures.With(strconv.Itoa(len(failed)), number(result.Step))) + "\n"
	}
	return text
}

func (l *loop) lessonRow(step kata.Exercise) string {
	return console.Row(message.LessonLabel, fromHere(l.checkout.Path(kata.LessonPath(step))))
}

func specsPassing(result runner.Result) string {
	return message.SpecsPassing.With(strconv.Itoa(result.Passing()), strconv.Itoa(len(result.Specs)))
}

func number(step kata.Exercise) string { return strconv.Itoa(step.Number()) }

// fromHere shortens a path so that it still opens from the user's folder.
func fromHere(absolute string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, absolute); err == nil && len(relative) < len(absolute) {
			return relative
		}
	}
	return absolute
}
