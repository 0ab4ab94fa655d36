package origin

import (
	"encoding/json"
	"path"
	"strings"

	"tfkata/harness/internal/judge/allowlist"
	"tfkata/harness/internal/kata"
)

const (
	// Manifest is where `get` records the directory of each call.
	Manifest  = ".terraform/modules/modules.json"
	copiesDir = ".terraform/calls"
)

// Separate gives files to lay over a module that `get` has linked, so that every
// call reads a copy of its own. An engine's error names a file but no call, so
// this is how to learn which of two calls of one module failed: see [InCopy].
func Separate(module *allowlist.Module) (kata.Files, error) {
	var linked struct {
		Modules []struct{ Key, Source, Dir string }
	}
	if err := json.Unmarshal(module.Files[path.Join(module.Dir, Manifest)], &linked); err != nil {
		return nil, err
	}
	files, dirs := kata.Files{}, dirsOf(module)
	for i, record := range linked.Modules {
		if record.Key == "" {
			continue
		}
		linked.Modules[i].Dir = path.Join(copiesDir, record.Key)
		for name, content := range module.Files {
			if inside, isInside := strings.CutPrefix(name, dirs[Call(record.Key)]+"/"); isInside {
				files[path.Join(module.Dir, copiesDir, record.Key, inside)] = content
			}
		}
	}
	var err error
	files[path.Join(module.Dir, Manifest)], err = json.Marshal(linked)
	return files, err
}

// InCopy is the name that an engine gives to a file in one call, after [Separate].
func InCopy(call Call, file string) string {
	return path.Join(copiesDir, string(call), path.Base(file))
}
