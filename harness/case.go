package harness

import (
	"sync"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
)

// preparedCase is what a method of [Inputs] made.
type preparedCase struct {
	judged *judge.Case
	module *judge.Module
	// variables are those of the step's contract.
	variables []string
	// input is an object of every variable that is given. It is null where example is set.
	input cty.Value
	// given is the input as a failure shows it: only what the spec is about.
	given string
	// subject is the address of the variable that the spec is about, if it is about one.
	subject string
	// example is the path of the learner's own var file, where that is the input.
	example string
}

// testCase is a prepared case in the hands of the test that checks it.
type testCase struct {
	spec
	*preparedCase
	options *terraform.Options
}

// prepared leads from a scratch directory back to its case, so that copies of the options work too.
var prepared sync.Map

// prepare completes c with a scratch copy that holds varFile, and gives its options.
func (s spec) prepare(c *preparedCase, varFile []byte) *terraform.Options {
	var err error
	c.module, err = s.session.Module()
	s.stopOn(err)
	for _, name := range c.variables {
		s.stopOn(c.module.RequireVariable("var." + name))
	}
	c.judged, err = c.module.NewCase(s.t, varFile, c.example == "")
	s.stopOn(err)
	options := c.judged.Options()
	prepared.Store(options.TerraformDir, c)
	return options
}

// caseOf finds the case behind options, for the test t. It tells the runner what the spec expects.
func caseOf(t *testing.T, options *terraform.Options, expected verdict.Case) *testCase {
	s := begin(t, verdict.Module)
	var c *preparedCase
	if options != nil {
		stored, _ := prepared.Load(options.TerraformDir)
		c, _ = stored.(*preparedCase)
	}
	if c == nil {
		s.stopOn(message.BadSpec.Err("the options must come from harness.Inputs"))
		return nil // not reached
	}
	c.judged.Supervise(options)
	expected.Input, expected.Given = c.judged.Input, c.given
	s.tellRunner(verdict.CaseKey, verdict.Encode(expected))
	return &testCase{s, c, options}
}

// run gets the engine's answer, and ends the spec if the module as a whole or the set-up is at fault.
func (c *testCase) run(probed ...string) judge.Result {
	result, err := c.judged.Run(c.t, c.options, probed...)
	c.stopOn(err)
	return result
}
