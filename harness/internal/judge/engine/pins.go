package engine

import (
	"path/filepath"
	"regexp"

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

var aboutAnEngine = regexp.MustCompile(`terraform|tofu|tfswitch`)

// pinsFor reads the nearest file of each name that speaks of an engine.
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

// pinnedEnvironment names the version to tfenv and tenv, which might otherwise
// follow the required_version in a learner's module.
func (e Engine) pinnedEnvironment() map[string]string {
	if e.Version == "" {
		return map[string]string{}
	}
	return map[string]string{"TFENV_TERRAFORM_VERSION": e.Version, "TOFUENV_TOFU_VERSION": e.Version}
}
