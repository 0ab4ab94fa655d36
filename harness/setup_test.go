//go:build unix

package harness_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/katatest"
)

func runFirst(t *testing.T, only string, env ...string) katatest.Result {
	options := katatest.Options{Tree: katatest.Tree(t, first, katatest.Starter(t, first)), Env: env, Only: only}
	result, err := katatest.Runner(t).Run(t.Context(), first, options)
	require.NoError(t, err)
	require.NotEmpty(t, result.Specs, "no spec matches %q", only)
	return result
}

func TestASetUpProblemReadsAsOne(t *testing.T) {
	t.Parallel()
	faulty := func(fault string) []string { return []string{"KATA_ENGINE=" + katatest.FaultyEngine(t, fault)} }
	for says, env := range map[string][]string{
		"Neither terraform nor tofu is on PATH": {"KATA_ENGINE=", "PATH=" + t.TempDir(), "KATA_CACHE=" + t.TempDir()},
		"there is no such program":              {"KATA_ENGINE=no-such-engine"},
		"is version 1.2.9":                      faulty("echo Terraform v1.2.9; exit"),
		"does not work as an engine":            faulty("exit 3"),
		"it names no version":                   faulty("echo hello; exit"),
		"KATA_SEED must be a whole number":      {"KATA_SEED=abc"},
	} {
		result := runFirst(t, "", env...)
		assert.ErrorContains(t, result.SetupError(), says)
		assert.Equal(t, 1, strings.Count(katatest.Messages(result), "\nsetup  "), "explained once")
		for _, spec := range result.Specs {
			assert.Equal(t, verdict.Setup, spec.Fault, "%s: %s", says, spec.Name)
		}
	}
}

func TestAFailingMachineIsNoWrongAnswer(t *testing.T) {
	t.Parallel()
	faulty := func(fault string) string { return "KATA_ENGINE=" + katatest.FaultyEngine(t, fault) }
	// The trial module is spared, as if there were room again by then.
	refuses := func(why error) string {
		return faulty(`[ -f variables.tf ] && echo 'write: ` + why.Error() + `' >&2 && exit 1`)
	}
	for name, env := range map[string]string{
		"no room for a copy": "TMPDIR=" + filepath.Join(t.TempDir(), "missing"),
		"every case is lost": faulty(`case $1 in apply|test) kill -9 $$; esac`),
		"the disk fills up":  refuses(syscall.ENOSPC),
		"a quota is reached": refuses(syscall.EDQUOT),
	} {
		for _, spec := range runFirst(t, "QuotedNumber|NameIsRequired|PlainTerratest", env).Specs {
			assert.Equal(t, verdict.Setup, spec.Fault, "%s: %s", name, spec.Message)
		}
	}
}

func TestAWrappersOwnLineIsNoWrongAnswer(t *testing.T) {
	t.Parallel()
	onStderr := katatest.FaultyEngine(t, "echo 'Using the pinned engine' >&2")
	assert.Empty(t, runFirst(t, "PlainTerratest", "KATA_ENGINE="+onStderr).Failed())

	onStdout := katatest.FaultyEngine(t, "echo 'Using the pinned engine'")
	const says = "A wrapper must print its own lines to standard error"
	assert.ErrorContains(t, runFirst(t, "PlainTerratest", "KATA_ENGINE="+onStdout).SetupError(), says)
	doctor := exec.Command(katatest.Command(t), "doctor")
	doctor.Env = append(doctor.Environ(), "KATA_ENGINE="+onStdout)
	assert.Contains(t, failingOutput(t, doctor), says)
}

func TestCtrlCLeavesNoTemporaryDirectory(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"-test.v=false", "-test.v"} {
		temp, started := t.TempDir(), filepath.Join(t.TempDir(), "started")
		slow := katatest.FaultyEngine(t, `case $1 in apply|test) touch '`+started+`'; sleep 10; esac`)
		env := []string{"TMPDIR=" + temp, "KATA_ENGINE=" + slow}
		cmd := specsCommand(t, first, katatest.Starter(t, first), env, mode)
		// With a pipe for the output, Wait also waits for the summarizer.
		cmd.Stdout, cmd.SysProcAttr = io.Discard, &syscall.SysProcAttr{Setpgid: true}
		require.NoError(t, cmd.Start())
		exists := func() bool { _, err := os.Stat(started); return err == nil }
		require.Eventually(t, exists, time.Minute, 10*time.Millisecond)
		require.NoError(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
		require.Error(t, cmd.Wait())

		left, err := os.ReadDir(temp)
		require.NoError(t, err)
		assert.Empty(t, left, mode)
	}
}

func TestALowLimitOnOpenFilesIsNamed(t *testing.T) {
	t.Parallel()
	for _, limit := range []string{"16", "20", "32"} {
		specs := specsCommand(t, first, katatest.Starter(t, first), nil)
		limited := exec.Command("sh", "-c", `ulimit -n "$0" && exec "$1"`, limit, specs.Path)
		limited.Dir, limited.Env = specs.Dir, specs.Env
		assert.Regexp(t, `^--- FAIL: .*\n    setup  The kata cannot open enough files`, failingOutput(t, limited))
	}
}

func TestTheEngineIsChosenInOrder(t *testing.T) {
	t.Parallel()
	dir, cache := t.TempDir(), t.TempDir()
	// Each gives itself away by the version that it claims.
	place := func(path, version string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		require.NoError(t, os.Symlink(katatest.FaultyEngine(t, "echo v"+version+"; exit"), path))
	}
	chosen := func(engine string) error {
		return runFirst(t, "QuotedNumber", "PATH="+dir, "KATA_CACHE="+cache, "KATA_ENGINE="+engine).SetupError()
	}
	place(filepath.Join(cache, "opentofu-"+engine.PinnedVersion, "tofu"), "0.0.1")
	assert.ErrorContains(t, chosen(""), "0.0.1")
	place(filepath.Join(dir, "tofu"), "0.0.2")
	assert.ErrorContains(t, chosen(""), "0.0.2")
	place(filepath.Join(dir, "terraform"), "0.0.3")
	assert.ErrorContains(t, chosen(""), "0.0.3")
	assert.ErrorContains(t, chosen("tofu"), "0.0.2")
}

func TestEveryEngineStartIsSupervised(t *testing.T) {
	t.Parallel()
	log, onPath := filepath.Join(t.TempDir(), "log"), t.TempDir()
	witness := katatest.FaultyEngine(t, `echo "$1 $CHECKPOINT_DISABLE $TF_VAR_name" >>'`+log+`'`)
	require.NoError(t, os.Symlink(witness, filepath.Join(onPath, "terraform")))
	searchPath := "PATH=" + onPath + ":" + os.Getenv("PATH")
	runFirst(t, "QuotedNumber", searchPath, "KATA_ENGINE="+witness, "CHECKPOINT_DISABLE=", "TF_VAR_name=leak")

	starts, err := os.ReadFile(log)
	require.NoError(t, err)
	assert.Equal(t, "version 1 \napply 1 \n", string(starts), "Terratest's own `-version` must not be among them")
}
