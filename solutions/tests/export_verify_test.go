//go:build verify && unix

package tests

import (
	"archive/zip"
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

// desk is the one path at which every proof below lays out its copy of the kata. Go's cache
// goes by the path, so the harness is compiled once for them all, and so are the specs.
type desk struct{ dir, cache, dist string }

func TestVerifyWhatIsHandedOut(t *testing.T) {
	d := desk{dir: filepath.Join(t.TempDir(), "私の 型", "kata"), cache: t.TempDir(), dist: t.TempDir()}
	pack := exec.CommandContext(t.Context(), "go", "run", "./harness/cmd/dist", d.dist)
	pack.Dir = string(katatest.Checkout(t))
	mustRun(t, pack)

	t.Run("the unpacked copy works", d.checkUnpackedCopy)
	t.Run("make starters records only what is named, and no answer", d.checkMakeStarters)
	t.Run("an instructor adds a track with three files", d.checkOwnTrack)
	t.Run("go test never caches a lie", d.checkGoTestCache)
	t.Run("the Classroom 50 bundle grades", d.checkBundle)
	t.Run("the vendored copy needs no network", d.checkVendoredCopy)
}

// unpack empties the desk, and lays out the folder top of one of `make dist`'s archives in dir.
func (d desk) unpack(t *testing.T, name, top, dir string) {
	require.NoError(t, os.RemoveAll(filepath.Dir(d.dir)))
	archive, err := zip.OpenReader(filepath.Join(d.dist, name))
	require.NoError(t, err)
	defer archive.Close()
	folder, err := fs.Sub(archive, top)
	require.NoError(t, err)
	require.NoError(t, os.CopyFS(dir, folder))
}

func (d desk) unpackStudents(t *testing.T) { d.unpack(t, "tfkata-students.zip", "tfkata", d.dir) }

func (d desk) command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = d.dir
	// With an engine named, nothing is downloaded.
	cmd.Env = append(cmd.Environ(), "KATA_ENGINE="+katatest.DefaultEngine(t).Path, "KATA_CACHE="+d.cache)
	return cmd
}

// solveAStep does so as a student would.
func (d desk) solveAStep(t *testing.T) {
	submit(t, d.dir, shortStep, katatest.Solved(t, shortStep))
	printed, _ := d.command(t, "go", "test", "-vet=off", "./steps/01-primitives", "./"+shortStep.Dir()).CombinedOutput()
	assert.Regexp(t, `(?m)^ok\s+tfkata/steps/06-nullable`, string(printed))
	assert.Contains(t, string(printed), "edit   steps/01-primitives/variables.tf")
	assert.Contains(t, string(mustRun(t, d.command(t, "make"))), "[x] 06-nullable")
}

func (d desk) checkUnpackedCopy(t *testing.T) {
	d.unpackStudents(t)
	d.solveAStep(t)
	mustRun(t, d.command(t, "make", "test", "help"))

	require.NoError(t, os.Remove(filepath.Join(d.dir, shortStep.StarterFile())))
	printed, err := d.command(t, "make", "test").CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(printed), shortStep.StarterFile())
}

// checkVendoredCopy has Go find every package offline. To compile the libraries
// again from vendor/ takes two minutes, so only the full matrix does that.
func (d desk) checkVendoredCopy(t *testing.T) {
	require.NoError(t, os.RemoveAll(d.dir))
	mustRun(t, exec.CommandContext(t.Context(), katatest.Command(t), "export", "--vendor", d.dir))
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOTOOLCHAIN", "local")
	t.Setenv("GOMODCACHE", t.TempDir())
	dirs := mustRun(t, d.command(t, "go", "list", "-deps", "-test", "-f", "{{.Dir}}", "./..."))
	assert.Contains(t, string(dirs), filepath.Join(d.dir, "vendor", "github.com", "gruntwork-io", "terratest"))
	if katatest.Full() {
		d.solveAStep(t)
	}
}

