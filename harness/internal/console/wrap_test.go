package console

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestWrap(t *testing.T) {
	for text, want := range map[string][]string{
		"one two three four five\n\nsix":      {"one two three four\n", "five\n", "\n", "six\n"},
		"  - one two three four five":         {"  - one two three\n", "    four five\n"},
		"あいうえおかきくけこさし":                        {"あいうえおかきくけこ\n", "さし\n"},
		"あいうえおかきくけこ。さし":                       {"あいうえおかきくけ\n", "こ。さし\n"},
		"あいうえおかきくけ「こ」":                        {"あいうえおかきくけ\n", "「こ」\n"},
		"あいうえおかきくは optional です":               {"あいうえおかきくは\n", "optional です\n"},
		"one two three `a = b + c` four":      {"one two three\n", "`a = b + c` four\n"},
		"\x1b[31mone two three four\x1b[0m a": {"\x1b[31mone two three four\x1b[0m a\n"},
		"one two { a = 12345 }":               {"one two { a =\n", "12345 }\n"},
		"see all: go tool kata check":         {"see all:\n", "go tool kata check\n"},
		"      go tool kata check":            {"  go tool kata check\n"},
		"go tool kata explain --type number":  {"go tool kata explain", " --type number\n"},
		"TF_VAR_a=1 terraform plan -out x":    {"TF_VAR_a=1 terraform", " plan -out x\n"},
	} {
		assert.Equal(t, want, Wrap(text, 20, 0), text)
	}
}

func TestWrappedRowsFitAndLoseNothing(t *testing.T) {
	piece := rapid.SampledFrom(
		[]string{
			" ",
			"   ",
			"\t",
			"\n",
			"- ",
			"`",
			"word",
			strings.Repeat("long", 9),
			"go test ",
			"型",
			"、",
			"「",
			"e\u0301",
		},
	)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		columns, limit := rapid.IntRange(6, 40).Draw(t, "columns"), rapid.IntRange(1, 5).Draw(t, "limit")
		rows := Wrap(text, columns, rapid.IntRange(0, 11).Draw(t, "indent"))
		for _, row := range append(Clip(rows, columns, limit), rows...) {
			assert.LessOrEqual(t, Width(row), columns, row)
		}
		paged := ""
		for _, page := range Pages(rows, limit) {
			assert.LessOrEqual(t, len(page), limit)
			paged += strings.Join(page, "")
		}
		assert.Equal(t, strings.Join(strings.Fields(text), ""), strings.Join(strings.Fields(paged), ""))
	})
}

func TestACommandStaysOnOnePage(t *testing.T) {
	rows := Wrap("first\ngo tool kata explain --type number", 20, 0)
	assert.Equal(t, [][]string{rows[:1], rows[1:]}, Pages(rows, 2))
}
