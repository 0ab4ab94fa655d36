package learn

import (
	"context"
	"maps"
	"os"
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

var diffStyles = map[byte]console.Style{'+': console.Green, '-': console.Red, '@': console.Cyan}

// Solution is `kata solution`. Unless yes is true, it asks before it shows that of an unsolved exercise.
func (l *Learner) Solution(ctx context.Context, yes bool) error {
	answer := l.answer(l.Named)
	if len(answer) == 0 {
		l.Out.Println(message.NoSolutions.With(string(l.Named), l.Named.Argument()))
		return nil
	}
	if !yes {
		result, _, err := l.checkCurrent(ctx)
		if err != nil {
			return err
		}
		yes = result.Passed() || confirm(ctx, message.ConfirmSolution.With(string(l.Named)))
	}
	if !yes {
		l.Out.Println(message.SolutionKept.With(l.Named.Argument()))
		return nil
	}
	diff := l.diffTo(answer)
	if diff == "" {
		l.Out.Println(message.SameAsSolution.String())
	}
	for line := range strings.Lines(console.Printable(diff)) {
		if style, marked := diffStyles[line[0]]; marked {
			line = l.Out.Paint(style, strings.TrimSuffix(line, "\n")) + "\n"
		}
		l.Out.Print(line)
	}
	l.Out.Print("\n" + l.Checkout.ReadPage(l.Named.SolutionDir(), "WHY"))
	return nil
}

// answer gives the files that a solution lays over the starter. A students' copy has none.
func (l *Learner) answer(exercise kata.Exercise) kata.Files {
	return kata.ReadSnapshot(string(l.Checkout), exercise.SolutionDir()).Files
}

// diffTo is the unified diff from the learner's files to the starter with the answer over it.
func (l *Learner) diffTo(answer kata.Files) string {
	theirs, solved := kata.ReadSnapshot(l.Tree, l.Named.Dir()).Files, l.Checkout.Starter(l.Named).Files
	maps.Copy(solved, answer)
	both := maps.Clone(theirs)
	maps.Copy(both, solved)
	if answer[kata.ExampleFile] == nil {
		delete(both, kata.ExampleFile) // the learner's to play with, unless the solution fixes it
	}
	var diff strings.Builder
	for _, name := range both.Names() {
		shown := path.Join(l.Named.Dir(), name)
		from, to := string(kata.AsUnix(theirs[name])), string(kata.AsUnix(solved[name]))
		diff.WriteString(udiff.Unified("a/"+shown, "b/"+shown, from, to))
	}
	return diff.String()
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