func (d desk) checkBundle(t *testing.T) {
	d.unpack(t, "tfkata-classroom50.zip", ".", filepath.Dir(d.dir))
	autograder, checkout, steps := filepath.Join(filepath.Dir(d.dir), "autograder.py"), exportCopy(t), katatest.Steps(t)
	autograde := func(env ...string) *exec.Cmd {
		cmd := d.command(t, "python3", autograder)
		cmd.Dir, cmd.Env = checkout, append(cmd.Env, env...)
		return cmd
	}
	submit(t, checkout, steps[0], katatest.Solved(t, steps[0]))
	submit(t, checkout, shortStep, halfSolved(t, shortStep))
	forged := katatest.Files{
		"result.json":              []byte(`{"score": 80}`),
		"release-body.md/a":        {},
		"harness/cmd/kata/main.go": []byte("not Go"),
	}
	var tests []string
	for _, step := range steps {
		module := map[katatest.Exercise]int{steps[0]: 8, shortStep: 8}[step]
		predictions := map[katatest.Exercise]int{steps[0]: 2}[step]
		const test = `{"test-name": "%s %s", "passed": %t, "score": %d, "max-score": %d}`
		tests = append(
			tests,
			fmt.Sprintf(test, step, "module", module > 0, module, 8),
			fmt.Sprintf(test, step, "predictions", predictions > 0, predictions, 2),
		)
	}
	want := fmt.Sprintf(
		`{"schema": "classroom50/result/v1", "classroom": "c", "assignment": "a", "submission": "s", "commit": "commit",
		"release": "release", "review": "review", "score": 18, "max-score": %d, "tests": [%s]}`,
		10*len(steps),
		strings.Join(tests, ","),
	)

	engines := katatest.Engines(t)
	if !katatest.Full() {
		engines = engines[:1]
	}
	for _, engine := range engines {
		require.NoError(t, forged.Write(checkout))
		mustRun(t, autograde(
			"KATA_ENGINE="+engine.Path,
			"CLASSROOM=c",
			"ASSIGNMENT=a",
			"SUBMISSION_TAG=s",
			"COMMIT_URL=commit",
			"RELEASE_URL=release",
			"REVIEW_URL=review",
		))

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
	require.NoError(t,
		katatest.Files{
			"grade-flags.txt": []byte("\uFEFF--steps 1," + incident.Name() + "\r\n--partial\r\n"),
		}.Write(
			filepath.Dir(autograder),
		),
	)
	mustRun(t, autograde())
	assert.Regexp(t, `"score": 1[3-9],\s+"max-score": 20,`, readText(t, filepath.Join(checkout, "result.json")))

	assert.Error(t, autograde("KATA_SEED=none").Run())
	assert.NoFileExists(t, filepath.Join(checkout, "result.json"), "a broken grader must leave no score")
}

func (d desk) checkMakeStarters(t *testing.T) {
	d.unpackStudents(t)
	dir, incident := d.dir, katatest.Incidents(t)[0]
	recorded := filepath.Join(dir, shortStep.StarterFile())
	submit(t, dir, shortStep, katatest.Files{"note.tf": []byte("# A new starter.\n")})
	submit(t, dir, "01-primitives", halfSolved(t, "01-primitives"))
	submit(t, dir, incident, katatest.Solved(t, incident))
	listed := mustRun(t, d.command(t, "make", "starters"))
	assert.Contains(t, string(listed), "EXERCISE="+string(shortStep))
	assert.NotContains(t, readText(t, recorded), "note.tf")

	printed, err := d.command(t, "make", "starters", "EXERCISE=1,6 "+incident.Dir()).CombinedOutput()
	require.Error(t, err)
	assert.Regexp(t, `(?s)steps/01-primitives passes.*`+incident.Dir()+` passes`, string(printed))
	assert.NotContains(t, readText(t, recorded), "note.tf")

	mustRun(t, d.command(t, "make", "starters", "EXERCISE="+shortStep.Name()))
	assert.Contains(t, readText(t, recorded), "note.tf")
	first := katatest.Exercise("01-primitives").StarterFile()
	assert.Equal(t, readText(t, katatest.Checkout(t).Path(first)), readText(t, filepath.Join(dir, first)))
}
