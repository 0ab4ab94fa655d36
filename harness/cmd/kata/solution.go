package main

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/message"
)

func solutionCommand() *cobra.Command {
	var yes bool
	cmd := exerciseCommand("solution STEP", message.SolutionShort, func(l *learner, ctx context.Context) error { return l.solution(ctx, yes) })
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, message.YesFlag.String())
	return cmd
}

func (l *learner) solution(ctx context.Context, yes bool) error {
	answer, exists := learn.SolutionOf(l.checkout, l.named)
	if !exists {
		l.out.Println(message.NoSolutions.With(string(l.named), l.named.Argument()))
		return nil
	}
	if !yes {
		result, _, err := l.checkCurrent(ctx)
		if err != nil {
			return err
		}
		if !result.Passed() && !confirm(ctx, message.ConfirmSolution.With(string(l.named))) {
			l.out.Println(message.SolutionKept.With(l.named.Argument()))
			return nil
		}
	}
	diff := answer.Diff(l.tree)
	if diff == "" {
		l.out.Println(message.SameAsSolution.String())
	}
	styles := map[byte]console.Style{'+': console.Green, '-': console.Red, '@': console.Cyan}
	for line := range strings.Lines(console.Printable(diff)) {
		if style, marked := styles[line[0]]; marked {
			line = l.out.Paint(style, strings.TrimSuffix(line, "\n")) + "\n"
		}
		l.out.Print(line)
	}
	l.out.Print("\n" + console.Printable(answer.Why))
	return nil
}

// confirm takes anything but a yes, and the end of the input, as a no.
func confirm(ctx context.Context, question string) bool {
	prompt := console.On(os.Stderr)
	prompt.Print(question)
	keys, _ := console.Keys(false)
	if !console.On(os.Stdin).Terminal {
		defer prompt.Println("") // no echo ends the line
	}
	select {
	case key := <-keys:
		return strings.ContainsRune("yYｙは", key)
	case <-ctx.Done():
		return false
	}
}
