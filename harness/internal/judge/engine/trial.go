package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// The trial module cannot be wrong, so whatever fails on it is the set-up's fault.
// Its input decides which error it raises, if any; proof.go names its lines.
const (
	trialRoot = `variable "v" {
  type     = object({ port = number, tags = optional(set(string), []), passed = optional(any, [0]) })
  nullable = false
  validation {
    condition     = try(var.v.port != 0, true)
    error_message = "The port is 0."
  }
}
module "child" {
  source = %q
  v      = var.v.passed
}
output "held" { value = [var.v, module.child.held] }
variable "ballast" { default = "" }
output "ballast" { value = var.ballast }
`
	trialChild = `variable "v" { type = list(number) }
output "held" { value = { list = var.v, map = tomap({ first = var.v[0] > 0 }) } }
`
)

// trial is a linked scratch copy of the trial module.
type trial struct {
	Engine
	// root is the caller's to remove, even after an error. dir holds the module.
	root, dir string
}

// newTrial puts the module into dir, and its child at a path relative to that.
func (e Engine) newTrial(ctx context.Context, dir, child string) (trial, error) {
	root, err := e.Scratch(kata.Files{
		path.Join(dir, "main.tf"):        fmt.Appendf(nil, trialRoot, child),
		path.Join(dir, child, "main.tf"): []byte(trialChild),
	})
	if err != nil {
		return trial{}, err
	}
	t := trial{Engine: e, root: root, dir: filepath.Join(root, dir)}
	err = e.Get(ctx, t.dir)
	switch {
	case err == nil:
		return t, nil
	case strings.Contains(err.Error(), "Unreadable module directory"):
		return t, e.DoesNotRun(message.SeesOneDirectory.String())
	default:
		return t, e.DoesNotRun(err.Error())
	}
}

// apply gives the outcome of one input, or else what the engine said instead of an answer.
func (t trial) apply(ctx context.Context, input string) (result outcome.Outcome, err error) {
	if err := (kata.Files{"terraform.tfvars": []byte(input)}).Write(t.dir); err != nil {
		return result, err
	}
	supervisor.Repeat(func() supervisor.Ending {
		os.Remove(filepath.Join(t.dir, "terraform.tfstate")) // it may be half written
		stdout, runErr := t.Run(ctx, t.dir, "apply", "-json", "-input=false", "-lock=false", "-auto-approve")
		result, err = outcome.Parse(stdout)
		switch {
		case err != nil:
			err = cmp.Or(runErr, err)
		case result.Unplaced() != "":
			err = errors.New(result.Unplaced())
		default:
			return supervisor.Final
		}
		return supervisor.EndingOf(err.Error())
	})
	return result, err
}

// Trial applies the trial module and reads an output, so a failure is the set-up's.
// It returns the engine's own name and version.
func (e Engine) Trial(ctx context.Context) (string, error) { return e.try(ctx, "output -json held") }

// TryEveryCommand is [Engine.Trial], followed by the other commands that specs use. It gives the time for each start.
func (e Engine) TryEveryCommand(ctx context.Context) (time.Duration, error) {
	further := []string{"validate", "apply -auto-approve", "output -json held", "plan -out=.plan", "show -json .plan"}
	started := time.Now()
	_, err := e.try(ctx, further...)
	return time.Since(started) / time.Duration(2+len(further)), err
}

func (e Engine) try(ctx context.Context, further ...string) (name string, err error) {
	// The child lies outside the module's own directory, as those of the last steps do.
	t, err := e.newTrial(ctx, "steps/trial", "../../modules/trial")
	defer os.RemoveAll(t.root)
	if err != nil {
		return "", err
	}
	// The ballast makes the state larger than that of any honest answer. So whatever
	// keeps the engine from writing theirs fails the trial too, in whatever words.
	result, err := t.apply(ctx, fmt.Sprintf("v = { port = 80 }\nballast = %q", strings.Repeat("x", 100_000)))
	if err != nil {
		return "", e.DoesNotRun(err.Error())
	}
	if len(result.Errors) > 0 {
		return "", e.DoesNotRun(result.Errors[0].Text)
	}
	for _, command := range further {
		stdout, err := t.Run(ctx, t.dir, strings.Fields(command)...)
		if err != nil {
			return "", e.DoesNotRun(err.Error())
		}
		isBadJSON := strings.Contains(command, "-json") && !json.Valid([]byte(stdout))
		if isBadJSON || !strings.HasSuffix(stdout, "\n") {
			return "", e.DoesNotRun(message.UnreadableOutput.With(command))
		}
	}
	return result.Engine, nil
}
