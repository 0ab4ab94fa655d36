//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func pathWithoutEngines(t *testing.T) string {
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return slices.ContainsFunc([]string{"terraform", "tofu"}, func(name string) bool {
			_, err := os.Stat(filepath.Join(dir, name))
			return err == nil
		})
	})
	return strings.Join(append(dirs, filepath.Join(strings.TrimSpace(string(goRoot)), "bin")), ":")
}

func TestMakeFetchesAnEngineOnlyWhereThereIsNone(t *testing.T) {
	var requests atomic.Int32
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		http.NotFound(w, r)
	}))
	defer mirror.Close()
	tree := katatest.Tree(t, "01-primitives", katatest.Starter(t, "01-primitives"))
	run := func(engine string, targets ...string) (string, error) {
		cmd := exec.Command("make", targets...)
		cmd.Dir = string(katatest.Checkout(t))
		cmd.Env = append(cmd.Environ(), "MAKEFLAGS=", "MAKELEVEL=", "KATA_TREE="+tree, "PATH="+pathWithoutEngines(t))
		cmd.Env = append(cmd.Env, "KATA_ENGINE="+engine, "KATA_MIRROR="+mirror.URL, "KATA_CACHE="+t.TempDir())
		printed, err := cmd.CombinedOutput()
		return string(printed), err
	}

	_, err := run(katatest.DefaultEngine(t).Path, "engine")
	require.NoError(t, err)
	assert.Zero(t, requests.Load())

	printed, err := run("")
	require.Error(t, err)
	assert.Regexp(t,
		`(?s)^While .* steps/01-primitives/README.md.*no working engine.*Other ways to get an engine`,
		printed,
	)
	assert.NotZero(t, requests.Load())
}

func TestMakeNamesTheLessonAtOnce(t *testing.T) {
	const step = katatest.Exercise("05-optional")
	tree := katatest.Tree(t, step, katatest.Starter(t, step))
	answered := katatest.Files{"steps/04-objects/predictions.hcl": []byte("# a = todo\na = 1\n")}
	require.NoError(t, answered.Write(tree))
	katatest.Command(t) // so that nothing is left to compile
	firstWords := func(env ...string) string {
		cmd := exec.Command("make", "--no-print-directory", "reading")
		cmd.Dir = string(katatest.Checkout(t))
		cmd.Env = append(append(cmd.Environ(), "KATA_TREE="+tree), env...)
		printed, err := cmd.Output()
		require.NoError(t, err)
		return string(printed)
	}
	assert.NotContains(t, firstWords(), "minute")
	assert.Contains(t, firstWords("GOCACHE="+t.TempDir()), "minute")

	locales := [][4]string{{"JA", "C"}, {"en", "ja_JP"}, {"", "C", "ja"}, {"", "", "ja", "C"}, {3: "ja_JP"}, {}}
	for _, settings := range locales {
		for i, name := range []string{"KATA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"} {
			t.Setenv(name, settings[i])
		}
		assert.Contains(t, firstWords(), " "+katatest.Checkout(t).LessonPath(step)+" ", settings)
	}
}
