package main

import (
	"context"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/message"
)

func resetCommand() *cobra.Command {
	return exerciseCommand("reset STEP", message.ResetShort, (*learner).reset)
}

func (l *learner) reset(context.Context) error {
	saved, err := learn.Reset(l.checkout, l.tree, l.named)
	switch {
	case err != nil:
		return err
	case saved == "":
		l.out.Println(message.AlreadyPristine.With(string(l.named)))
	default:
		l.out.Println(message.ResetDone.With(string(l.named), displayPath(saved)))
	}
	return nil
}
