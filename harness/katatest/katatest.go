// Package katatest holds what the project's own tests share. It stands outside
// internal only so that the tests in solutions can import it, and is no stable API.
package katatest

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
)

// The internal types that tests in solutions need to name.
//
//nolint:revive // each is documented where it is defined
type (
	Engine   = engine.Engine
	Files    = kata.Files
	Options  = runner.Options
	Result   = runner.Result
	Exercise = kata.Exercise
)

// A learner's own settings must not change what the tests see.
func init() {
	for name, value := range map[string]string{
		"KATA_LANG": "en", "CHECKPOINT_DISABLE": "1",
		"KATA_TREE": "", "KATA_SEED": "", "KATA_BATCH": "", "KATA_CHECKED_VERSION": "",
	} {
		_ = os.Setenv(name, value) // fails only for a malformed name
	}
}

var underTest, underTestErr = kata.Find(".")

// Checkout is the checkout under test.
func Checkout(t testing.TB) kata.Checkout {
	require.NoError(t, underTestErr)
	return underTest
}

var findEngine = sync.OnceValues(func() (Engine, error) { return engine.Find(context.Background(), underTest) })

// DefaultEngine is the engine that the specs would use. Without one the test fails.
func DefaultEngine(t testing.TB) Engine {
	found, err := findEngine()
	require.NoError(t, err)
	return found
}

// Engines is the matrix of `make verify`: the paths in KATA_ENGINES, separated
// by spaces or as in PATH. Each must exist. If it is unset, there is only the default.
func Engines(t testing.TB) []Engine { return EnginesIn(t, "KATA_ENGINES") }

// EnginesIn is [Engines] for another variable.
func EnginesIn(t testing.TB, variable string) []Engine {
	var engines []Engine
	for _, entry := range filepath.SplitList(os.Getenv(variable)) {
		paths := strings.Fields(entry)
		if _, err := os.Stat(entry); err == nil {
			paths = []string{entry}
		}
		for _, path := range paths {
			if !filepath.IsAbs(path) {
				path = Checkout(t).Path(path)
			}
			require.FileExists(t, path, "%s names an engine that is missing", variable)
			found, err := engine.At(t.Context(), path, string(Checkout(t)))
			require.NoError(t, err)
			engines = append(engines, found)
		}
	}
	if len(engines) == 0 {
		return []Engine{DefaultEngine(t)}
	}
	return engines
}

// Messages is all that a learner would read of a result.
func Messages(result Result) string {
	var text strings.Builder
	for _, spec := range result.Failed() {
		if spec.Message != "" {
			text.WriteString(spec.Name + "\n" + spec.Message)
		}
	}
	return text.String()
}

// Apply applies the module in dir, a folder among files, to the text of a var
// file. No spec and no allow-list is involved.
func Apply(t testing.TB, on Engine, files Files, dir, varFile string) outcome.Outcome {
	root := t.TempDir()
	require.NoError(t, files.Write(root))
	dir = filepath.Join(root, dir)
	require.NoError(t, Files{"given.tfvars": []byte(varFile)}.Write(dir))
	for _, content := range files {
		if strings.Contains(string(content), `module "`) {
			require.NoError(t, on.Get(t.Context(), dir))
			break
		}
	}
	// It fails for a rejected input.
	printed, _ := on.Run(t.Context(), dir, "apply", "-json", "-auto-approve", "-var-file=given.tfvars")
	result, err := outcome.Parse(printed)
	require.NoError(t, err, printed)
	return result
}

// Label names an engine in a subtest's name.
func Label(e Engine) string { return filepath.Base(e.Path) + "-" + e.Version }

// Full reports whether KATA_VERIFY=full asks for the whole matrix. Otherwise the dearest proofs take a sample.
func Full() bool { return os.Getenv("KATA_VERIFY") == "full" }
