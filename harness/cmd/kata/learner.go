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

// learner holds what the learner's commands share: where the files are, and where to print.
type learner struct {
	checkout kata.Checkout
	tree     string
	// step is the one that the user named, or "".
	step     kata.Exercise
	out      console.Console
	progress console.Progress
}

// exerciseCommand makes a command whose use ends in "STEP" or "[STEP]".
func exerciseCommand(use string, short message.Text, run func(*learner, context.Context) error) *cobra.Command {
	optional := strings.HasSuffix(use, "]")
	long := short.String() + "\n\n" + message.StepHelp.String()
	if optional {
		long += "\n" + message.NoStepHelp.String()
	}
	return &cobra.Command{
		Use: use, Short: short.String(), Long: long, Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := newLearner()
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

func newLearner() (*learner, error) {
	checkout, err := findKata()
	if err != nil {
		return nil, err
	}
	tree, err := checkout.Tree()
	return &learner{checkout: checkout, tree: tree, out: console.On(os.Stdout)}, err
}

// judge checks the named step, else finds the first unsolved one. It gives nil where there is none.
func (l *learner) judge(ctx context.Context) (*runner.Result, error) {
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

func (l *learner) failure(spec runner.Spec) string {
	body := strings.ReplaceAll(strings.TrimRight(spec.Message, "\n"), "\n", "\n    ")
	return l.out.Paint(console.Red, "--- FAIL: "+spec.Name) + "\n    " + body + "\n"
}

func (l *learner) firstFailure(result runner.Result) string {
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

func (l *learner) lessonRow(step kata.Exercise) string {
	return console.Row(message.LessonLabel, displayPath(l.checkout.Path(kata.LessonPath(step))))
}

func specsPassing(result runner.Result) string {
	return message.SpecsPassing.With(strconv.Itoa(result.Passing()), strconv.Itoa(len(result.Specs)))
}

func number(step kata.Exercise) string { return strconv.Itoa(step.Number()) }

// displayPath shortens a path so that it still opens from the user's folder.
func displayPath(absolute string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, absolute); err == nil && len(relative) < len(absolute) {
			return relative
		}
	}
	return absolute
}
