package main

import (
	"context"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

func checkCommand() *cobra.Command {
	return exerciseCommand("check [STEP]", message.CheckShort, (*learner).check)
}

func (l *learner) check(ctx context.Context) error {
	result, outlook, err := l.checkCurrent(ctx)
	switch {
	case err != nil:
		return err
	case result == nil:
		// Without an argument, the exit code is about the steps alone.
		l.out.Print(l.stepsSolved(outlook))
		if outlook.Next != nil {
			l.out.Println("")
			l.printFailures(*outlook.Next)
		}
		return nil
	case result.Passed():
		l.out.Println(l.out.Paint(console.Green, message.StepSolved.With(string(result.Step))))
		l.out.Print(l.followUp(result.Step) + signpost(message.NextLabel, "go tool kata status"))
		return nil
	}
	l.printFailures(*result)
	return errVerdict
}

func (l *learner) printFailures(result runner.Result) {
	for _, spec := range result.Failed() {
		if spec.Message != "" {
			l.out.Println(l.failure(spec))
		}
	}
	l.out.Println(string(result.Step) + ": " + specsPassing(result))
	l.out.Print(l.readingSignpost(result.Step) + signpost(message.HintLabel, "go tool kata hint "+result.Step.Argument()))
}
