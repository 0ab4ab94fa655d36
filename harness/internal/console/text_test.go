package console

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/message"
)

func TestUsersTextStaysText(t *testing.T) {
	assert.Equal(t, `\u001b[2J\u000d\u202e型`+"\n", Printable("\x1b[2J\r\u202e型\r\n"))
	assert.Equal(t, `a\nb`, PrintableLine("a\nb"))
}

func TestRowsLineUpInBothLanguages(t *testing.T) {
	t.Setenv("KATA_LANG", "en")
	assert.Equal(t, "got    a\n       b\n", Row(message.Got, "a\nb"))
	t.Setenv("KATA_LANG", "ja")
	assert.Equal(t, "実際   a\n       b\n", Row(message.Got, "a\nb"))
}

func TestATableLinesUpWhatIsSeen(t *testing.T) {
	painted, long := Console{colour: true}.Paint(Red, "a"), Pad("long", widestColumn+1)
	assert.Equal(t,
		"型  b    c\n"+painted+"   ddd  e\n         f\n",
		Table([][]string{{"型", "b", "c"}, {painted, "ddd", "e\nf"}}),
	)
	assert.Equal(t, Pad("a", widestColumn)+"  b\n"+long+"  c\n", Table([][]string{{"a", "b"}, {long, "c"}}))
	assert.Empty(t, Table(nil))
}

func TestAFailureReadsAsInGoTest(t *testing.T) {
	assert.Equal(t, "--- FAIL: TestA\n    got    a\n           b\n", Console{}.Failure("TestA", "got    a\n       b\n"))
}
