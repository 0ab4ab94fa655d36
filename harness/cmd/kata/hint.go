package main

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

func hintCommand() *cobra.Command {
	var level int
	cmd := exerciseCommand("hint [STEP]", message.HintShort, func(l *learner, ctx context.Context) error { return l.hint(ctx, level) })
	cmd.Flags().IntVar(&level, "level", 1, message.LevelFlag.String())
	return cmd
}

func (l *learner) hint(ctx context.Context, level int) error {
	if level < 1 || level > kata.HintLevels {
		return message.BadLevel.Err()
	}
	step := l.step
	if step == "" {
		result, err := l.judge(ctx)
		if err != nil {
			return err
		}
		if result == nil {
			l.out.Println(message.AllSolved.String())
			return nil
		}
		step = result.Step
	}
	text, err := l.hintText(step, level)
	if err != nil {
		return err
	}
	l.out.Print(text)
	if level < kata.HintLevels {
		l.out.Println("\n" + message.NextHint.With(number(step), strconv.Itoa(level+1)))
	}
	return nil
}

func (l *learner) hintText(step kata.Exercise, level int) (string, error) {
	hint, err := kata.Hint(l.checkout, step, level)
	heading := message.HintHeading.With(strconv.Itoa(level), strconv.Itoa(kata.HintLevels), string(step), hint.Title)
	return l.out.Paint(console.Yellow, heading) + "\n\n" + hint.Body + "\n", err
}
