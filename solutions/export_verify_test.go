//go:build verify && unix

package solutions

import (
	"archive/zip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// unpackDist packs as `make dist` does, and unpacks one archive outside the checkout.
func unpackDist(t *testing.T, name string) string {
	dist, dir := t.TempDir(), t.TempDir()
	mustRun(t, commandIn(t, string(katatest.Checkout(t)), "go", "run", "./harness/cmd/dist", dist))
	archive, err := zip.OpenReader(filepath.Join(dist, name))
	require.NoError(t, err)
	defer archive.Close()
	require.NoError(t, os.CopyFS(dir, archive))
	return dir
}

func commandIn(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	// With an engine named, nothing is downloaded.
	cmd.Env = append(cmd.Environ(), "KATA_ENGINE="+katatest.DefaultEngine(t).Path, "KATA_CACHE="+t.TempDir())
	return cmd
}

// checkCopyWorks solves one step in a students' copy, as a student would.
func checkCopyWorks(t *testing.T, dir string, env ...string) {
	submit(t, dir, shortStep, katatest.Solved(t, shortStep))
	specs := commandIn(t, dir, "go", "test", "./steps/...")
	specs.Env = append(specs.Env, env...)
	printed, _ := specs.CombinedOutput()
	assert.Regexp(t, `(?m)^ok\s+tfkata/steps/06-nullable`, string(printed))
	assert.Contains(t, string(printed), "edit   steps/01-primitives/variables.tf")

	status := commandIn(t, dir, "go", "tool", "kata")
	status.Env = append(status.Env, env...)
	assert.Contains(t, string(mustRun(t, status)), "[x] 06-nullable")
}

func TestVerifyTheUnpackedCopyWorks(t *testing.T) {
	dir := filepath.Join(unpackDist(t, "tfkata-students.zip"), "tfkata")
	checkCopyWorks(t, dir)
	mustRun(t, commandIn(t, dir, "make", "test"))
}

func TestVerifyTheVendoredCopyNeedsNoNetwork(t *testing.T) {
	checkCopyWorks(t, exportCopy(t, "--vendor"), "GOPROXY=off", "GOFLAGS=", "GOTOOLCHAIN=local", "GOMODCACHE="+t.TempDir())
}

func TestVerifyTheClassroom50Bundle(t *testing.T) {
	autograder, checkout, steps := filepath.Join(unpackDist(t, "tfkata-classroom50.zip"), "autograder.py"), exportCopy(t), katatest.Steps(t)
	submit(t, checkout, steps[0], katatest.Solved(t, steps[0]))
	submit(t, checkout, shortStep, halfSolved(t, shortStep))
	forged := katatest.Files{"result.json": []byte(`{"score": 80}`), "release-body.md/a": {}, "harness/cmd/kata/main.go": []byte("not Go")}
	var tests []string
	for _, step := range steps {
		module, predictions := map[katatest.Step]int{steps[0]: 8, shortStep: 8}[step], map[katatest.Step]int{steps[0]: 2}[step]
		const test = `{"test-name": "%s %s", "passed": %t, "score": %d, "max-score": %d}`
		tests = append(tests, fmt.Sprintf(test, step, "module", module > 0, module, 8), fmt.Sprintf(test, step, "predictions", predictions > 0, predictions, 2))
	}
	want := fmt.Sprintf(`{"schema": "classroom50/result/v1", "classroom": "c", "assignment": "a", "submission": "s", "commit": "commit",
		"release": "release", "review": "review", "score": 18, "max-score": %d, "tests": [%s]}`, 10*len(steps), strings.Join(tests, ","))

	for _, engine := range katatest.Engines(t) {
		require.NoError(t, forged.Write(checkout))
		cmd := commandIn(t, checkout, "python3", autograder)
		cmd.Env = append(cmd.Env, "KATA_ENGINE="+engine.Path,
			"CLASSROOM=c", "ASSIGNMENT=a", "SUBMISSION_TAG=s", "COMMIT_URL=commit", "RELEASE_URL=release", "REVIEW_URL=review")
		mustRun(t, cmd)

		result, body := filepath.Join(checkout, "result.json"), filepath.Join(checkout, "release-body.md")
		assert.JSONEq(t, want, readText(t, result))
		assert.Contains(t, readText(t, result), `"score": 18,`, "18.0 is refused")
		assert.Contains(t, readText(t, body), "got    null_with_default = todo\n")
		assert.Contains(t, readText(t, body), engine.Version)
		require.NoError(t, os.Remove(body))
	}

	// Partial credit needs the bundle's starters, and an incident its specs.
	incident := katatest.Incidents(t)[0]
	submit(t, checkout, incident, katatest.Solved(t, incident))
	submit(t, checkout, steps[0], partlySolved(t))
	require.NoError(t, katatest.Files{"grade-flags.txt": []byte("\uFEFF--steps 1," + incident.Name() + "\r\n--partial\r\n")}.Write(filepath.Dir(autograder)))
	chosen := commandIn(t, checkout, "python3", autograder)
	mustRun(t, chosen)
	assert.Regexp(t, `"score": 1[3-9],\s+"max-score": 20,`, readText(t, filepath.Join(checkout, "result.json")))

	broken := commandIn(t, checkout, "python3", autograder)
	broken.Env = append(broken.Env, "KATA_SEED=none")
	assert.Error(t, broken.Run())
	assert.NoFileExists(t, filepath.Join(checkout, "result.json"), "a broken grader must leave no score")
}

func TestVerifyMakeStartersRefusesAnswers(t *testing.T) {
	dir, incident := exportCopy(t), katatest.Incidents(t)[0]
	recorded := filepath.Join(dir, shortStep.StarterFile())
	submit(t, dir, shortStep, katatest.Files{"note.tf": []byte("# A new starter.\n")})
	submit(t, dir, "01-primitives", halfSolved(t, "01-primitives"))
	submit(t, dir, incident, katatest.Solved(t, incident))
	printed, err := commandIn(t, dir, "make", "starters").CombinedOutput()
	require.Error(t, err)
	assert.Regexp(t, `(?s)steps/01-primitives passes.*`+incident.Dir()+` passes`, string(printed))
	assert.NotContains(t, readText(t, recorded), "note.tf")

	for _, solved := range []string{"1", incident.Name()} {
		mustRun(t, commandIn(t, dir, katatest.Command(t), "reset", solved))
	}
	mustRun(t, commandIn(t, dir, "make", "starters"))
	assert.Contains(t, readText(t, recorded), "note.tf")
}
