package harness

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	terratest "github.com/gruntwork-io/terratest/modules/testing"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Quiet gives a stand-in for t, for a spec that calls Terratest and testify
// itself to read the named output. Their failures then read like any other:
// no log, no stack trace and no temporary path.
func Quiet(t *testing.T, options *terraform.Options, output string) terratest.TestingT {
	return quiet{t, caseOf(t, options, false), output}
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

var testifyExpected = regexp.MustCompile(`(?m)^\s*expected: (.*)$`)

// fail applies the case once more, this time for the engine's structured answer.
func (q quiet) fail(report string) {
	c, want := q.testCase, message.AnOutput.With(q.output)
	if expected := testifyExpected.FindStringSubmatch(report); expected != nil {
		want = q.output + " = " + expected[1]
	}
	result := c.apply()
	c.requireAccepted(result, want)
	got := message.NoSuchOutput.With(q.output)
	if printed, isPrinted := result.Outputs[q.output]; isPrinted {
		got = console.Shorten(q.output+" = "+safehcl.Format(printed), maxValueText)
	} else if _, declared := c.module.Root().Outputs[q.output]; declared {
		got = q.output + " = null"
	}
	c.stopOn(&failure{fault: verdict.Wrong, text: c.explain(want, got, c.placeOfOutput(q.output))})
}
