package drill

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
)

func TestALongLineIsCutAndItsRestSkipped(t *testing.T) {
	longest := strings.Repeat("1", maxAnswerBytes)
	input := longest + "\r\n" + strings.Repeat("[", bufio.MaxScanTokenSize) + "\nlast"
	read := plain(t.Context(), strings.NewReader(input))
	var lines []string
	for line, more := read(); more; line, more = read() {
		lines = append(lines, line)
	}
	require.Len(t, lines, 3)
	assert.Equal(t, longest, lines[0])
	assert.Len(t, lines[1], maxAnswerBytes+2)
	assert.Equal(t, "last", lines[2])
}

func TestASignalEndsTheWaitForAnAnswer(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	_, more := plain(ctx, silent)()
	assert.False(t, more)
}

func TestWideCharactersAreTypedNarrow(t *testing.T) {
	for typed, want := range map[string]string{
		"「”ａ”、　１。５」\r":      `["a", 1.5]`,
		"｛ａ＝ー３｝\r":          `{a=-3}`,
		"１３\x1b[D２\r":       `123`,
		"あい\x7f\r":          `あ`,
		"拒否\r":              `blocked`,
		"あ\x7fブロック\r":       `blocked`,
		"エラー\r":             `error`,
		"拒\x7f否\r":          `あ`,
		"a ? b\r":           `a ? b`,
		"nul\x01\x0bnull\r": `null`,
	} {
		line, err := newLineEditor(strings.NewReader(typed), io.Discard, "答え ").readLine()
		require.NoError(t, err)
		assert.Equal(t, want, line)
	}
}

// A verdict is followed at once by the next question, so the two must fit together.
func TestAHardRoundFitsEightyByTwentyFour(t *testing.T) {
	turns := play(t, Hard, 300, 2, expert)
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		sections := sectionsOfTheLessons(t)
		tallestQuestion, tallestVerdict := 0, 0
		for _, turn := range turns {
			wrong := verdict{subject: turn.card.subject}
			if turn.target != nil {
				wrong.belief = *turn.target
			}
			round := &Round{current: turn.card, count: DefaultCount}
			rows := rowsOf(t, sections, func(s Screen) { s.question(round) })
			const heading = 2
			require.Equal(t, heading+strings.Count(console.Table(turn.rows()), "\n"), rows, "a line of code is wrapped")
			tallestQuestion = max(tallestQuestion, rows)
			tallestVerdict = max(tallestVerdict, rowsOf(t, sections, func(s Screen) { s.verdict(turn.card, wrong) }))
		}
		const prompt = 1
		t.Log(language, tallestQuestion, tallestVerdict)
		assert.LessOrEqual(t, tallestQuestion, 12, language)
		assert.LessOrEqual(t, tallestVerdict+tallestQuestion+prompt, 24, language)
	}
}

// rowsOf counts the lines that show prints for 80 columns, and checks that none is wider.
func rowsOf(t *testing.T, sections Sections, show func(Screen)) int {
	t.Helper()
	path := filepath.Join(t.TempDir(), "screen")
	file, err := os.Create(path)
	require.NoError(t, err)
	show(Screen{Out: console.On(file), Sections: sections})
	require.NoError(t, file.Close())
	printed, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(printed)) {
		require.LessOrEqual(t, console.Width(line), 80, line)
	}
	return bytes.Count(printed, []byte("\n"))
}

func TestAWideObjectIsBrokenAtItsAttributes(t *testing.T) {
	const source = `list(object({ a = optional(number, 1), b = object({ c = bool, d = bool }) }))`
	assert.Equal(t, []string{source}, breakObject(source, len(source)))
	assert.Equal(t, "list(object({\n  a = optional(number, 1)\n  b = object({ c = bool, d = bool })\n}))",
		strings.Join(breakObject(source, 40), "\n"))
	assert.Equal(t, "list(object({\n  a = optional(number, 1)\n  b = object({\n    c = bool\n    d = bool\n  })\n}))",
		strings.Join(breakObject(source, 10), "\n"))
	assert.Equal(t, []string{`[1, 2]`}, breakObject(`[1, 2]`, 1))
}
