package kata

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tfkata/harness/internal/safehcl"
)

// The two files of a step that are not part of the module.
const (
	ExampleFile     = "example.tfvars"
	PredictionsFile = "predictions.hcl"
)

// The limits on the learner's files of one exercise, each far above real use.
const (
	MaxFileBytes  = 64 << 10
	MaxTotalBytes = 512 << 10
	MaxFiles      = 200
)

// Files maps slash-separated paths to contents.
type Files map[string][]byte

// Names lists the paths in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }

// Write stores the files under dir, over any of the same names.
func (f Files) Write(dir string) error {
	for name, content := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// AsUnix undoes what git or an editor on Windows may add to a file: a byte-order mark, and carriage returns.
func AsUnix(content []byte) []byte {
	return bytes.ReplaceAll(safehcl.WithoutBOM(content), []byte("\r\n"), []byte("\n"))
}

// Snapshot is what a directory held at one moment. Paths are relative to that directory.
type Snapshot struct {
	Files Files
	// Refused lists what stands in the place of a learner's file but cannot be
	// used, such as a link. The File "." is the directory itself.
	Refused []safehcl.Problem
	// Folders lists the directories that were looked into.
	Folders []string
}

// Missing reports whether the directory itself was not there.
func (s Snapshot) Missing() bool {
	return len(s.Refused) == 1 && errors.Is(s.Refused[0].Cause, errNoDirectory)
}

// Digest is equal for two snapshots exactly when they are the same to the specs.
func (s Snapshot) Digest() string {
	hash := sha256.New()
	for _, name := range s.Files.Names() {
		fmt.Fprintf(hash, "%q %d\n", name, len(s.Files[name]))
		hash.Write(s.Files[name])
	}
	for _, problem := range s.Refused {
		fmt.Fprintf(hash, "%q %q\n", problem.File, problem.Reason)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// IsConfig reports whether an engine reads the file as part of a module.
func IsConfig(name string) bool {
	return !isHidden(path.Base(name)) && (strings.HasSuffix(name, ".tf") || strings.HasSuffix(name, ".tf.json"))
}

// IsLearnerFile reports whether a path inside a step is one of the learner's files.
func IsLearnerFile(name string) bool {
	return IsConfig(name) || name == ExampleFile || name == PredictionsFile
}

// IsVarFile reports whether the file holds values for input variables.
func IsVarFile(name string) bool {
	return strings.HasSuffix(name, ".tfvars") || strings.HasSuffix(name, ".tfvars.json")
}

// IsYAML reports whether the file is named as YAML.
func IsYAML(name string) bool { return path.Ext(name) == ".yaml" || path.Ext(name) == ".yml" }

// testFileName matches "a.tftest.hcl", and also names that not every engine reads, such as "a.tofutest.json".
var testFileName = regexp.MustCompile(`\.(tf|tofu)test(\.hcl|\.json)?$|\.test\.hcl$`)

// IsTestFile reports whether the file is meant for an engine's test command.
func IsTestFile(name string) bool { return testFileName.MatchString(name) }

// isHidden covers .terraform, and the locks and forks that editors and macOS leave.
func isHidden(base string) bool { return strings.HasPrefix(base, ".") }
