package learn

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// Status is `kata status`. It goes on to the other tracks once every step is solved.
func (l *Learner) Status(ctx context.Context, asJSON bool) error {
	defer l.Progress.Clear()
	steps, err := l.CheckAll(ctx, l.Of(kata.Steps))
	if err != nil {
		return err
	}
	l.Progress.Clear()
	if asJSON {
		encoder := json.NewEncoder(l.Out)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(l.statusOf(steps))
	}
	l.Out.Print(l.checklist(steps, kata.Steps))
	if firstRed(steps) != nil {
		return nil
	}

	var results []runner.Result
	outlook, err := l.outlookBy(ctx, func(ctx context.Context, track []kata.Exercise) (*runner.Result, error) {
		if results, err = l.CheckAll(ctx, track); err != nil {
			return nil, err
		}
		return firstRed(results), nil
	})
	if err != nil {
		return err
	}
	l.Progress.Clear()
	l.Out.Print(l.StepsSolved(outlook))
	if outlook.Next != nil {
		l.Out.Print("\n" + l.checklist(results, outlook.Track))
	}
	return nil
}

func firstRed(results []runner.Result) *runner.Result {
	at := slices.IndexFunc(results, func(result runner.Result) bool { return !result.Passed() })
	if at < 0 {
		return nil
	}
	return &results[at]
}

// checklist has a line for each result, a count, and the way into the first that is unsolved.
func (l *Learner) checklist(results []runner.Result, track kata.Track) string {
	var rows [][]string
	solved := 0
	for _, result := range results {
		mark := "[ ]"
		if result.Passed() {
			mark = l.Out.Paint(console.Green, "[x]")
			solved++
		}
		rows = append(rows, []string{mark + " " + result.Exercise.Name(), l.Out.Paint(console.Faint, SpecsPassing(result))})
	}
	count := message.CountSolved.With(strconv.Itoa(solved), strconv.Itoa(len(results)), track.Guide().Noun.String())
	text := console.Table(rows) + "\n" + count + "\n\n"
	if next := firstRed(results); next != nil {
		text += l.FirstFailure(*next) + "\n" + l.OtherFailures(*next) + l.WayInto(next.Exercise)
	}
	return text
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

func (l *Learner) statusOf(results []runner.Result) statusJSON {
	status := statusJSON{Version: 1, Total: len(results)}
	for _, result := range results {
		step := stepJSON{
			Name: result.Exercise, Solved: result.Passed(), Passed: result.Passing(), Total: len(result.Specs),
			Lesson: l.Checkout.LessonPath(result.Exercise), Failures: []runner.Failure{},
		}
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
