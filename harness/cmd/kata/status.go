package main

import (
	"context"
	"encoding/json"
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
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		l, err := newLearner()
		if err != nil {
			return err
		}
		return l.status(cmd.Context(), asJSON)
	}
	return cmd
}

func (l *learner) status(ctx context.Context, asJSON bool) error {
	defer l.progress.Clear()
	course, err := l.openCourse(ctx)
	if err != nil {
		return err
	}
	steps, err := course.CheckAll(ctx, course.Steps)
	if err != nil {
		return err
	}
	l.progress.Clear()
	if asJSON {
		encoder := json.NewEncoder(l.out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(statusOf(steps))
	}
	l.out.Println(l.checklist(steps, message.StepsSolved))
	if next := firstUnsolved(steps); next != nil {
		l.printNext(*next)
		return nil
	}
	return l.incidentStatus(ctx, course)
}

// incidentStatus follows the status of the steps, once they are all solved.
func (l *learner) incidentStatus(ctx context.Context, course *learn.Course) error {
	incidents, problem := course.CheckAll(ctx, course.Incidents)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	l.progress.Clear()
	outlook := learn.Outlook{Next: firstUnsolved(incidents), Problem: problem}
	l.out.Print(l.stepsSolved(outlook))
	if problem == nil && outlook.Next != nil {
		l.out.Println("\n" + l.checklist(incidents, message.IncidentsSolved))
		l.printNext(*outlook.Next)
	}
	return nil
}

func firstUnsolved(results []runner.Result) *runner.Result {
	for _, result := range results {
		if !result.Passed() {
			return &result
		}
	}
	return nil
}

// checklist has a line for each result, and then the summary, which takes the number solved and the total.
func (l *learner) checklist(results []runner.Result, summary message.Text) string {
	columns := 0
	for _, result := range results {
		columns = max(columns, len(result.Step.Name()))
	}
	text, solved := "", 0
	for _, result := range results {
		mark := "[ ]"
		if result.Passed() {
			mark = l.out.Paint(console.Green, "[x]")
			solved++
		}
		text += mark + " " + console.Pad(result.Step.Name(), columns) + "  " + l.out.Paint(console.Faint, specsPassing(result)) + "\n"
	}
	return text + "\n" + summary.With(strconv.Itoa(solved), strconv.Itoa(len(results))) + "\n"
}

func (l *learner) printNext(result runner.Result) {
	l.out.Print(l.firstFailure(result) + "\n" + l.otherFailures(result) + l.wayInto(result.Step))
}

// statusJSON is a promise to tools; docs/learners/commands.md describes it.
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
