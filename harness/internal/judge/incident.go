package judge

import (
	"bytes"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// IncidentModule is [Session.Module] for an exercise that needs terraform_data.
func (s *Session) IncidentModule() (*Module, error) {
	if strings.HasPrefix(s.Engine.Version, "1.3.") { // no older engine gets this far
		return nil, message.EngineTooOldForIncidents.Err(s.Engine.Path, s.Engine.Version)
	}
	return s.Module()
}

// Starter returns the exercise's files as they were before the learner began.
func (s *Session) Starter() kata.Files {
	return s.Checkout.Starter(s.Exercise).Files
}

// Run is what one plan or apply of an incident is given.
type Run struct {
	// Files are laid over the learner's, by their paths inside the incident.
	Files kata.Files
	// Alone leaves the learner's files out, so that Files is the whole module.
	Alone    bool
	VarFiles []string
	Env      map[string]string
	// InWords asks for the plan as a person reads it, in place of its changes.
	InWords bool
}

// Plan is the engine's answer to a [Run]: errors, or else changes.
type Plan struct {
	// Errors may also be those of an apply before the plan.
	Errors  []outcome.Error
	Changes []Change
	Outputs map[string]cty.Value
	Words   string
}

// Plan plans run, after applying each run of its history in turn. An error ends the exercise.
func (m *Module) Plan(t *testing.T, history []Run, run Run) (plan Plan, err error) {
	err = m.Settle(func() (_ []outcome.Error, err error) {
		var state []byte
		for _, earlier := range history {
			state, plan.Errors, err = m.applyRun(t, earlier, state)
			if err != nil || len(plan.Errors) > 0 {
				return plan.Errors, err
			}
		}
		plan, err = m.planRun(t, run, state)
		return plan.Errors, err
	})
	return plan, err
}

// applyRun returns the state that an apply leaves, or else the engine's errors.
func (m *Module) applyRun(t *testing.T, run Run, before []byte) (after []byte, errs []outcome.Error, err error) {
	err = m.withOptions(run, before, func(options *terraform.Options) error {
		// Only the learner's own module has been linked to its children.
		if run.Alone && bytes.Contains(run.Files["main.tf"], []byte(`module "`)) {
			if err := m.session.Engine.Get(context.Background(), options.TerraformDir); err != nil {
				return &NoAnswer{err.Error()}
			}
		}
		result, err := Apply(t, options)
		errs = result.Errors
		if err != nil || len(errs) > 0 {
			return err
		}
		after, err = os.ReadFile(filepath.Join(options.TerraformDir, stateFile))
		if err != nil {
			return &NoAnswer{kata.WithoutPath(err).Error()}
		}
		return nil
	})
	return after, errs, err
}

func (m *Module) planRun(t *testing.T, run Run, state []byte) (plan Plan, err error) {
	err = m.withOptions(run, state, func(options *terraform.Options) error {
		options.PlanFilePath = ".plan"
		printed := Start(t, options, terraform.FormatArgs(options, "plan", "-json", "-input=false")...)
		// A plan has no outputs, so only its errors are of use here.
		if result, _ := outcome.Parse(printed.Stdout); len(result.Errors) > 0 {
			plan.Errors = result.Errors
			return printed.cutShort(result)
		}
		form := "-json"
		if run.InWords {
			form = "-no-color"
		}
		if printed.ExitCode == 0 {
			printed = Start(t, options, "show", form, options.PlanFilePath)
		}
		if run.InWords {
			plan.Words = printed.Stdout
		} else {
			plan, err = parsePlan(printed.Stdout)
		}
		if err != nil || printed.ExitCode != 0 || printed.Stdout == "" {
			return &NoAnswer{printed.Stderr + "\n" + message.EndedWithoutAPlan.String()}
		}
		return nil
	})
	return plan, err
}

// withOptions calls use with Terratest's options for a new scratch copy, which holds state unless that is nil.
func (m *Module) withOptions(run Run, state []byte, use func(*terraform.Options) error) error {
	files := kata.Files{}
	if !run.Alone {
		maps.Copy(files, m.Files)
	}
	for name, content := range run.Files {
		files[path.Join(m.Dir, name)] = content
	}
	if state != nil {
		files[path.Join(m.Dir, stateFile)] = state
	}
	return m.session.withScratch(files, m.Dir, func(options *terraform.Options) error {
		options.VarFiles = run.VarFiles
		maps.Copy(options.EnvVars, run.Env)
		return use(options)
	})
}
