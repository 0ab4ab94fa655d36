package safehcl

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"pgregory.net/rapid"
)

func requireRoundTrip(t *testing.T, value cty.Value) {
	printed := Format(value)
	require.False(t, strings.ContainsFunc(printed, func(r rune) bool { return !unicode.IsPrint(r) }),
		"%q hides a character", printed)
	expr, err := ParseExpression("printed", []byte(printed), len(printed))
	require.NoError(t, err, printed)
	read, err := Literal(expr)
	require.NoError(t, err, printed)
	require.Nil(t, Compare("value", value, read, ValueOnly), printed)
}

func values(depth int) *rapid.Generator[cty.Value] {
	pieces := rapid.SampledFrom([]string{"$", "%", "{", "}", "~", `\`, `"`, "\x01", "\n", "\u200b", "\U000E0001", "for",
		"null", "true", "a"})
	texts := rapid.Map(rapid.SliceOfN(rapid.OneOf(pieces, pieces, rapid.StringN(1, 1, -1)), 0, 6),
		func(parts []string) string {
			return cty.NormalizeString(strings.Join(parts, ""))
		})
	kinds := []*rapid.Generator[cty.Value]{
		rapid.Map(texts, cty.StringVal),
		rapid.Map(rapid.StringMatching(`-?\d{1,30}(\.\d{1,30})?(e-?\d{1,2})?`), cty.MustParseNumberVal),
		rapid.SampledFrom([]cty.Value{cty.True, cty.False, cty.NullVal(cty.String)}),
	}
	if depth > 0 {
		inner := values(depth - 1)
		kinds = append(kinds, rapid.Map(rapid.MapOfN(texts, inner, 0, 3), cty.ObjectVal),
			rapid.Map(rapid.SliceOfN(inner, 0, 3), cty.TupleVal))
	}
	return rapid.OneOf(kinds...)
}

func TestAPrintedValueReadsBackTheSame(t *testing.T) {
	generator := values(2)
	for seed := range 5000 {
		requireRoundTrip(t, generator.Example(seed))
	}
}

func TestTemplatesAndKeywordsAreEscaped(t *testing.T) {
	for _, src := range []string{`"$${x}\u0001"`, `"%%{if}"`, `{ "for" = 1, "null" = 2 }`, `"型 é"`} {
		printed, err := literal(src)
		require.NoError(t, err)
		assert.Equal(t, src, printed)
	}
}
