package explain

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// installation is an entry of the manifest that init writes.
type installation struct{ Key, Source, Version, Dir string }

// readManifest gives the installed modules by their keys.
func (t tree) readManifest() (map[string]installation, error) {
	name := t.fromRoot(path.Join(cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform"), "modules", "modules.json"))
	if _, err := os.Stat(t.onDisk(name)); os.IsNotExist(err) {
		return nil, message.ExplainNotInstalled.Err()
	}
	src, err := kata.ReadLimited(t.onDisk(name), name, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	var manifest struct{ Modules []installation }
	if json.Unmarshal(src, &manifest) != nil {
		return nil, message.ExplainBadManifest.Err(name)
	}
	byKey := map[string]installation{}
	for _, installed := range manifest.Modules {
		byKey[installed.Key] = installed
	}
	return byKey, nil
}

// loadInstalled finds a call in the manifest. No error quotes the source, since
// an address may hold a password.
func (r *run) loadInstalled(call *config.Block, key, source string) (*module, error) {
	manifest, err := r.manifest()
	if err != nil {
		return nil, err
	}
	installed, found := manifest[key]
	if !found {
		return nil, message.ExplainNotInstalled.Err()
	}
	wanted, _ := call.Arguments["version"].Text()
	if !sameSource(source, installed.Source) || !allows(wanted, installed.Version) {
		return nil, message.ExplainStale.Err()
	}
	return r.load(r.fromRoot(strings.ReplaceAll(installed.Dir, `\`, "/")))
}

// sourceWord matches git, example, com and my-repo in git@example.com:my-repo.
var sourceWord = regexp.MustCompile(`[\pL\pN_-]+`)

// sameSource allows for init's spelling an address out, which adds words such
// as a host, a scheme or ".git", and removes none.
func sameSource(written, recorded string) bool {
	rest := sourceWord.FindAllString(strings.ToLower(recorded), -1)
	for _, word := range sourceWord.FindAllString(strings.ToLower(written), -1) {
		at := slices.Index(rest, word)
		if at < 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return len(rest) == 0 || slices.Equal(rest, []string{"git"})
}

func allows(constraint, installed string) bool {
	wanted, errWanted := version.NewConstraint(constraint)
	have, errHave := version.NewVersion(installed)
	return errWanted != nil || errHave != nil || wanted.Check(have)
}
