package judge

import (
	"context"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/gruntwork-io/terratest/modules/terraform"
	terratest "github.com/gruntwork-io/terratest/modules/testing"

	"tfkata/harness/internal/judge/hidepath"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
)

// This must happen before any test runs, whether or not the specs have a TestMain.
func init() {
	hidepath.Restore()
	if _, err := exec.LookPath(terraform.TerraformDefaultPath); err == nil {
		terraform.DefaultExecutable = terraform.TerraformDefaultPath // what Terratest would have found
	}
	logger.Default = logger.Discard // its retry lines ignore Options.Logger

	if testing.Testing() {
		// Specs mostly wait, and only those that wait together can share a batch.
		// The session bounds the engines. A -parallel on the command line still wins.
		testing.Init()
		_ = flag.Set("test.parallel", "256") // Init has just defined it
		debug.SetGCPercent(400)              // a run is short and small
	}
}

// Options gives Terratest's options for running the supervised engine in dir.
func (s *Session) Options(dir string) (*terraform.Options, error) {
	program, env, err := s.Engine.Supervised(dir)
	return &terraform.Options{
		TerraformBinary: program, TerraformDir: dir, EnvVars: env, Logger: logger.Discard, NoColor: true,
	}, err
}

// withScratch calls use with the options for the module in dir, in a scratch copy of files that lasts as long.
func (s *Session) withScratch(files kata.Files, dir string, use func(*terraform.Options) error) error {
	root, err := s.Engine.Scratch(files)
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	options, err := s.Options(filepath.Join(root, dir))
	if err != nil {
		return err
	}
	err = use(options)
	if none, unanswered := errors.AsType[*NoAnswer](err); unanswered {
		none.Complaint = strings.ReplaceAll(none.Complaint, options.TerraformDir, dir)
	}
	return err
}

// noSpec stands in for a test in a batch, which belongs to no one spec and may outlast the one that began it.
// It needs only a name: with the logger off, the function that [Start] calls reports through its results alone.
type noSpec struct{ terratest.TestingT }

func (noSpec) Name() string { return "batch" }
func (noSpec) Helper()      {}

// Printed is what one start of the engine left.
type Printed struct {
	Stdout, Stderr string
	ExitCode       int
}

// Start runs one command of the engine through Terratest. The caller holds a core.
func Start(t terratest.TestingT, options *terraform.Options, args ...string) Printed {
	once := *options
	once.MaxRetries = 0 // a rejected input is an answer, and a bad run is repeated by Settle
	// The supervisor keeps the time. An expired context would make Terratest panic.
	ctx := context.Background()
	stdout, stderr, exitCode, err := terraform.RunTerraformCommandAndGetStdOutErrCodeContextE(t, ctx, &once, args...)
	if err != nil && stdout+stderr == "" {
		stderr = err.Error()
	}
	return Printed{stdout, stderr, exitCode}
}

// InputFile is the var file of a case. No file of the learner's begins with a dot, so none is in its way.
const InputFile = ".given.tfvars"

func applyArgs(options *terraform.Options) []string {
	return terraform.FormatArgs(options, "apply", "-json", "-input=false", "-auto-approve")
}

// Apply starts the engine once for one case. What the engine holds against the
// module or its input is in the outcome. The error is a [*NoAnswer].
func Apply(t *testing.T, options *terraform.Options) (outcome.Outcome, error) {
	printed := Start(t, options, applyArgs(options)...)
	result, err := outcome.Parse(printed.Stdout)
	if err != nil {
		return result, &NoAnswer{printed.Stderr + "\n" + err.Error()}
	}
	return result, printed.cutShort(result)
}

// cutShort gives a [*NoAnswer] where result, though it could be read, is not the engine's whole answer.
func (p Printed) cutShort(result outcome.Outcome) error {
	if p.ExitCode != 0 && p.ExitCode != 1 {
		return &NoAnswer{p.Stderr} // killed or crashed, perhaps between two errors
	}
	if failure := result.Unplaced(); failure != "" {
		return &NoAnswer{failure + "\n" + p.Stderr}
	}
	return nil
}
