package safehcl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest/fuzzseed"
)

// FuzzParse goes the way of predictions.hcl: parse, evaluate, print.
// What is printed must read back as the same value.
func FuzzParse(f *testing.F) {
	for _, seed := range fuzzseed.From("a = todo\n", "a = { b = [1, \"x\", null] }\n", "a = <<E\n${1}\nE\n",
		"a = -1e900", `a = { "for" = "$${x}%%{y}\u0001" }`, "a = “x”", `{"a": ["${b}", 1]}`) {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, src string, asJSON bool) {
		name := map[bool]string{false: "a.hcl", true: "a.json"}[asJSON]
		file, err := Parse(name, []byte(src), maxBytes)
		if err != nil {
			require.True(t, strings.HasPrefix(err.Error(), name), "the error %q names no file", err)
			return
		}
		attributes, _ := file.Body.JustAttributes()
		for _, attribute := range attributes {
			if result, err := Literal(attribute.Expr); err == nil {
				requireRoundTrip(t, result)
			}
		}
	})
}
