package drill

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
		"あい\x7f\r":          `?`,
		"nul\x01\x0bnull\r": `null`,
	} {
		line, err := newLineEditor(strings.NewReader(typed), io.Discard, "答え ").ReadLine()
		require.NoError(t, err)
		assert.Equal(t, want, line)
	}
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
