package safehcl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/safehcl"
)

func parse(t *testing.T, src string) cty.Value {
	lines, err := notation.Parse("v = " + src)
	require.NoError(t, err)
	return lines[0].Value
}

func TestCompare(t *testing.T) {
	// The last two columns are the path that differs, or "" for equal.
	for _, c := range [][4]string{
		{`3`, `3.0`, "", ""},
		{`3`, `"3"`, "v", "v"},
		{`null`, `""`, "v", "v"},
		{`[1]`, `tolist([1])`, "", "v"},
		{`["a", "b"]`, `toset(["b", "a"])`, "", "v"},
		{`{ a = [1] }`, `{ a = tolist([1]) }`, "", "v.a"},
		{`{ a = 1 }`, `tomap({ a = 1 })`, "", "v"},
		{`[]`, `{}`, "v", "v"},
		{`[1, 2]`, `[1]`, "v", "v"},
		{`{ "a b" = [1, 2] }`, `{ "a b" = [1, 3] }`, `v["a b"][1]`, `v["a b"][1]`},
		{`{ a = null }`, `{}`, "v.a", "v.a"},
		{`{}`, `{ a = null }`, "v.a", "v.a"},
	} {
		for strictness, want := range map[safehcl.Strictness]string{
			safehcl.ValueOnly: c[2], safehcl.ValueAndType: c[3],
		} {
			got := ""
			if difference := safehcl.Compare("v", parse(t, c[0]), parse(t, c[1]), strictness); difference != nil {
				got = difference.Path
			}
			assert.Equal(t, want, got, "%s against %s", c[0], c[1])
		}
	}
}

func TestDifferentValuesNeverPrintAlike(t *testing.T) {
	printed := map[string]string{}
	for _, src := range []string{
		`3`, `"3"`, `"3 "`, `"3\u00a0"`, `"3\u200b"`, `3.0000000000000000000001`, `null`, `"null"`, `[]`, `{}`,
		`["a, b"]`, `["a", "b"]`, `{ a = 1, b = 2 }`, `{ "a = 1, b" = 2 }`, `"\n"`, `"\\n"`,
	} {
		text := safehcl.Format(parse(t, src))
		assert.NotContains(t, printed, text, src)
		assert.Regexp(t, `^[ -~]+$`, text)
		printed[text] = src
	}
}
