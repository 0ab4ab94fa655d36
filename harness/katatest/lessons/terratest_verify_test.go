//go:build verify && unix

package lessons

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestVerifyThePlainTerratestExampleWorksInAnotherGoModule(t *testing.T) {
	module := copyTheExample(t)
	tests := filepath.Join(t.TempDir(), "example.test")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", tests, ".")
	build.Dir, build.Env = module, append(build.Environ(), "GOPROXY=off", "GOWORK=off", "GOFLAGS=-mod=mod")
	printed, err := build.CombinedOutput()
	require.NoError(t, err, "%s", printed)
	before := namesIn(t, module)

	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			// This script is the only program on PATH. It logs each start, with the setting that the engine would
			// get. Then it makes the setting itself, so that not even a failure of this test goes online.
			onPath, log := t.TempDir(), filepath.Join(t.TempDir(), "log")
			script := fmt.Sprintf("#!/bin/sh\necho \"$1=$CHECKPOINT_DISABLE\" >>'%s'\n"+
				"CHECKPOINT_DISABLE=1 PATH='%s' exec '%s' \"$@\"\n", log, os.Getenv("PATH"), engine.Path)
			require.NoError(t, os.WriteFile(filepath.Join(onPath, filepath.Base(engine.Path)), []byte(script), 0o755))

			run := exec.CommandContext(t.Context(), tests)
			run.Dir, run.Env = module, append(run.Environ(), "PATH="+onPath, "KATA_ENGINE=", "CHECKPOINT_DISABLE=")
			printed, err := run.CombinedOutput()

			require.NoError(t, err, "%s", printed)
			assert.Equal(t, before, namesIn(t, module), "the tests must leave nothing behind")
			starts, err := os.ReadFile(log)
			require.NoError(t, err)
			assert.Subset(t, strings.Fields(string(starts)), []string{"init=1", "apply=1", "plan=1", "destroy=1"})
			assert.NotContains(t, string(starts), "=\n", "every start must have the check for updates turned off")
		})
	}
}

// copyTheExample returns a new Go module that holds the example. It asks for
// the same libraries as the kata, so that they need not be downloaded.
func copyTheExample(t *testing.T) string {
	t.Helper()
	module := filepath.Join(t.TempDir(), "queue")
	require.NoError(t, os.CopyFS(module, os.DirFS(katatest.Checkout(t).Path("modules/plain-terratest"))))
	asAnother := strings.NewReplacer("module tfkata", "module example.com/queue", "tool tfkata/harness/cmd/kata", "")
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(katatest.Checkout(t).Path(name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(module, name), []byte(asAnother.Replace(string(content))), 0o644))
	}
	return module
}

func namesIn(t *testing.T, dir string) []string {
	t.Helper()
	names, err := fs.Glob(os.DirFS(dir), "*")
	require.NoError(t, err)
	return names
}
