package engine

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tfkata/harness/internal/kata"
)

// Behind asdf, mise, tenv or tfenv, the engine on PATH is a shim that picks a
// version by files in the working directory or above it. Engines run in scratch
// directories, so each of those gets a copy of the checkout's files.
var pinFiles = []string{
	".tool-versions", ".terraform-version", ".opentofu-version", ".tfswitchrc",
	"mise.toml", ".mise.toml", "mise.local.toml", ".mise.local.toml",
	"mise/config.toml", ".mise/config.toml", ".config/mise.toml", ".config/mise/config.toml",
}

// aboutAnEngine matches a name such as ".terraform-version", or a line such as "opentofu 1.11.5".
var aboutAnEngine = regexp.MustCompile(`terraform|tofu|tfswitch`)

// pinsFor reads the nearest file of each name that speaks of an engine. Outside the kata there is none.
func pinsFor(checkout kata.Checkout) kata.Files {
	pins := kata.Files{}
	for dir, below := string(checkout), ""; dir != below; dir, below = filepath.Dir(dir), dir {
		for _, name := range pinFiles {
			content, err := kata.ReadLimited(filepath.Join(dir, name), name, kata.MaxFileBytes)
			if err == nil && pins[name] == nil && aboutAnEngine.MatchString(name+string(content)) {
				pins[name] = content
			}
		}
	}
	return pins
}

// IsPin reports whether [Engine.Scratch] adds a file of this name by itself.
func (e Engine) IsPin(name string) bool { return e.pins[name] != nil }

// pinnedEnvironment is what a version manager needs, besides the files, to choose this engine in dir.
func (e Engine) pinnedEnvironment(dir string) map[string]string {
	env := map[string]string{}
	if e.Version != "" {
		// tfenv and tenv might otherwise follow the required_version in a learner's module.
		env["TFENV_TERRAFORM_VERSION"], env["TOFUENV_TOFU_VERSION"] = e.Version, e.Version
	}
	if len(e.pins) > 0 {
		// mise trusts a file by its path. It has accepted the originals, or there would be no version.
		const trusted = "MISE_TRUSTED_CONFIG_PATHS"
		paths := append(filepath.SplitList(os.Getenv(trusted)), scratchRoot(dir))
		env[trusted] = strings.Join(paths, string(filepath.ListSeparator))
	}
	return env
}

// scratchRoot gives the directory from [Engine.Scratch] that holds dir, or else dir.
func scratchRoot(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if strings.HasPrefix(filepath.Base(root), kata.ScratchPrefix) {
			return root
		}
	}
	return dir
}
