package main

import (
	"context"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

func checkCommand() *cobra.Command {
	return exerciseCommand("check [STEP]", message.CheckShort, (*learner).check)
}

func (l *learner) check(ctx context.Context) error {
	result, err := l.judge(ctx)
	switch {
	case err != nil:
		return err
	case result == nil:
		l.out.Println(message.AllSolved.String())
		return nil
	case result.Passed():
		l.out.Println(l.out.Paint(console.Green, message.StepSolved.With(string(result.Step))))
		l.out.Print(console.Row(message.NextLabel, "go tool kata status"))
		return nil
	}
	for _, spec := range result.Failed() {
		if spec.Message != "" {
			l.out.Println(l.failure(spec))
		}
	}
	l.out.Println(string(result.Step) + ": " + specsPassing(*result))
	l.out.Print(l.lessonRow(result.Step) + console.Row(message.HintLabel, "go tool kata hint "+number(result.Step)))
	return errVerdict
}
