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
	run := func(engine string, targets ...string) (string, error) {
		cmd := exec.Command("make", targets...)
		cmd.Dir = string(katatest.Checkout(t))
		cmd.Env = append(cmd.Environ(), "MAKEFLAGS=", "PATH="+pathWithoutEngines(t), "KATA_ENGINE="+engine, "KATA_MIRROR="+mirror.URL, "KATA_CACHE="+t.TempDir())
		printed, err := cmd.CombinedOutput()
		return string(printed), err
	}

	_, err := run(katatest.DefaultEngine(t).Path, "engine")
	require.NoError(t, err)
	assert.Zero(t, requests.Load())

	printed, err := run("")
	require.Error(t, err)
	assert.Regexp(t, `(?s)There is no working engine.*Other ways to get an engine`, printed)
	assert.NotZero(t, requests.Load())
}
