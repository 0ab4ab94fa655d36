package drill

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"golang.org/x/term"
	"golang.org/x/text/width"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/safehcl"
)

// maxAnswerBytes limits the line that holds an answer.
const maxAnswerBytes = 2000

// japaneseWords are what learners type for the words that stand for no value.
var japaneseWords = map[string]string{"拒否": "blocked", "ブロック": "blocked", "エラー": "error"}

var (
	// loneWord matches a word with nothing after it but a comment: blocked # too long
	loneWord = regexp.MustCompile(`^(\w+)\s*($|#|//|/\*)`)
	// conversion matches the name in toset([23]) or tostring(null), which is how the
	// engine shows a type. tostring(23) does not match: it would leave the work to us.
	conversion = regexp.MustCompile(`\bto(?:list|set|map)(\()|\bto(?:string|number|bool)(\(\s*null)`)
)

// read gives the answer in a line: a literal, blocked, or for a module also error.
func (c *card) read(line string) (answer cty.Value, readable bool) {
	if len(line) > maxAnswerBytes {
		return null, false
	}
	_, isModule := c.question.(module)
	word := loneWord.FindStringSubmatch(asLiteral(line))
	if word != nil && (word[1] == "blocked" || word[1] == "error" && isModule) {
		return blocked, true
	}
	return readLiteral(asLiteral(line))
}

// asLiteral translates a Japanese word, and leaves of a conversion only its parentheses.
func asLiteral(line string) string {
	return cmp.Or(japaneseWords[trim(line)], conversion.ReplaceAllString(trim(line), "$1$2"))
}

// trim drops the space around a line, and the mark that Windows puts before piped text.
func trim(line string) string { return strings.TrimSpace(string(safehcl.WithoutBOM([]byte(line)))) }

func isJapanese(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }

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
func edited(ctx context.Context, out console.Console, editor *lineEditor) lineReader {
	return func() (string, bool) {
		before, err := term.MakeRaw(int(os.Stdin.Fd()))
		if err == nil {
			defer func() { _ = term.Restore(int(os.Stdin.Fd()), before) }()
		}
		size := out.Size()
		_ = editor.SetSize(size.Columns, size.Rows) // it can only fail to write, as any other output can
		line, err := awaitLine(ctx, editor.readLine)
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

// lineEditor adapts package term's editor, which takes every character for one column, to Japanese.
type lineEditor struct {
	*term.Terminal
	// replaced holds the wide characters that have been typed.
	replaced string
}

func newLineEditor(keys io.Reader, display io.Writer, prompt string) *lineEditor {
	// NUL fills no column, and so makes up for a wide character.
	prompt += strings.Repeat("\x00", console.Width(prompt)-utf8.RuneCountInString(prompt))
	e := &lineEditor{Terminal: term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{keys, display}, prompt)}
	e.AutoCompleteCallback = e.typeNarrow
	return e
}

// readLine puts a Japanese character in the place of each "?" that stands for one.
func (e *lineEditor) readLine() (string, error) {
	line, err := e.ReadLine()
	if strings.ContainsFunc(e.replaced, isJapanese) {
		line = strings.ReplaceAll(line, "?", "あ")
	}
	return line, err
}

// typeNarrow replaces a wide character as it is typed. What an input method types
// becomes the ASCII on its key, one of the [japaneseWords] English, and all else "?".
func (e *lineEditor) typeNarrow(line string, position int, key rune) (newLine string, newPosition int, ok bool) {
	bracketKeys := map[rune]string{'「': "[", '」': "]", '『': "{", '』': "}"}
	narrow := cmp.Or(bracketKeys[key], safehcl.HalfWidth(key))
	if console.IsWide(key) {
		narrow = cmp.Or(narrow, "?")
	}
	if narrow == "" || len(line) > maxAnswerBytes {
		return "", 0, false
	}
	e.replaced += string(key)
	head := line[:position] + narrow
	for japanese, english := range japaneseWords {
		start := len(head) - utf8.RuneCountInString(japanese)
		if strings.HasSuffix(e.replaced, japanese) && start >= 0 && head[start] == '?' {
			head = head[:start] + english
		}
	}
	return head + line[position:], len(head), true
}
