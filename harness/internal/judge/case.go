package judge

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Case is one input on its own scratch copy of the learner's module.
type Case struct {
	Module *Module
	// Input is the text of the var file.
	Input string

	root string
	// written is what the scratch copy was made of, and pristine its options.
	written  kata.Files
	pristine *terraform.Options
	// isLiteral is false for a var file that the learner wrote, which a variables block might read by other rules.
	isLiteral bool
	// mutex is held during a run, since subtests may share their parent's case.
	mutex sync.Mutex
}

// Result is the engine's answer to a case.
type Result struct {
	outcome.Outcome
	// Variables holds the values that were asked for, by address, if there are no errors.
	Variables map[string]cty.Value
}

// NewCase makes a scratch copy that lasts as long as t. isLiteral says that the
// input is nothing but literal values.
func (m *Module) NewCase(t *testing.T, input []byte, isLiteral bool) (*Case, error) {
	if err := m.Failed(); err != nil {
		return nil, err
	}
	c := &Case{Module: m, Input: string(input), written: maps.Clone(m.Files), isLiteral: isLiteral}
	c.written[path.Join(m.Dir, InputFile)] = input
	var err error
	c.root, err = m.Scratch(c.written)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { os.RemoveAll(c.root) })
	c.pristine, err = m.session.Options(filepath.Join(c.root, m.Dir))
	if err != nil {
		return nil, err
	}
	c.pristine.VarFiles = []string{InputFile}
	return c, nil
}

// Options gives Terratest's options for applying the case. The spec may change them.
func (c *Case) Options() *terraform.Options {
	options := *c.pristine
	options.VarFiles, options.EnvVars = slices.Clone(options.VarFiles), maps.Clone(options.EnvVars)
	return &options
}

// Supervise puts back what the supervisor needs, where a spec has replaced the options' EnvVars.
func (c *Case) Supervise(options *terraform.Options) {
	for name, value := range c.pristine.EnvVars {
		if _, kept := options.EnvVars[name]; !kept {
			env := map[string]string{name: value}
			maps.Copy(env, options.EnvVars)
			options.EnvVars = env
		}
	}
}

// Run answers the case as an apply with these options would, and shows the
// variables at the probed addresses. An error ends the exercise.
func (c *Case) Run(t *testing.T, options *terraform.Options, probed ...string) (Result, error) {
	for _, address := range probed {
		if err := c.Module.RequireVariable(address); err != nil {
			return Result{}, err
		}
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()

	if err := c.Module.Failed(); err != nil {
		return Result{}, err
	}
	answer := c.inABatch(options, probed)
	if answer == nil {
		var err error
		answer, err = c.alone(t, options, probed)
		if err != nil {
			return Result{}, err
		}
	}
	result := Result{Outcome: *answer}
	if probe, printed := answer.Outputs[probeName]; printed {
		result.Variables = probe.AsValueMap()
	}
	return result, nil
}

// inABatch gives nil where the case needs an apply of its own.
func (c *Case) inABatch(options *terraform.Options, probed []string) *outcome.Outcome {
	m := c.Module
	mayShare := m.session.Engine.Batches() && !m.outgrowsBatches.Load()
	if !mayShare || !c.isLiteral || !c.isUntouched(options) {
		return nil
	}
	answer := m.cases.ask(batchedCase{c.Input, probed}, 1+len(m.Root().Calls), m.runBatch)
	if answer == nil || len(answer.Errors) > 0 {
		return answer
	}
	// The spec may go on to read outputs with Terratest, as it could after an apply.
	state, err := answer.State(m.session.Engine.Version)
	if err == nil {
		err = c.write(kata.Files{path.Join(m.Dir, stateFile): state})
	}
	if err != nil {
		return nil
	}
	return answer
}

const stateFile = "terraform.tfstate"

// isUntouched is false once the spec has changed the options or the scratch copy itself.
func (c *Case) isUntouched(options *terraform.Options) bool {
	sameProgram := options.TerraformBinary == c.pristine.TerraformBinary
	sameArguments := slices.Equal(applyArgs(options), applyArgs(c.pristine))
	if !sameProgram || !sameArguments || !maps.Equal(options.EnvVars, c.pristine.EnvVars) {
		return false
	}
	scratch, found := os.DirFS(c.root), kata.Files{}
	err := fs.WalkDir(scratch, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || c.Module.session.Engine.IsPin(name) {
			return err
		}
		found[name], err = fs.ReadFile(scratch, name)
		return err
	})
	return err == nil && maps.EqualFunc(found, c.written, bytes.Equal)
}

func (c *Case) alone(t *testing.T, options *terraform.Options, probed []string) (*outcome.Outcome, error) {
	if err := c.write(c.Module.probeFiles(probed)); err != nil {
		return nil, err
	}
	var result outcome.Outcome
	err := c.Module.Settle(func() (_ []outcome.Error, err error) {
		result, err = Apply(t, options)
		if none, unanswered := errors.AsType[*NoAnswer](err); unanswered {
			none.Complaint = strings.ReplaceAll(none.Complaint, options.TerraformDir, c.Module.Dir)
			os.Remove(filepath.Join(options.TerraformDir, stateFile)) // it may be half written
		}
		return result.Errors, err
	})
	if err == nil && result.ShowsThatTheModuleLoads() {
		c.Module.loads.Store(true)
	}
	return &result, err
}

func (c *Case) write(files kata.Files) error {
	if err := files.Write(c.root); err != nil {
		return message.NoScratch.Err(err.Error())
	}
	return nil
}
