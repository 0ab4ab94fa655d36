package safehcl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const maxBytes = 64 << 10

var repeat = strings.Repeat

func TestRefusals(t *testing.T) {
	t.Setenv("KATA_LANG", "en")
	for name, c := range map[string]struct{ file, src, want string }{
		"UTF-16":             {"a.tf", "\xff\xfea\x00", "a.tf:1: The file is saved as UTF-16"},
		"UTF-16 without BOM": {"a.tf", "a\x00=\x00", "a.tf:1: The file is saved as UTF-16"},
		"full-width space":   {"a.tf", "\na =\u30001\n", "a.tf:2: There is a full-width space"},
		"full-width equals": {
			"a.tf", "a ＝ 1\n", "a.tf:1: There is a full-width ＝ (U+FF1D) here. Replace it with =.",
		},
		"ideographic comma": {"a.tf", "a = [1、2]\n", "There is a full-width 、 (U+3001) here. Replace it with ,."},
		"corner brackets": {
			"a.tf", "a = 「x」\n",
			`There is a full-width 「 (U+300C) here. Replace it with " for a string, or with [ for a list.`,
		},
		"corner closing":     {"a.tf", "a = \"x」\n", `There is a full-width 」 (U+300D) here. Replace it with " for`},
		"ideographic stop":   {"a.tf", "a = 1。5\n", "。 (U+3002) here. Replace it with .."},
		"CR":                 {"a.tf", "a = 1\rb = 2\r", "a.tf:1: A line ends in CR alone"},
		"CR after one line":  {"a.tf", "a = 1\r", "a.tf:1: A line ends in CR alone"},
		"CR after a comment": {"a.hcl", "# c\r\ra = 1\r\n", "a.hcl:1: A line ends in CR alone"},
		"no-break space":     {"a.tf", "b {\n\u00a0a = 1\n}\n", "a.tf:2: There is a no-break space (U+00A0)"},
		"curly quotes":       {"a.tf", "a = “x”\n", "a.tf:1: There is a curly quote “"},
		"curly closing":      {"a.tf", "a = 1\nb = \"x”\n", "a.tf:2: There is a curly quote ”"},
		"zero-width space":   {"a.tf", "a = \u200b1\n", "U+200B"},
		"control character":  {"a.tf", "a = 1\n\x1b[0m", `a.tf:2: The character \u001b (U+001B)`},
		"Shift_JIS string":   {"a.tf", "a = \"\x8c\x5e\"\n", "a.tf:1: This line is not UTF-8"},
		"conflict": {
			"a.tf", "a = 1\n<<<<<<< HEAD\nb = 1\n=======\nb = 2\n>>>>>>> main\n", "a.tf:2: A merge-conflict marker",
		},
		"conflict in JSON": {"a.tf.json", "{\r\n<<<<<<< HEAD\r\n}", "a.tf.json:2: A merge-conflict marker"},
		"space in JSON":    {"a.tf.json", "{\n\"a\":\u30001}", "a.tf.json:2: There is a full-width space"},
		"bad JSON":         {"a.tf.json", "{\n\"a\": 1,\n}", "a.tf.json:3: "},
		"syntax":           {"a.tf", "a = 1\nb {\n", "a.tf:2: Unclosed configuration block"},
		"size":             {"a.tf", repeat("#", maxBytes+1), "larger than the limit of 64 KiB"},
		"nesting":          {"a.tf", "a = " + repeat("[", 101), "a.tf:1: This is nested deeper"},
		"nested templates": {"a.tf", "a = " + repeat(`"${`, 101), "nested deeper"},
		"nested JSON":      {"a.tf.json", repeat("[", 101), "nested deeper"},
		"nested JSON type": {"a.tf.json", `{"type": "` + repeat("list(", 101) + `"}`, "nested deeper"},
		"operators":        {"a.tf", "a = 1" + repeat("+1", 1001), "more than the limit of 1000 operators"},
		"operators in parts": {
			"a.tf", "a = (1" + repeat("+1", 600) + ") + (1" + repeat("\n+1", 600) + ")", "operators",
		},
		"operators in a for": {"a.tf", "a = {for k in x: k => " + repeat("!\n", 1001) + "true}", "operators"},
		"operators in JSON":  {"a.tf.json", `{"a": "${` + repeat("!", 1001) + `true}"}`, "operators"},
		"template ifs":       {"a.tf", `a = "` + repeat("%{if true}", 1001) + `"`, "operators"},
	} {
		_, err := Parse(c.file, []byte(c.src), maxBytes)
		assert.ErrorContains(t, err, c.want, name)
	}
}

func TestHarmlessFilesPass(t *testing.T) {
	for name, src := range map[string]string{
		"empty":                "",
		"BOM and CRLF":         "\uFEFFa = 1\r\n",
		"odd text in comments": "# 型\u3000＝ “x” \x8c\x5e\n/*\n=======\n*/\na = \"\u3000“\"\n",
		"a stray CR":           "# a\rb\na = 1\nb = 2\n",
		"nesting at the limit": "a = " + repeat("[", 100) + repeat("]", 100),
		"at the limit":         "a = 1" + repeat("+1", 1000),
		"many short ones":      "a = [" + repeat("-1, ", 3000) + "]\nb = {\n" + repeat("k = -1 # c\n", 3000) + "}",
	} {
		_, err := Parse("a.tf", []byte(src), maxBytes)
		assert.NoError(t, err, name)
	}
}

func TestCallsAreFoundEverywhere(t *testing.T) {
	native,
		err := Parse("a.tf", []byte("a = \"${one(1)}\"\nb = (core::two /* */\n(2))\nc = \"text(3)\" # note(4)\n"),
		maxBytes)
	require.NoError(t, err)
	assert.Equal(t, []Call{{"one", 1}, {"two", 2}}, native.Calls)

	json, err := Parse("a.tf.json", []byte("{\"${key(1)}\":\n[\"\\u0024{escaped(2)}\", \"text(3)\"]}"), maxBytes)
	require.NoError(t, err)
	assert.Equal(t, []Call{{"key", 1}, {"escaped", 2}}, json.Calls)
}

func literal(src string) (string, error) {
	expr, err := ParseExpression("a", []byte(src), maxBytes)
	if err != nil {
		return "", err
	}
	result, err := Literal(expr)
	if err != nil {
		return "", err
	}
	return Format(result), nil
}

func TestLiteral(t *testing.T) {
	got, err := literal(`{ a = [-1.50, (true), null], "b c": "x" }`)
	require.NoError(t, err)
	assert.Equal(t, `{ a = [-1.5, true, null], "b c" = "x" }`, got)

	for _, src := range []string{
		`1 + 1`, `[for x in [1] : x]`, `upper("a")`, `word`, `!true`, `"%{for x in [1]}a%{endfor}"`, `1e-100000`,
		`"a${1e99999999}"`, `{ 1e99999999 = 1 }`,
	} {
		_, err := literal(src)
		assert.Error(t, err, src)
	}
}
