package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn/drill"
	"tfkata/harness/internal/message"
)

func drillCommand() *cobra.Command {
	var count int
	var seed int64
	var asJSON bool
	command := &cobra.Command{
		Use: "drill [STEP]", Short: message.DrillShort.String(), Args: cobra.MaximumNArgs(1),
		Long: message.DrillShort.String() + "\n\n" + message.StepHelp.String() + "\n" + message.DrillStepHelp.String(),
	}
	flags := command.Flags()
	flags.IntVar(&count, "count", drill.DefaultCount, message.DrillFlagCount.String())
	flags.Int64Var(&seed, "seed", 0, message.DrillFlagSeed.String())
	flags.BoolVar(&asJSON, "json", false, message.DrillFlagJSON.String())

	command.RunE = func(cmd *cobra.Command, args []string) error {
		checkout, err := findKata()
		if err != nil {
			return err
		}
		step, err := drillStep(checkout, args)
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
			return drillAsJSON(cmd.Context(), round)
		}
		steps, err := checkout.Steps()
		if err != nil {
			return err
		}
		printer := drillPrinter{out: console.On(os.Stdout), count: count, lessons: map[int]string{}}
		for _, step := range steps {
			printer.lessons[step.Number()] = displayPath(checkout.Path(kata.LessonPath(step)))
		}
		return drillAsText(cmd.Context(), round, printer, drillCommandLine(step, count, seed))
	}
	return command
}

// drillStep gives the number of the step that the arguments name, or drill.AllSteps.
func drillStep(checkout kata.Checkout, args []string) (int, error) {
	if len(args) == 0 {
		return drill.AllSteps, nil
	}
	exercise, err := checkout.Resolve(args[0])
	if err == nil && exercise.IsIncident() {
		err = message.DrillNoQuestions.Err(exercise.Name())
	}
	return exercise.Number(), err
}

// drillCommandLine is the command that repeats a round.
func drillCommandLine(step, count int, seed int64) string {
	line := "go tool kata drill"
	if step != drill.AllSteps {
		line += fmt.Sprint(" ", step)
	}
	if count != drill.DefaultCount {
		line += fmt.Sprint(" --count ", count)
	}
	return line + fmt.Sprint(" --seed ", seed)
}

func drillAsText(ctx context.Context, round *drill.Round, printer drillPrinter, commandLine string) error {
	input := newAnswerReader(printer.out, message.DrillPrompt.String())
	printer.prose(message.DrillIntro.String())
	for position := 1; !round.Over(); position++ {
		question, err := round.Next()
		if err != nil {
			return err
		}
		printer.question(position, question)
		line, more := input.next(ctx)
		for ; more && round.Tip(line) != ""; line, more = input.next(ctx) {
			printer.tip(round.Tip(line))
		}
		if !more {
			break
		}
		printer.verdict(round.Answer(line))
	}
	printer.summary(round.Summary(), commandLine)
	return nil
}

func drillAsJSON(ctx context.Context, round *drill.Round) error {
	const version = 1
	type questionLine struct {
		Version  int            `json:"version"`
		Question drill.Question `json:"question"`
	}
	type verdictLine struct {
		Version int    `json:"version"`
		Right   bool   `json:"right"`
		Arrives string `json:"arrives"`
		Belief  string `json:"belief"`
	}
	input, encoder := newPlainAnswerReader(os.Stdin), json.NewEncoder(os.Stdout)
	for !round.Over() {
		question, err := round.Next()
		if err != nil {
			return err
		}
		if err := encoder.Encode(questionLine{version, question}); err != nil {
			return err
		}
		line, more := input.next(ctx)
		if !more {
			break
		}
		verdict := round.Answer(line)
		if err := encoder.Encode(verdictLine{version, verdict.Right, verdict.Arrives, verdict.Belief}); err != nil {
			return err
		}
	}
	return nil
}
