package main

import (
	"cmp"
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
	exercise := l.named
	if exercise == "" {
		result, outlook, err := l.checkCurrent(ctx)
		if err != nil {
			return err
		}
		unsolved := cmp.Or(result, outlook.Next)
		if unsolved == nil {
			l.out.Print(l.stepsSolved(outlook))
			return nil
		}
		exercise = unsolved.Step
	}
	hint, err := l.readHint(exercise, level)
	if err != nil {
		return err
	}
	l.out.Println(hint.Title + "\n\n" + hint.Body)
	if level < kata.HintLevels {
		l.out.Println("\n" + message.NextHint.With(exercise.Argument(), strconv.Itoa(level+1)))
	}
	return nil
}

// readHint gives a hint, with a title that is ready to print.
func (l *learner) readHint(exercise kata.Exercise, level int) (kata.Section, error) {
	hint, err := kata.Hint(l.checkout, exercise, level)
	hint.Title = l.out.Paint(console.Yellow, message.HintHeading.With(strconv.Itoa(level), strconv.Itoa(kata.HintLevels), string(exercise), hint.Title))
	return hint, err
}
