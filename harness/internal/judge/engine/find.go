// Package engine finds Terraform or OpenTofu, and runs it under the supervisor.
package engine

import (
	"cmp"
	"context"
	_ "embed" // for the pinned version
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hashicorp/go-version"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

//go:embed opentofu-version.txt
var pinnedVersionFile string

// PinnedVersion is the OpenTofu that `kata doctor --install` fetches. It stands in a file
// of its own, so that CI and the workflows read it too. To move it, change that file and
// run `.ci/run`; once that passes, add the new series to [known]. Users fetch it anew.
var PinnedVersion = strings.TrimSpace(pinnedVersionFile)

// optional() in an object type arrived with this version.
var oldest = version.Must(version.NewVersion("1.3.0"))

// Engine is a Terraform or OpenTofu program.
type Engine struct {
	Path    string
	Version string
	// pins are the checkout's files for a version manager.
	pins kata.Files
}

// Batches reports whether the engine's test command is proved to answer as its
// apply does. `make verify` gives that proof for each series that is named here.
func (e Engine) Batches() bool {
	return strings.HasPrefix(e.Version, "1.11.") || strings.HasPrefix(e.Version, "1.15.")
}

// Find locates the engine and checks its version.
func Find(ctx context.Context, checkout kata.Checkout) (Engine, error) {
	path, err := Locate(checkout)
	if err != nil {
		return Engine{}, err
	}
	found := Engine{Path: path, Version: os.Getenv("KATA_CHECKED_VERSION")}
	if found.Version == "" {
		// A version manager answers as it would for the user, in the checkout.
		found, err = At(ctx, path, cmp.Or(string(checkout), "."))
	}
	if checkout != "" {
		found.pins = pinsFor(checkout)
	}
	return found, err
}

// Settings hands an engine that has been found on to the specs, which then save
// themselves an engine start by not asking for its version again.
func (e Engine) Settings() []string {
	return []string{"KATA_ENGINE=" + e.Path, "KATA_CHECKED_VERSION=" + e.Version}
}

// Locate gives the absolute path of KATA_ENGINE, else of terraform or tofu on
// PATH, else of the installed OpenTofu.
func Locate(checkout kata.Checkout) (string, error) {
	_ = os.Getenv("PATH") // read in every case, so that Go's test cache notes it
	if chosen := os.Getenv("KATA_ENGINE"); chosen != "" {
		// go test runs in the step's folder, so a relative path is tried from the kata's too.
		if path, found := firstProgram(chosen, checkout.Path(chosen)); found {
			return path, nil
		}
		return "", message.ChosenEngineMissing.Err(chosen)
	}
	if path, found := firstProgram("terraform", "tofu"); found {
		return path, nil
	}
	if installed, err := InstalledPath(); err == nil {
		if path, found := firstProgram(installed); found {
			return path, nil
		}
	}
	return "", message.NoEngine.Err()
}

func firstProgram(candidates ...string) (string, bool) {
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			absolute, err := filepath.Abs(path)
			return absolute, err == nil
		}
	}
	return "", false
}

// InstalledPath is where the pinned OpenTofu goes.
func InstalledPath() (string, error) {
	name := "tofu"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return kata.CachePath("opentofu-"+PinnedVersion, name)
}

// At asks the program at an absolute path for its version, and refuses an old one.
// dir must not be an exercise's, where the engine would read the learner's lock file.
func At(ctx context.Context, path, dir string) (Engine, error) {
	tf, err := Engine{Path: path}.in(dir)
	if err != nil {
		return Engine{}, err
	}
	found, _, err := tf.Version(ctx, false)
	if err != nil {
		return Engine{}, message.EngineDoesNotRun.Err(path, OneLine(err.Error()))
	}
	if found.Core().LessThan(oldest) {
		return Engine{}, message.EngineTooOld.Err(path, found.String())
	}
	return Engine{Path: path, Version: found.String()}, nil
}
