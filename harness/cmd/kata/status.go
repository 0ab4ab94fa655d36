package main

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

func statusCommand() *cobra.Command {
	return showingStatus(&cobra.Command{Use: "status", Short: message.StatusShort.String()})
}

// showingStatus makes cmd print the status. A bare `kata` does so too.
func showingStatus(cmd *cobra.Command) *cobra.Command {
	var asJSON bool
	cmd.Args = cobra.NoArgs
	cmd.Flags().BoolVar(&asJSON, "json", false, message.JSONFlag.String())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return runStatus(cmd, asJSON) }
	return cmd
}

func runStatus(cmd *cobra.Command, asJSON bool) error {
	l, err := newLearner()
	if err != nil {
		return err
	}
	defer l.progress.Clear()
	all, err := learn.OpenCourse(cmd.Context(), l.checkout, l.progress.Show)
	if err != nil {
		return err
	}
	results, err := all.CheckAll(cmd.Context())
	if err != nil {
		return err
	}
	l.progress.Clear()
	if asJSON {
		encoder := json.NewEncoder(l.out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(statusOf(results))
	}
	l.printStatus(results)
	return nil
}

func (l *learner) printStatus(results []runner.Result) {
	columns := 0
	for _, result := range results {
		columns = max(columns, len(result.Step))
	}
	for _, result := range results {
		mark := "[ ]"
		if result.Passed() {
			mark = l.out.Paint(console.Green, "[x]")
		}
		l.out.Println(mark + " " + console.Pad(string(result.Step), columns) + "  " + l.out.Paint(console.Faint, specsPassing(result)))
	}
	unsolved := slices.DeleteFunc(slices.Clone(results), runner.Result.Passed)
	l.out.Println("\n" + message.StepsSolved.With(strconv.Itoa(len(results)-len(unsolved)), strconv.Itoa(len(results))) + "\n")
	if len(unsolved) == 0 {
		l.out.Println(message.AllSolved.String())
		return
	}
	step := unsolved[0].Step
	l.out.Print(l.firstFailure(unsolved[0]) + l.lessonRow(step) + console.Row(message.NextLabel, "go tool kata watch "+number(step)))
}

// statusJSON is a promise to tools; docs/commands.md describes it.
type statusJSON struct {
	Version int            `json:"version"`
	Solved  int            `json:"solved"`
	Total   int            `json:"total"`
	Next    *kata.Exercise `json:"next"`
	Steps   []stepJSON     `json:"steps"`
}

type stepJSON struct {
	Name     kata.Exercise    `json:"name"`
	Solved   bool             `json:"solved"`
	Passed   int              `json:"passed"`
	Total    int              `json:"total"`
	Lesson   string           `json:"lesson"`
	Failures []runner.Failure `json:"failures"`
}

func statusOf(results []runner.Result) statusJSON {
	status := statusJSON{Version: 1, Total: len(results)}
	for _, result := range results {
		step := stepJSON{result.Step, result.Passed(), result.Passing(), len(result.Specs), kata.LessonPath(result.Step), []runner.Failure{}}
		for _, spec := range result.Failed() {
			step.Failures = append(step.Failures, spec.Failure())
		}
		status.Steps = append(status.Steps, step)
		if step.Solved {
			status.Solved++
		} else if status.Next == nil {
			status.Next = &step.Name
		}
	}
	return status
}
