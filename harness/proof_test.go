//go:build unix

package harness_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/katatest"
)

const rewordsValidations = `s/Invalid value for variable/Validation failed/g`

// takeStarts gives the commands that a [katatest.FutureEngine] has run since the last call.
func takeStarts(t *testing.T, future string) string {
	log, err := os.ReadFile(future + ".log")
	require.NoError(t, err)
	require.NoError(t, os.Remove(future+".log"))
	return strings.Join(strings.Fields(string(log)), " ")
}

// runKata runs the command on the first step's starter, and gives all that it prints.
func runKata(t *testing.T, env []string, args ...string) (printed string, exitCode int) {
	cmd := exec.Command(katatest.Command(t), args...)
	cmd.Dir = string(katatest.Checkout(t))
	cmd.Env = append(cmd.Environ(), "KATA_TREE="+katatest.Tree(t, first, katatest.Starter(t, first)))
	cmd.Env = append(cmd.Env, env...)
	output, _ := cmd.CombinedOutput() // the exit code says all
	return string(output), cmd.ProcessState.ExitCode()
}

func TestAnEngineThatCannotBeReadIsRefused(t *testing.T) {
	t.Parallel()
	for _, change := range []string{
		`s/\["set",/["list",/g`,
		`s/Invalid value for input variable/Wrong type/g`,
		`s/module\.child\.var\.v/var.v of module.child/g`,
		`s/This was checked by the validation rule at/See/g`,
		`s/Required variable not set/Null given/g`,
		`s/No value for required variable/Nothing given/g`,
		`s/Invalid type specification/No such type/g`,
	} {
		t.Run(change, func(t *testing.T) {
			_, err := engine.At(t.Context(), katatest.FutureEngine(t, change), "")
			assert.ErrorContains(t, err, "cannot read the answers")
		})
	}
}

func TestARefusedEngineNeverGivesAScore(t *testing.T) {
	t.Parallel()
	future := katatest.FutureEngine(t, rewordsValidations)
	says := `(?s)` + future + ` \(version 1.99.0\).*Validation failed.*OpenTofu ` + engine.PinnedVersion
	for _, command := range []string{"check 1", "status", "watch", "grade --steps 1", "doctor"} {
		printed, exitCode := runKata(t, []string{"KATA_ENGINE=" + future}, strings.Fields(command)...)
		assert.Equal(t, 2, exitCode, command)
		assert.Regexp(t, says, printed)
		assert.NotRegexp(t, `\d ?(/|of) ?\d+\s`, strings.ReplaceAll(printed, future, ""))
	}
	printed := plainRun(t, first, katatest.Starter(t, first), "KATA_ENGINE="+future)
	assert.Regexp(t, `^--- FAIL: \w+\n    setup  .*`+says+`[^\n]*\nFAIL\n$`, printed)
}

func TestAnEngineWhoseBatchAloneDisagreesTakesTheSinglePath(t *testing.T) {
	t.Parallel()
	future := katatest.FutureEngine(t, `/@testfile/s/"number"/"string"/g`)
	env := []string{"KATA_ENGINE=" + future, "KATA_CACHE=" + t.TempDir()}
	assert.True(t, runFirst(t, "NameIsRequired", env...).Passed())
	assert.Contains(t, takeStarts(t, future), "test", "the proof")

	runFirst(t, "Becomes", env...)
	assert.Equal(t, "version apply apply apply", takeStarts(t, future))

	doctor := exec.Command(katatest.Command(t), "doctor")
	doctor.Dir, doctor.Env = t.TempDir(), append(doctor.Environ(), env...)
	printed, err := doctor.Output()
	require.NoError(t, err)
	assert.Contains(t, string(printed), "\nok    path      single: ")
}

func TestADamagedRecordIsNotBelieved(t *testing.T) {
	cache, future := t.TempDir(), katatest.FutureEngine(t, "")
	t.Setenv("KATA_CACHE", cache)
	for range 2 {
		found, err := engine.At(t.Context(), future, "")
		require.NoError(t, err)
		assert.Equal(t, katatest.DefaultEngine(t).Batches(), found.Batches())
		assert.Contains(t, takeStarts(t, future), "get", "the proof")
		records, _ := filepath.Glob(filepath.Join(cache, "engines", "*"))
		for _, record := range records {
			require.NoError(t, os.Truncate(record, 3))
		}
	}
}

func TestAProofIsRememberedForThatVeryProgram(t *testing.T) {
	t.Parallel()
	// The shim stays as it is, while the file beside it says what it claims to be.
	future, cache := katatest.FutureEngine(t, ""), filepath.Join(t.TempDir(), "cache")
	shim := katatest.FaultyEngine(t, "")
	script := "#!/bin/sh\n[ \"$*\" = version ] && exec cat \"$0.claim\"\nexec '" + future + "' \"$@\"\n"
	require.NoError(t, os.WriteFile(shim, []byte(script), 0o755))
	claim := func(version string) { require.NoError(t, os.WriteFile(shim+".claim", []byte(version+"\n"), 0o666)) }
	proofsIn := func(steps int) int {
		env := []string{"KATA_ENGINE=" + shim, "KATA_CACHE=" + cache}
		var group sync.WaitGroup
		for range steps {
			specs := specsCommand(t, first, katatest.Starter(t, first), env, "-test.run=NameIsRequired")
			group.Go(func() {
				printed, err := specs.CombinedOutput()
				assert.NoError(t, err, "%s", printed)
			})
		}
		group.Wait()
		return strings.Count(takeStarts(t, future), "get")
	}

	claim("Terraform v1.15.0")
	assert.Zero(t, proofsIn(1), "a known engine")
	claim("OpenTofu v1.15.0")
	assert.Equal(t, 1, proofsIn(8), "another vendor, on eight steps at once")
	assert.Zero(t, proofsIn(1), "the same again")
	claim("OpenTofu v1.15.1")
	assert.Equal(t, 1, proofsIn(1), "another target")
	require.NoError(t, os.WriteFile(shim, []byte(script+"# edited\n"), 0o755))
	assert.Equal(t, 1, proofsIn(1), "another program")
	require.NoError(t, os.RemoveAll(cache))
	assert.Equal(t, 1, proofsIn(1), "a deleted cache")

	// A file in its place keeps even root from writing.
	require.NoError(t, os.RemoveAll(cache))
	require.NoError(t, os.WriteFile(cache, nil, 0o444))
	assert.Equal(t, 1, proofsIn(1), "a cache that cannot be written")
}
