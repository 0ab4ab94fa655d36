package main

import (
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/learn/drill"
	"tfkata/harness/internal/message"
)

func drillCommand() *cobra.Command {
	var count int
	var seed int64
	var hard, asJSON bool
	command := &cobra.Command{
		Use: "drill [STEP]", Short: message.DrillShort.String(), Args: cobra.MaximumNArgs(1),
		Long: message.DrillShort.String() + "\n\n" + message.StepHelp.String() + "\n" + message.DrillStepHelp.String(),
	}
	flags := command.Flags()
	flags.BoolVar(&hard, "hard", false, message.DrillFlagHard.String())
	flags.IntVar(&count, "count", drill.DefaultCount, message.DrillFlagCount.String())
	flags.Int64Var(&seed, "seed", 0, message.DrillFlagSeed.String())
	flags.BoolVar(&asJSON, "json", false, message.DrillFlagJSON.String())

	command.RunE = func(cmd *cobra.Command, args []string) error {
		checkout, err := findKata()
		if err != nil {
			return err
		}
		step, err := drillStep(checkout, args, hard)
		if err != nil {
			return err
		}
		if !flags.Changed("seed") {
			seed = rand.Int64N(1e9) // short enough to read out to a room
		}
		round, err := drill.NewRound(step, count, seed)
		if err != nil {
			return err
		}
		if asJSON {
			return round.PlayJSON(cmd.Context())
		}
		steps, err := checkout.Steps()
		if err != nil {
			return err
		}
		sections := drill.Sections{}
		add := func(dir, page string) {
			sections.Add(learn.ShortPath(checkout.Path(checkout.PagePath(dir, page))), checkout.ReadPage(dir, page))
		}
		add("docs/learners", "between")
		for _, step := range steps {
			add(step.Dir(), "README")
		}
		again := drillCommandLine(step, count, seed)
		return round.Play(cmd.Context(), drill.Screen{Out: console.On(os.Stdout), Sections: sections, Command: again})
	}
	return command
}

// drillStep gives the number of the step that the arguments name, drill.AllSteps or drill.Hard.
func drillStep(checkout kata.Checkout, args []string, hard bool) (int, error) {
	switch {
	case hard && len(args) > 0:
		return 0, message.DrillHardHasNoStep.Err()
	case hard:
		return drill.Hard, nil
	case len(args) == 0:
		return drill.AllSteps, nil
	}
	exercise, err := checkout.Resolve(args[0])
	if err == nil && !exercise.IsStep() {
		err = message.DrillNoQuestions.Err(exercise.Name())
	}
	return exercise.Number(), err
}

// drillCommandLine is the command that repeats a round.
func drillCommandLine(step, count int, seed int64) string {
	line := "go tool kata drill"
	if step == drill.Hard {
		line += " --hard"
	} else if step != drill.AllSteps {
		line += fmt.Sprint(" ", step)
	}
	if count != drill.DefaultCount {
		line += fmt.Sprint(" --count ", count)
	}
	return line + fmt.Sprint(" --seed ", seed)
}
