package drill

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/width"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/safehcl"
)

// maxAnswerBytes limits the line that holds an answer.
const maxAnswerBytes = 2000

// A lineReader gives the next line. more is false after q, Ctrl-C or the end of input.
type lineReader func() (line string, more bool)

// prompted reads standard input after a prompt, and lets the line be edited where that is possible.
func prompted(ctx context.Context, out console.Console, prompt string) lineReader {
	const longestEcho = 200
	typed := term.IsTerminal(int(os.Stdin.Fd()))
	if typed && out.Terminal {
		return edited(ctx, out, newLineEditor(os.Stdin, out, prompt))
	}
	read := plain(ctx, os.Stdin)
	return func() (string, bool) {
		out.Print(prompt)
		line, more := read()
		if !typed { // a terminal would have shown it
			out.Println(console.PrintableLine(console.Shorten(trim(line), longestEcho)))
		}
		return line, more
	}
}

// plain reads lines without a prompt. Of one that is too long for an answer, it
// gives just enough to show that, and skips the rest.
func plain(ctx context.Context, input io.Reader) lineReader {
	buffer := bufio.NewReaderSize(input, maxAnswerBytes+len("\r\n"))
	midLine := false
	read := func() (string, error) {
		for {
			skip := midLine
			part, cut, err := buffer.ReadLine()
			midLine = cut
			if !skip || err != nil {
				return string(part), err
			}
		}
	}
	return func() (string, bool) {
		line, err := awaitLine(ctx, read)
		return line, err == nil && !isQuit(line)
	}
}

// edited reads from a terminal, with the usual editing keys and a history.
func edited(ctx context.Context, out console.Console, editor *term.Terminal) lineReader {
	return func() (string, bool) {
		before, err := term.MakeRaw(int(os.Stdin.Fd()))
		if err == nil {
			defer func() { _ = term.Restore(int(os.Stdin.Fd()), before) }()
		}
		size := out.Size()
		_ = editor.SetSize(size.Columns, size.Rows) // it can only fail to write, as any other output can
		line, err := awaitLine(ctx, editor.ReadLine)
		if err != nil {
			out.Print("\r\n")
		}
		return line, err == nil && !isQuit(line)
	}
}

func isQuit(line string) bool {
	word := strings.ToLower(width.Fold.String(trim(line)))
	return word == "q" || word == "quit" || word == "exit"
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

// typeNarrow replaces a wide character as it is typed, because the editor would
// misplace the cursor after it. What a Japanese input method types becomes the
// ASCII on its key. No answer holds any other wide character, so that shows as "?".
func typeNarrow(line string, position int, key rune) (newLine string, newPosition int, replaced bool) {
	bracketKeys := map[rune]string{'「': "[", '」': "]", '『': "{", '』': "}"}
	narrow := cmp.Or(bracketKeys[key], safehcl.HalfWidth(key))
	if console.IsWide(key) {
		narrow = cmp.Or(narrow, "?")
	}
	if narrow == "" || len(line) > maxAnswerBytes {
		return "", 0, false
	}
	return line[:position] + narrow + line[position:], position + len(narrow), true
}
