package harness

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	terratest "github.com/gruntwork-io/terratest/modules/testing"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Quiet returns a stand-in for t, for a spec that calls Terratest and testify
// itself to read the named output. Their failures then read like any other:
// no log, no stack trace and no temporary path.
func Quiet(t *testing.T, options *terraform.Options, output string) terratest.TestingT {
	c := caseOf(t, options, verdict.Case{Want: message.AnOutput.With(output)})
	c.session.PacePlainSpec(t)
	return quiet{t, c, output}
}

type quiet struct {
	*testing.T
	testCase *testCase
	output   string
}

func (q quiet) Error(args ...any)                 { q.fail(fmt.Sprint(args...)) }
func (q quiet) Errorf(format string, args ...any) { q.fail(fmt.Sprintf(format, args...)) }
func (q quiet) Fatal(args ...any)                 { q.fail(fmt.Sprint(args...)) }
func (q quiet) Fatalf(format string, args ...any) { q.fail(fmt.Sprintf(format, args...)) }

var (
	// As in testify's line `expected: "401"`.
	testifyExpected = regexp.MustCompile(`(?m)^\s*expected: (.*)$`)
	// Terratest reports a failed command as "FatalError{Underlying: ...}", by its retries, or as broken JSON.
	commandFailed = regexp.MustCompile(`(?s)(FatalError|unsuccessful after|unexpected end of JSON|invalid character).*`)
)

// fail runs the case once more, this time for the engine's structured answer.
func (q quiet) fail(report string) {
	c, want := q.testCase, message.AnOutput.With(q.output)
	expected := testifyExpected.FindStringSubmatch(report)
	if expected != nil {
		want = q.output + " = " + expected[1]
	}
	result := c.run()
	c.requireAccepted(result, want)
	got := message.NoSuchOutput.With(q.output)
	if printed, isPrinted := result.Outputs[q.output]; isPrinted {
		if complaint := commandFailed.FindString(report); complaint != "" && expected == nil {
			complaint = strings.ReplaceAll(complaint, c.options.TerraformDir, c.module.Dir)
			c.stopOn(c.module.PlainCommandFailed(complaint))
		}
		got = console.Shorten(q.output+" = "+safehcl.Format(printed), maxValueText)
	} else if c.module.Root().Find(config.Output, q.output) != nil {
		got = q.output + " = null"
	}
	c.report(verdict.Wrong, c.explain(want, got, c.locateOutput(q.output)))
	c.t.FailNow()
}
