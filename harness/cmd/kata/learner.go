package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/learn/watch"
	"tfkata/harness/internal/message"
)

// showingStatus makes cmd print the status. A bare `kata` does so too.
func showingStatus(cmd *cobra.Command) *cobra.Command {
	asJSON := cmd.Flags().Bool("json", false, message.JSONFlag.String())
	cmd.Args = cobra.NoArgs
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		l, err := learn.NewLearner()
		if err != nil {
			return err
		}
		return l.Status(cmd.Context(), *asJSON)
	}
	return cmd
}

func learnerCommands() []*cobra.Command {
	var level int
	var all, yes bool
	status := showingStatus(&cobra.Command{Use: "status", Short: message.StatusShort.String()})
	check := exerciseCommand("check [STEP]", message.CheckShort, func(ctx context.Context, l *learn.Learner) error {
		solved, err := l.Check(ctx, all)
		if err == nil && !solved {
			return errVerdict
		}
		return err
	})
	check.Flags().BoolVar(&all, "all", false, message.AllFailuresFlag.String())
	hint := exerciseCommand("hint [STEP]", message.HintShort,
		func(ctx context.Context, l *learn.Learner) error { return l.Hint(ctx, level) })
	hint.Flags().IntVar(&level, "level", 1, message.LevelFlag.String())
	solution := exerciseCommand("solution STEP", message.SolutionShort,
		func(ctx context.Context, l *learn.Learner) error { return l.Solution(ctx, yes) })
	solution.Flags().BoolVarP(&yes, "yes", "y", false, message.YesFlag.String())
	reset := exerciseCommand("reset STEP", message.ResetShort,
		func(_ context.Context, l *learn.Learner) error { return l.Reset() })
	watching := exerciseCommand("watch [STEP]", message.WatchShort, watch.Run)
	return []*cobra.Command{status, check, watching, hint, solution, reset}
}

// exerciseCommand makes a command whose use ends in "STEP" or "[STEP]".
func exerciseCommand(use string, short message.Text, run func(context.Context, *learn.Learner) error) *cobra.Command {
	optional := strings.HasSuffix(use, "]")
	long := short.String() + "\n\n" + message.StepHelp.String()
	if optional {
		long += "\n" + message.NoStepHelp.String()
	}
	return &cobra.Command{
		Use: use, Short: short.String(), Long: long, Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			l, err := learn.NewLearner()
			if err == nil && (len(args) > 0 || !optional) {
				l.Named, err = l.Checkout.Resolve(strings.Join(args, ""))
			}
			if err != nil {
				return err
			}
			return run(cmd.Context(), l)
		},
	}
}

func findKata() (kata.Checkout, error) { return kata.Find(".") }
