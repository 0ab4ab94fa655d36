package engine

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Supervised gives the program to run in the engine's place in dir, and what to add
// to its environment. Every start of an engine goes through it.
func (e Engine) Supervised(dir string) (program string, env map[string]string, err error) {
	env = e.pinnedEnvironment(dir)
	env[supervisor.EngineVariable] = e.Path
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "TF_VAR_") {
			env[name] = supervisor.Withheld
		}
	}
	program, err = os.Executable()
	return program, env, err
}

const scratchPrefix = "tfkata-"

// Scratch writes files into a new temporary directory, in which the engine is
// the same as in the checkout. The caller removes it.
func (e Engine) Scratch(files kata.Files) (root string, err error) {
	if root, err = os.MkdirTemp("", scratchPrefix); err != nil {
		return "", message.NoScratch.Err(err.Error())
	}
	if err := errors.Join(e.pins.Write(root), files.Write(root)); err != nil {
		os.RemoveAll(root)
		return "", message.NoScratch.Err(err.Error())
	}
	return filepath.Abs(root)
}

// in prepares terraform-exec to run the engine in dir.
func (e Engine) in(dir string) (*tfexec.Terraform, error) {
	program, added, err := e.Supervised(dir)
	if err != nil {
		return nil, err
	}
	env := map[string]string{}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); name != "" {
			env[name] = value
		}
	}
	maps.Copy(env, added)
	tf, err := tfexec.NewTerraform(dir, program)
	if err != nil {
		return nil, err
	}
	return tf, tf.SetEnv(tfexec.CleanEnv(env))
}

// Get links the local modules that dir calls.
func (e Engine) Get(ctx context.Context, dir string) error {
	tf, err := e.in(dir)
	if err != nil {
		return err
	}
	return tf.Get(ctx)
}

// Validate gives the errors that the module in dir has whatever its input.
func (e Engine) Validate(ctx context.Context, dir string) ([]outcome.Error, error) {
	tf, err := e.in(dir)
	if err != nil {
		return nil, err
	}
	result, err := tf.Validate(ctx)
	if err != nil {
		return nil, err
	}
	return outcome.Errors(result.Diagnostics), nil
}

// The trial module calls another outside its own directory, as the last steps do.
const trialDir = "steps/trial"

var trialFiles = kata.Files{
	trialDir + "/main.tf":   []byte("module \"shared\" { source = \"../../modules/trial\" }\noutput \"trial\" { value = module.shared.trial }\n"),
	"modules/trial/main.tf": []byte("output \"trial\" { value = true }\n"),
}

// Trial applies a module that cannot be wrong, so a failure is the set-up's.
// It gives the engine's own name and version.
func (e Engine) Trial(ctx context.Context) (string, error) {
	root, err := e.Scratch(trialFiles)
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(root)
	tf, err := e.in(filepath.Join(root, trialDir))
	if err != nil {
		return "", err
	}
	if err := tf.Get(ctx); err != nil {
		if strings.Contains(err.Error(), "Unreadable module directory") {
			return "", message.EngineSeesOneDirectory.Err(e.Path)
		}
		return "", message.EngineDoesNotRun.Err(e.Path, OneLine(err.Error()))
	}
	for attempts := 1; ; attempts++ {
		name, err := applyTrial(ctx, tf)
		if err == nil {
			return name, nil
		}
		if ctx.Err() != nil || !supervisor.WorthRepeating(err.Error(), attempts) {
			return "", message.EngineDoesNotRun.Err(e.Path, OneLine(err.Error()))
		}
	}
}

func applyTrial(ctx context.Context, tf *tfexec.Terraform) (engineName string, err error) {
	var stdout strings.Builder
	runErr := tf.ApplyJSON(ctx, &stdout)
	result, err := outcome.Parse(stdout.String())
	if err == nil && len(result.Errors) > 0 {
		return "", errors.New(result.Errors[0].Text)
	}
	return result.Engine, errors.Join(runErr, err)
}

// OneLine squeezes an engine's plain-text error onto one short line, without a stack trace.
func OneLine(stderr string) string {
	beforeTrace, _, _ := strings.Cut(stderr, "\ngoroutine ")
	return console.Shorten(strings.Join(strings.Fields(beforeTrace), " "), 400)
}
