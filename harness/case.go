package harness

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/gruntwork-io/terratest/modules/terraform"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// inputFile is the var file of a case. Nothing of the learner's begins with a dot, so nothing is in its way.
const inputFile = ".given.tfvars"

// testCase is one input on its own scratch copy of the learner's module.
type testCase struct {
	spec
	module  *module
	options *terraform.Options
	// variables are those of the step's contract.
	variables []string
	input     string
	// given is the input as a failure shows it: only what the spec is about.
	given string
	// subject is the address of the variable that the spec is about, if it is about one.
	subject string
	// example is the path of the learner's own var file, where that is the input.
	example string
}

// cases leads from the options that a spec holds back to their case.
var cases sync.Map

func (s spec) prepare(variables []string, given string, input []byte) *testCase {
	m, failed := s.step.module()
	s.stopOn(failed)
	for _, name := range variables {
		s.requireVariable(m, "var."+name)
	}
	s.stopOn(m.halted(nil))

	root := s.scratch()
	s.stopOnDiskError(m.Files.Write(root))
	c := &testCase{spec: s, module: m, variables: variables, given: given, input: string(input)}
	c.options = s.optionsFor(filepath.Join(root, m.Dir), input)
	cases.Store(c.options, c)
	return c
}

func (s spec) requireVariable(m *module, address string) {
	if _, declared := m.Variable(address); !declared {
		problem := &safehcl.Problem{File: path.Join(m.Dir, "variables.tf"), Reason: message.VariableMissing.With(address)}
		if strings.HasPrefix(address, "module.") {
			problem = &safehcl.Problem{File: m.Dir, Reason: message.ChildVariableMissing.With(address)}
		}
		s.stopOn(m.halted(loadFailure(message.Incomplete, problem)))
	}
}

func (s spec) optionsFor(dir string, input []byte) *terraform.Options {
	s.stopOnDiskError(kata.Files{inputFile: input}.Write(dir))
	program, env, err := s.step.engine.Supervised()
	if err != nil {
		s.stopOn(setupFailure(err))
	}
	return &terraform.Options{
		TerraformBinary: program,
		TerraformDir:    dir,
		VarFiles:        []string{inputFile},
		EnvVars:         env,
		Logger:          logger.Discard,
		NoColor:         true,
	}
}

func caseOf(t *testing.T, options *terraform.Options, rejected bool) *testCase {
	stored, _ := cases.Load(options)
	c, ok := stored.(*testCase)
	if !ok {
		begin(t, verdict.Module).stopOn(setupFailure(message.BadSpec.Err("the options must come from harness.Inputs")))
	}
	c.tellRunner(verdict.CaseKey, verdict.Encode(verdict.Case{Input: c.input, Rejected: rejected, Given: c.given}))
	return c
}

// run is the one engine start of a spec. Where the engine gives no proper
// answer, it returns the engine's complaint instead.
func (s spec) run(options *terraform.Options) (result outcome.Outcome, complaint string) {
	args := terraform.FormatArgs(options, "apply", "-json", "-input=false", "-auto-approve")
	// The supervisor keeps the time. An expired context would make Terratest panic.
	stdout, stderr, _, _ := terraform.RunTerraformCommandAndGetStdOutErrCodeContextE(s.t, context.Background(), options, args...)
	result, err := outcome.Parse(stdout)
	if err != nil {
		return result, stderr + "\n" + err.Error()
	}
	for _, engineErr := range result.Errors {
		if engineErr.File == "" && engineErr.Class == outcome.Inside {
			return result, engineErr.Text + "\n" + stderr
		}
	}
	return result, ""
}

// apply runs the case, and ends the spec if the module as a whole is at fault.
func (c *testCase) apply() outcome.Outcome {
	c.stopOn(c.module.halted(nil))
	result, complaint := c.run(c.options)
	if strings.Contains(complaint, "no space left on device") {
		// There may be room again by the time that blame tries the engine.
		c.stopOn(c.module.halted(setupFailure(message.NoScratch.Err(engine.OneLine(complaint)))))
	}
	if complaint != "" {
		c.stopOn(c.module.halted(c.module.blame(strings.ReplaceAll(complaint, c.options.TerraformDir, c.module.Dir))))
	}
	// The engine looks for missing variables before it checks the module, and at the other three after.
	if !slices.ContainsFunc(result.Errors, func(err outcome.Error) bool { return err.Class > outcome.Nullable }) {
		c.module.loads.Store(true)
	}
	return result
}

// requireLoad ends the spec if the module is wrong whatever its input.
func (c *testCase) requireLoad() {
	if !c.module.loads.Load() {
		c.stopOn(c.module.halted(c.module.validate()))
	}
}
