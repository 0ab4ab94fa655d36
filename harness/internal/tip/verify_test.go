//go:build verify

package tip_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
	"tfkata/harness/katatest"
)

// Engines differ in the line at which they report a mistake, and in which error comes first.
// Short of a full run, they share the mistakes out among them.
func TestVerifyTipsFollowFromEachEnginesError(t *testing.T) {
	engines, mistakes := katatest.Engines(t), allMistakes()
	slices.SortFunc(mistakes, func(a, b mistake) int { return strings.Compare(a.src, b.src) })
	for share, engine := range engines {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			t.Parallel()
			for i, m := range mistakes {
				if i%len(engines) != share && !katatest.Full() {
					continue
				}
				if _, err := safehcl.Parse(m.name, []byte(m.src), kata.MaxFileBytes); err != nil || m.tip == "" {
					continue // what does not parse never reaches an engine
				}
				files, input := kata.Files{m.name: []byte(m.src)}, "v = 5"
				if m.name == "a.tfvars" {
					files = kata.Files{"a.tf": []byte("variable \"v\" { default = 1 }\nvariable \"w\" {}")}
					input = m.src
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
				assert.Equal(t, !shortCircuits, crashes(t, engine, condition), "%s on %s", condition,
					katatest.Label(engine))
			}
		}
	}
}

func TestVerifyFeaturesWorkFromTheirVersionsOn(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		printed, err := engine.Run(t.Context(), t.TempDir(), "version")
		require.NoError(t, err)
		for src := range newerModules {
			unmet := needsOf(src).UnmetBy(strings.Fields(printed)[0], engine.Version)
			errs := katatest.Apply(t, engine, kata.Files{"a.tf": []byte(src)}, ".", "v = null").Errors
			assert.Equal(t, len(unmet) > 0, len(errs) > 0, "%s on %s: %v", src, katatest.Label(engine), errs)
		}
	}
}

// crashes gives null to a rule, and checks the tip on its crash if there is one.
func crashes(t *testing.T, engine katatest.Engine, condition string) bool {
	src := []byte(withRule(condition))
	for _, err := range katatest.Apply(t, engine, kata.Files{"a.tf": src}, ".", "v = null").Errors {
		if !strings.HasPrefix(err.Text, "Invalid value for variable") {
			require.Contains(t, tip.ForCrash(variableIn(t, "a.tf", string(src)), err.Pos.Line, err.Text),
				message.TipNullFirst.String(), err.Text)
			return true
		}
	}
	return false
}

// refusals gives each rule a variable of its own and one value, all in one
// module. It gives an error of each rule that has any, as if that rule stood alone in its file.
func refusals(t *testing.T, engine katatest.Engine, conditions []string, value string) map[string]outcome.Error {
	var src, input string
	for i, condition := range conditions {
		name := "v" + strconv.Itoa(i)
		src, input = src+rack(name, condition), input+name+" = "+value+"\n"
	}
	linesEach, errs := strings.Count(rack("v", ""), "\n"), map[string]outcome.Error{}
	for _, err := range katatest.Apply(t, engine, kata.Files{"a.tf": []byte(src)}, ".", input).Errors {
		require.Equal(t, "a.tf", err.File, err.Text)
		condition := conditions[err.Pos.Line/linesEach]
		err.Pos.Line %= linesEach
		errs[condition] = err
	}
	// An error that the engine finds before it looks at the values hides the later ones.
	rest := slices.DeleteFunc(slices.Clone(conditions),
		func(condition string) bool { return errs[condition].Text != "" })
	if len(errs) > 0 && len(rest) > 0 {
		maps.Copy(errs, refusals(t, engine, rest, value))
	}
	return errs
}

func TestVerifyWrongRulesFailAsTheirTipsSay(t *testing.T) {
	var lax, strict []string
	tips := map[string]string{}
	for _, m := range laxRules().in("", "@") {
		lax = append(lax, m.src)
	}
	for _, m := range slices.Concat(strictRules().in("", "@"), strictRules().in("", "try(@, false)")) {
		if !strings.HasPrefix(m.src, "try(try(") {
			strict, tips[m.src] = append(strict, m.src), m.tip
		}
	}
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			assert.Empty(t, refusals(t, engine, lax, badRack))
			assert.Empty(t, refusals(t, engine, rightRules, goodRack))
			blocked := refusals(t, engine, rightRules, badRack)
			for _, condition := range rightRules {
				assert.Equal(t, outcome.Validation, blocked[condition].Class, condition)
			}
			errs := refusals(t, engine, strict, goodRack)
			for _, condition := range strict {
				err, variable := errs[condition], variableIn(t, "a.tf", rack("v", condition))
				advice := tip.ForCrash(variable, err.Pos.Line, err.Text)
				if err.Class == outcome.Validation {
					_, advice = tip.ForStrictRule(variable, err.Pos.Line)
				}
				assert.NotEmpty(t, err.Text, "the engine accepts %s", condition)
				assert.Equal(t, tips[condition], advice, "%s\n%s", condition, err.Text)
			}
		})
	}
}
