package engine

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"

	"github.com/hashicorp/terraform-exec/tfexec"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Supervised gives the program to run in the engine's place, and what to add to its environment.
func (e Engine) Supervised() (program string, env map[string]string, err error) {
	program, err = os.Executable()
	return program, map[string]string{supervisor.Variable: e.Path}, err
}

func (e Engine) terraform(dir string) (*tfexec.Terraform, error) {
	program, env, err := e.Supervised()
	if err != nil {
		return nil, err
	}
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); name != "" && env[name] == "" {
			env[name] = value
		}
	}
	tf, err := tfexec.NewTerraform(dir, program)
	if err != nil {
		return nil, err
	}
	return tf, tf.SetEnv(tfexec.CleanEnv(env))
}

// Get links the local modules that dir calls.
func (e Engine) Get(ctx context.Context, dir string) error {
	tf, err := e.terraform(dir)
	if err != nil {
		return err
	}
	return tf.Get(ctx)
}

// Validate gives the errors that the module in dir has whatever its input.
func (e Engine) Validate(ctx context.Context, dir string) ([]outcome.Error, error) {
	tf, err := e.terraform(dir)
	if err != nil {
		return nil, err
	}
	result, err := tf.Validate(ctx)
	if err != nil {
		return nil, err
	}
	return outcome.Errors(result.Diagnostics), nil
}

// Apply applies the module in dir, for callers that are not specs. What the
// engine holds against the module or its input is in the outcome, not the error.
func (e Engine) Apply(ctx context.Context, dir string, args ...string) (outcome.Outcome, error) {
	program, _, err := e.Supervised()
	if err != nil {
		return outcome.Outcome{}, err
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, program, append([]string{"apply", "-json", "-auto-approve"}, args...)...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = append(cmd.Environ(), supervisor.Variable+"="+e.Path)
	stdout, runErr := cmd.Output()
	result, err := outcome.Parse(string(stdout))
	if err != nil {
		return result, errors.Join(errors.New(OneLine(stderr.String())), runErr, err)
	}
	return result, nil
}

// Trial applies a module that cannot be wrong, so a failure is the set-up's.
// It gives the engine's own name and version.
func (e Engine) Trial(ctx context.Context) (string, error) {
	dir, err := os.MkdirTemp("", "tfkata-")
	if err != nil {
		return "", message.NoScratch.Err(err.Error())
	}
	defer os.RemoveAll(dir)
	if err := (kata.Files{"main.tf": []byte(`output "trial" { value = true }`)}).Write(dir); err != nil {
		return "", message.NoScratch.Err(err.Error())
	}
	result, err := e.Apply(ctx, dir)
	if err == nil && len(result.Errors) > 0 {
		err = errors.New(result.Errors[0].Text)
	}
	if err != nil {
		return "", message.EngineDoesNotRun.Err(e.Path, OneLine(err.Error()))
	}
	return result.Engine, nil
}

// OneLine squeezes an engine's plain-text complaint onto one short line, without a stack trace.
func OneLine(stderr string) string {
	beforeTrace, _, _ := strings.Cut(stderr, "\ngoroutine ")
	return console.Shorten(strings.Join(strings.Fields(beforeTrace), " "), 400)
}
