package judge

import (
	"context"
	"flag"
	"os/exec"
	"runtime/debug"
	"testing"

	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/gruntwork-io/terratest/modules/terraform"

	"tfkata/harness/internal/judge/hidepath"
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
	return &terraform.Options{TerraformBinary: program, TerraformDir: dir, EnvVars: env, Logger: logger.Discard, NoColor: true}, err
}

// Printed is what one start of the engine left.
type Printed struct {
	Stdout, Stderr string
	ExitCode       int
}

// Start runs one command of the engine through Terratest. The caller holds a core.
func Start(t *testing.T, options *terraform.Options, args ...string) Printed {
	once := *options
	once.MaxRetries = 0 // a rejected input is an answer, and a bad run is repeated by Persist
	// The supervisor keeps the time. An expired context would make Terratest panic.
	stdout, stderr, exitCode, err := terraform.RunTerraformCommandAndGetStdOutErrCodeContextE(t, context.Background(), &once, args...)
	if err != nil && stdout+stderr == "" {
		stderr = err.Error()
	}
	return Printed{stdout, stderr, exitCode}
}
