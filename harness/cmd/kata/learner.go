package main

import (
	"context"
	"os"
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
	// named is the exercise on the command line, or "".
	named    kata.Exercise
	out      console.Console
	progress console.Progress
}

// exerciseCommand makes a command whose use ends in "STEP" or "[STEP]".
func exerciseCommand(use string, short message.Text, run func(*learner, context.Context) error) *cobra.Command {
	optional := strings.HasSuffix(use, "]")
	long := short.String() + "\n\n" + message.StepHelp.String() + "\n" + message.IncidentHelp.String()
	if optional {
		long += "\n" + message.NoStepHelp.String()
	}
	return &cobra.Command{
		Use: use, Short: short.String(), Long: long, Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := newLearner()
			if err == nil && (len(args) > 0 || !optional) {
				l.named, err = l.checkout.Resolve(strings.Join(args, ""))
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

func (l *learner) openCourse(ctx context.Context) (*learn.Course, error) {
	return learn.OpenCourse(ctx, l.checkout, l.tree, l.progress.Show)
}

// checkCurrent checks the named exercise, or else finds the first unsolved step. Where
// every step is solved, it gives no result, but the outlook on the incidents.
func (l *learner) checkCurrent(ctx context.Context) (*runner.Result, learn.Outlook, error) {
	defer l.progress.Clear()
	course, err := l.openCourse(ctx)
	if err != nil {
		return nil, learn.Outlook{}, err
	}
	if l.named != "" {
		result, err := course.Check(ctx, l.named)
		return &result, learn.Outlook{}, err
	}
	if err := course.Compile(ctx, course.Steps...); err != nil {
		return nil, learn.Outlook{}, err
	}
	if unsolved, err := course.FirstUnsolved(ctx, course.Steps); err != nil || unsolved != nil {
		return unsolved, learn.Outlook{}, err
	}
	outlook, err := course.Outlook(ctx)
	return nil, outlook, err
}
