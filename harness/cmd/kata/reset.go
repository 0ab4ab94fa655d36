package main

import (
	"context"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/reset"
)

func init() { root.AddCommand(stepCommand("reset STEP", message.ResetShort, (*loop).reset)) }

func (l *loop) reset(context.Context) error {
	saved, err := reset.Step(l.kata, l.tree, l.step)
	switch {
	case err != nil:
		return err
	case saved == "":
		l.out.Println(message.AlreadyPristine.With(string(l.step)))
	default:
		l.out.Println(message.ResetDone.With(string(l.step), fromHere(saved)))
	}
	return nil
}
