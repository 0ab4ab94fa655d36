package harness_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/katatest"
)

func TestAMistakeInATestFileGetsItsLineAndItsTip(t *testing.T) {
	t.Parallel()
	const brief, file = katatest.Exercise("briefs/01-health-check"), "tests/health_check.tftest.hcl"
	asserting := func(condition string) string {
		return "variables { port = 8080 }\nassert {\ncondition = " + condition + "\nerror_message = \"No.\"\n}"
	}
	for name, c := range map[string]struct {
		run, says, line string
		fault           verdict.Fault
	}{
		"a refusal is not expected": {"variables { port = 1 }", "name what refuses it", ":1", verdict.Wrong},
		"a type error is expected": {
			"variables { port = \"x\" }\nexpect_failures = [var.port]", "not that of a type", ":1", verdict.Wrong,
		},
		"a misspelt name": {
			"variables {\nport = 8080\ninterval = 1\n}\nexpect_failures = [var.interval_seconds]",
			"A misspelt name", ":7", verdict.Wrong,
		},
		"a list against a tuple": {asserting(`split("/", output.url) == []`), "== compares types", ":5", verdict.Wrong},
		"a constant condition":   {asserting("true"), "tests that do not load", ":5", verdict.Load},
		"another module":         {`module { source = "./x" }`, `may not contain "module"`, ":3", verdict.Load},
		"a runaway": {
			`variables { port = length(format("%999999999s%[1]999999999s%[1]999999999s", "")) }`,
			"an engine that was stopped", "", verdict.Load,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tests := katatest.Files{file: []byte("run \"r\" {\ncommand = plan\n" + c.run + "\n}\n")}
			files := katatest.Overlay(katatest.Starter(t, brief), tests)
			result := katatest.Run(t, brief, files, katatest.Options{Only: "PassOnTheModule"})
			if result.SetupError() != nil {
				assert.Regexp(t, `^1\.[3-5]\.`, katatest.DefaultEngine(t).Version, result.SetupError())
				return
			}
			assert.True(t, result.Has(c.fault))
			assert.Contains(t, katatest.Messages(result), c.says)
			if c.line != "" {
				assert.Contains(t, katatest.Messages(result), file+c.line+"\n")
			}
		})
	}
}
