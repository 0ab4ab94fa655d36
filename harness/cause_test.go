package harness_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

// failureOf is what a learner reads of the specs that match only, with some of the starter's files replaced.
func failureOf(t *testing.T, step katatest.Exercise, only string, changes text, env ...string) string {
	return katatest.Messages(katatest.Judge(t, step, starterWith(t, step, changes),
		katatest.Options{Only: only, Env: env}))
}

func TestATipStandsBetweenTheErrorAndThePlace(t *testing.T) {
	t.Parallel()
	checkTips(t, katatest.DefaultEngine(t), "")
}

const jobsAsList = "variable \"service\" {}\nvariable \"jobs\" {\n  type = list(any)\n  default = {}\n}"

// checkTips tries the cases whose names match a pattern.
func checkTips(t *testing.T, engine katatest.Engine, pattern string) {
	for name, c := range map[string]struct {
		step      katatest.Exercise
		only      string
		changes   text
		tip, edit string
	}{
		"found by the engine": {
			first, "QuotedNumber", text{"a.tf": "variable \"a\" {\n  type = int\n}"}, "share one type: number.",
			"a.tf:2",
		},
		"found by the parser": {
			first, "QuotedNumber", text{"a.tf": "variable \"a\" {\n  type = string\n"}, "A } is missing.", "a.tf:1",
		},
		"found by the allow-list": {
			first, "QuotedNumber", text{"a.tf": `vraiable "a" {}`}, "variable, not vraiable", "a.tf:1",
		},
		"found by get": {
			boundary, "TightStops", text{"pool/a.tf": "variable \"a\" {\n  typ = string\n}"}, "type, not typ",
			"pool/a.tf:2",
		},
		"in JSON": {
			first, "QuotedNumber", text{"a.tf.json": `{"variable": {"a": {"type": "boolean"}}}`}, "bool, not boolean",
			"a.tf.json:1",
		},
		"in a var file": {
			"05-optional", "Example", text{"example.tfvars": "service = { name = api }"}, "api is a name",
			"example.tfvars:1",
		},
		"a misnamed variable": {
			first, "QuotedNumber", text{"variables.tf": "variable \"Debug\" {}"}, "Is Debug meant", "variables.tf",
		},
		"a bare map": {
			"02-collections", "QuotedLimitBecomes",
			text{"variables.tf": "variable \"limits\" { type = map }\nvariable \"tags\" {}"}, "means map(any)",
			"variables.tf:1",
		},
		"a default that was given": {
			"04-objects", "JobKeeps", text{"variables.tf": jobsAsList}, "The default {} came", "variables.tf:3",
		},
		"broken predictions": {
			first, "PredictOneAsBool", text{"predictions.hcl": "a = [1、2]"}, ", in place of 、", "predictions.hcl:1",
		},
		"a full-width word": {
			first, "PredictOneAsBool", text{"predictions.hcl": "\uFEFFone_as_bool = ｎｕｌｌ # ?"}, "half-width",
			"predictions.hcl:1",
		},
		"a misnamed prediction": {
			first, "PredictOneAsBool", text{"predictions.hcl": "one_as_bol = 1"}, "Is one_as_bol meant",
			"predictions.hcl",
		},
		"part of a value": {
			"05-optional", "PredictExplicitNull", text{"predictions.hcl": "explicit_null = 4"}, "{ name = value }",
			"predictions.hcl:1",
		},
	} {
		if !regexp.MustCompile(pattern).MatchString(name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			_, afterGot, _ := strings.Cut(failureOf(t, c.step, c.only, c.changes, engine.Settings()...), "\ngot    ")
			_, afterTip, _ := strings.Cut(afterGot, "\ntip    ")
			advice, edit, _ := strings.Cut(afterTip, "\nedit   ")
			assert.Contains(t, advice, c.tip, afterGot)
			assert.True(t, strings.HasPrefix(edit, c.step.Dir()+"/"+c.edit+"\n"), afterGot)
		})
	}
}

func TestAPlainWrongAnswerGetsNoTip(t *testing.T) {
	t.Parallel()
	failure := failureOf(t, first, "QuotedNumber|PredictOneAsBool|PredictPadded",
		text{"predictions.hcl": "one_as_bool = 5\npadded_as_string = todo"})
	assert.Equal(t, 3, strings.Count(failure, "\nedit "))
	assert.NotContains(t, failure, "\ntip ")
}

func TestPredictionsWithCRLineEndsNameThatCause(t *testing.T) {
	t.Parallel()
	predictions := strings.ReplaceAll(string(katatest.Starter(t, first)["predictions.hcl"]), "\n", "\r")
	assert.Contains(t, failureOf(t, first, "PredictOneAsBool", text{"predictions.hcl": predictions}),
		"ends in CR alone")
}

func TestARuleThatCrashesOnNullGetsATip(t *testing.T) {
	t.Parallel()
	const rule = "variable \"platform\" {\n  validation {\n" +
		"    condition = alltrue([for s in var.platform.services : s.port > 0])\n    error_message = \"No.\"\n  }\n}"
	changes := text{"variables.tf": rule}
	failure := failureOf(t, "08-contract", "Rule3Port/Null$", changes, "KATA_LANG=ja")
	assert.Regexp(t, "\n助言   .*null を先に判定.*\n修正   steps/08-contract/variables.tf:3\n", failure)

	// No rule needs a guard against a variable that is null as a whole.
	failure = failureOf(t, "08-contract", "NullIsNoPlatform", changes)
	assert.Regexp(t, "\ntip    .* nullable.\nedit   steps/08-contract/variables.tf:1\n$", failure)
}

func TestEditFollowsAnErrorToTheVariableThatFedIt(t *testing.T) {
	t.Parallel()
	checkTracing(t, katatest.DefaultEngine(t))
}

// Both variables feed the line of modules/listeners at which a set fails.
func checkTracing(t *testing.T, engine katatest.Engine) {
	for _, c := range []struct{ set, untyped string }{{"tight", "loose"}, {"loose", "tight"}} {
		variables := "variable \"" + c.untyped + "\" {}\nvariable \"" + c.set +
			"\" { type = set(number) }\nvariable \"sizes\" {}"
		failure := failureOf(t, boundary, "PoolConverts", text{"variables.tf": variables}, engine.Settings()...)
		assert.Contains(t, failure, "\n       "+c.set+" = [80]\nwant ")
		assert.Contains(t, failure, "at modules/listeners/main.tf:")
		assert.True(t, strings.HasSuffix(failure, "\nedit   steps/07-boundary/variables.tf:2\n"), failure)
	}
}

func TestEditNamesNoVariableWhereNoneFedTheError(t *testing.T) {
	t.Parallel()
	third := "module \"third\" {\n  source = \"../../modules/listeners\"\n  ports = 7\n}"
	failure := failureOf(t, boundary, "PoolConverts", text{"a.tf": third})
	assert.True(t, strings.HasSuffix(failure, "\nedit   steps/07-boundary\n"), failure)
}

func TestARuleThatCatchesAWrongShapeSendsTheLearnerToTheVariable(t *testing.T) {
	t.Parallel()
	const rule = "variable \"platform\" {\n  validation {\n    condition = var.platform.environment == \"dev\"\n" +
		"    error_message = \"No.\"\n  }\n}"
	failure := failureOf(t, "08-contract", "WrongShape/Environment", text{"variables.tf": rule})
	assert.Regexp(t, "\ngot    blocked by a validation.*\n.*No.\nedit   steps/08-contract/variables.tf:1\n", failure)
}
