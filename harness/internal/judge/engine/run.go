package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"

	"github.com/hashicorp/terraform-exec/tfexec"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Supervised returns the program to run in the engine's place in dir, and what to add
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

// Scratch writes files into a new temporary directory, in which the engine is
// the same as in the checkout. The caller removes it.
func (e Engine) Scratch(files kata.Files) (root string, err error) {
	root, err = kata.NewScratch()
	if err != nil {
		return "", err
	}
	if err := errors.Join(e.pins.Write(root), files.Write(root)); err != nil {
		os.RemoveAll(root)
		return "", message.NoScratch.Err(err.Error())
	}
	return root, nil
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

// Run starts one command in dir. Where it fails, the error is what it printed on standard error.
func (e Engine) Run(ctx context.Context, dir string, args ...string) (stdout string, err error) {
	program, added, err := e.Supervised(dir)
	if err != nil {
		return "", err
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = cmd.Environ()
	for name, value := range added {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	printed, err := cmd.Output()
	if err != nil && stderr.Len() > 0 {
		err = errors.New(stderr.String())
	}
	return string(printed), err
}

// refusedByTheSystem matches a line that ends in one of the system's own errors,
// as "Failed to save state: ... write terraform.tfstate: file too large." does. Go puts the root
// cause of an error last, so a learner's name or value further up cannot pass for one.
var refusedByTheSystem = regexp.MustCompile(`(?m)^.*: (` + strings.Join([]string{
	syscall.ENOSPC.Error(), syscall.EDQUOT.Error(), syscall.EFBIG.Error(), syscall.EROFS.Error(), syscall.EIO.Error(),
	syscall.EMFILE.Error(), syscall.ENFILE.Error(),
}, "|") + `)[.;} ]*$`)

// MachineFault gives an error where a run's complaint shows that the system refused it a file, and else nil.
func MachineFault(complaint string) error {
	firstParagraph, _, _ := strings.Cut(complaint, "\n\n") // later ones may quote the learner's source
	if refusal := refusedByTheSystem.FindString(firstParagraph); refusal != "" {
		return message.NoScratch.Err(OneLine(refusal))
	}
	return nil
}

// DoesNotRun is the error for a run without an answer, where no learner's file is involved.
func (e Engine) DoesNotRun(complaint string) error {
	problem := message.EngineDoesNotRun
	if installed, _ := InstalledPath(); e.Path == installed {
		problem = message.InstalledEngineDoesNotRun
	}
	return cmp.Or(MachineFault(complaint), problem.Err(e.Path, OneLine(complaint)))
}

// OneLine squeezes an engine's plain-text error onto one short line, without a stack trace.
func OneLine(stderr string) string {
	beforeTrace, _, _ := strings.Cut(stderr, "\ngoroutine ")
	return console.Shorten(strings.Join(strings.Fields(beforeTrace), " "), 400)
}
