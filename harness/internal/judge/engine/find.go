// Package engine finds Terraform or OpenTofu, and runs it under the supervisor.
package engine

import (
	"cmp"
	"context"
	"debug/buildinfo"
	_ "embed" // for the pinned version
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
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

// known lists the series that `make verify` proves on every answer. They need no proof of their own.
var known = []string{"Terraform 1.11", "Terraform 1.15", "OpenTofu 1.11"}

// Engine is a Terraform or OpenTofu program whose errors the judge can classify.
type Engine struct {
	Path    string
	Version string
	// Vendor is "Terraform" or "OpenTofu", or "" where a wrapper leaves it out.
	Vendor string
	// HadToProveItself is true where [At] did not find the engine among those known.
	HadToProveItself bool
	// batches is true where the engine's test command answers as its apply does.
	batches bool
	// pins are the checkout's files for a version manager.
	pins kata.Files
}

// Batches reports whether one start of the engine may answer several cases.
func (e Engine) Batches() bool { return e.batches && os.Getenv("KATA_BATCH") != "off" }

// Find locates the engine, and checks it as [At] does. checkout is "" outside the kata.
func Find(ctx context.Context, checkout kata.Checkout) (Engine, error) {
	if err := requireSpareFiles(); err != nil {
		return Engine{}, err
	}
	path, err := Locate(checkout)
	if err != nil {
		return Engine{}, err
	}
	if checked := os.Getenv("KATA_CHECKED_VERSION"); checked != "" {
		vendor, batches := os.Getenv("KATA_CHECKED_VENDOR"), os.Getenv("KATA_CHECKED_BATCHES") == "true"
		return Engine{Path: path, Version: checked, Vendor: vendor, batches: batches, pins: pinsFor(checkout)}, nil
	}
	return At(ctx, path, string(checkout))
}

// Settings hands an engine that has been found on to the specs, which then need not check it again.
func (e Engine) Settings() []string {
	return []string{
		"KATA_ENGINE=" + e.Path,
		"KATA_CHECKED_VERSION=" + e.Version,
		"KATA_CHECKED_VENDOR=" + e.Vendor,
		"KATA_CHECKED_BATCHES=" + strconv.FormatBool(e.batches),
	}
}

// requireSpareFiles refuses too low a limit on open files at once. Later it would show as all kinds of other faults.
func requireSpareFiles() error {
	const spare = 32
	for range spare {
		file, err := os.Open(os.DevNull)
		if err != nil {
			return message.TooFewOpenFiles.Err(kata.WithoutPath(err).Error())
		}
		defer file.Close() // all are open together
	}
	return nil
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

// versionLine matches "OpenTofu v1.11.5" or "Terraform v1.17.0-alpha1". A wrapper may leave the vendor out.
var versionLine = regexp.MustCompile(`(?:(\w+) v)?((\d+\.\d+)\.\d+[\w.+-]*)`)

// At checks the program at an absolute path. It refuses an old one, and has an unknown one prove itself.
func At(ctx context.Context, path, checkout string) (Engine, error) {
	e := Engine{Path: path, pins: pinsFor(kata.Checkout(checkout))}
	printed, err := e.askVersion(ctx, cmp.Or(checkout, "."))
	if err != nil {
		return Engine{}, e.DoesNotRun(err.Error())
	}
	parts := versionLine.FindStringSubmatch(printed)
	if parts == nil {
		return Engine{}, e.DoesNotRun(message.NoVersion.With(printed))
	}
	e.Vendor, e.Version = parts[1], parts[2]
	series := parts[3]
	number, err := version.NewVersion(e.Version)
	switch {
	case err != nil:
		return Engine{}, e.DoesNotRun(err.Error())
	case number.Core().LessThan(oldest):
		return Engine{}, message.EngineTooOld.Err(path, e.Version)
	case number.Prerelease() == "" && slices.Contains(known, e.Vendor+" "+series):
		e.batches = true
	default:
		e.HadToProveItself = true
		e.batches, err = e.proveOnce(ctx, parts[0])
	}
	return e, err
}

// askVersion runs in dir, so that a version manager answers as it would for the user. Only the plain text names the
// vendor. The engine's own program always says the same, which saves a start; a wrapper or a shim is asked every time.
func (e Engine) askVersion(ctx context.Context, dir string) (string, error) {
	ask := func() (string, error) { return e.Run(ctx, dir, "version") }
	engines := []string{"github.com/hashicorp/terraform", "github.com/opentofu/opentofu"}
	if built, err := buildinfo.ReadFile(e.Path); err == nil && slices.Contains(engines, built.Main.Path) {
		return e.remember("version", ask)
	}
	return ask()
}
