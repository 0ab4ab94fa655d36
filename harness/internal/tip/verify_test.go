//go:build verify

package tip_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
	"tfkata/harness/katatest"
)

// Engines differ in the line at which they report a mistake, and in which error comes first.
func TestVerifyTipsFollowFromEachEnginesError(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			t.Parallel()
			for _, m := range allMistakes() {
				if _, err := safehcl.Parse(m.name, []byte(m.src), kata.MaxFileBytes); err != nil || m.tip == "" {
					continue // what does not parse never reaches an engine
				}
				files, input := kata.Files{m.name: []byte(m.src)}, "v = 5"
				if m.name == "a.tfvars" {
					files, input = kata.Files{"a.tf": []byte("variable \"v\" { default = 1 }\nvariable \"w\" {}")}, m.src
				}
				errs := katatest.Apply(t, engine, files, ".", input).Errors
				if assert.NotEmpty(t, errs, "the engine accepts %s", m.src) {
					assert.Equal(t, m.tip, tip.ForFile(m.name, []byte(m.src), errs[0].Pos.Line), "%s\n%v", m.src, errs)
				}
			}
		})
	}
}

func TestVerifyNullGuardsCrashWhereTheyAreSaidTo(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		shortCircuits := !crashes(t, engine, "false && var.v > 1")
		for condition, relies := range guards {
			if relies {
				assert.Equal(t, !shortCircuits, crashes(t, engine, condition), "%s on %s", condition, katatest.Label(engine))
			}
		}
	}
}

// crashes gives null to a rule, and checks the tip on its crash if there is one.
func crashes(t *testing.T, engine katatest.Engine, condition string) bool {
	src := []byte(withRule(condition))
	for _, err := range katatest.Apply(t, engine, kata.Files{"a.tf": src}, ".", "v = null").Errors {
		if !strings.HasPrefix(err.Text, "Invalid value for variable") {
			require.Contains(t, tip.ForCrash(variableIn(t, "a.tf", string(src)), err.Pos.Line, err.Text), message.TipNullFirst.String(), err.Text)
			return true
		}
	}
	return false
}
