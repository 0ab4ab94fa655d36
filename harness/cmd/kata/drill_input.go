package main

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/learn/drill"
	"tfkata/harness/internal/safehcl"
)

// answerReader reads the drill's answers from standard input.
type answerReader interface {
	// next gives a line. more is false after q, Ctrl-C or the end of input.
	next(ctx context.Context) (line string, more bool)
}

// newAnswerReader prompts on out, and lets the line be edited where that is possible.
func newAnswerReader(out console.Console, prompt string) answerReader {
	typed := term.IsTerminal(int(os.Stdin.Fd()))
	if !typed || !out.Terminal {
		return promptingReader{answerReader: newPlainAnswerReader(os.Stdin), out: out, prompt: prompt, echo: !typed}
	}
	return editingReader{editor: newLineEditor(os.Stdin, out, prompt), out: out}
}

func newLineEditor(keys io.Reader, display io.Writer, prompt string) *term.Terminal {
	// The editor takes every character for one column. NUL fills none, and so makes up for a wide one.
	prompt += strings.Repeat("\x00", console.Width(prompt)-utf8.RuneCountInString(prompt))
	editor := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, display}, prompt)
	editor.AutoCompleteCallback = typeNarrow
	return editor
}

// awaitLine runs read, but stops waiting for it when a signal ends ctx.
func awaitLine(ctx context.Context, read func() (string, error)) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		return line, err
	}
}

// plainReader reads lines without a prompt. Of one that is too long for an
// answer, it gives just enough to show that, and skips the rest.
type plainReader struct {
	input   *bufio.Reader
	midLine bool
}

func newPlainAnswerReader(input io.Reader) *plainReader {
	return &plainReader{input: bufio.NewReaderSize(input, drill.MaxAnswerBytes+len("\r\n"))}
}

func (r *plainReader) next(ctx context.Context) (string, bool) {
	line, err := awaitLine(ctx, func() (string, error) {
		for {
			skip := r.midLine
			part, cut, err := r.input.ReadLine()
			if r.midLine = cut; !skip || err != nil {
				return string(part), err
			}
		}
	})
	return line, err == nil && !drill.IsQuit(line)
}

// promptingReader adds a prompt. With echo it also shows the line, as a terminal would have.
type promptingReader struct {
	answerReader
	out    console.Console
	prompt string
	echo   bool
}

func (r promptingReader) next(ctx context.Context) (string, bool) {
	const longestEcho = 200
	r.out.Print(r.prompt)
	line, more := r.answerReader.next(ctx)
	if r.echo {
		r.out.Println(console.PrintableLine(console.Shorten(string(safehcl.WithoutBOM([]byte(line))), longestEcho)))
	}
	return line, more
}

// editingReader reads from a terminal, with the usual editing keys and a history.
type editingReader struct {
	editor *term.Terminal
	out    console.Console
}

func (r editingReader) next(ctx context.Context) (string, bool) {
	if before, err := term.MakeRaw(int(os.Stdin.Fd())); err == nil {
		defer func() { _ = term.Restore(int(os.Stdin.Fd()), before) }()
	}
	size := r.out.Size()
	_ = r.editor.SetSize(size.Columns, size.Rows) // it can only fail to write, as any other output can
	line, err := awaitLine(ctx, r.editor.ReadLine)
	if err != nil {
		r.out.Print("\r\n")
		return "", false
	}
	return line, !drill.IsQuit(line)
}

// typeNarrow replaces a wide character as it is typed, because the editor would
// misplace the cursor after it. What a Japanese input method types becomes the
// ASCII on its key. No answer holds any other wide character, so that shows as "?".
func typeNarrow(line string, position int, key rune) (newLine string, newPosition int, replaced bool) {
	bracketKeys := map[rune]string{'「': "[", '」': "]", '『': "{", '』': "}"}
	narrow := cmp.Or(bracketKeys[key], safehcl.HalfWidth(key))
	if console.IsWide(key) {
		narrow = cmp.Or(narrow, "?")
	}
	if narrow == "" || len(line) > drill.MaxAnswerBytes {
		return "", 0, false
	}
	return line[:position] + narrow + line[position:], position + len(narrow), true
}
