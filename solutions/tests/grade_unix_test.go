//go:build unix

package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func solvedWith(t *testing.T, name, content string) katatest.Files {
	return katatest.Overlay(katatest.Solved(t, shortStep), katatest.Files{name: []byte(content)})
}

func TestABadSubmissionCostsOnlyItsOwnPoints(t *testing.T) {
	t.Parallel()
	class := t.TempDir()
	at := func(name string) string { return filepath.Join(class, name) }
	submit(t, at("solved"), shortStep, katatest.Solved(t, shortStep))
	submit(t, at("typo"), shortStep, solvedWith(t, "a.tf", "variable {"))
	submit(t, at("reads-a-file"), shortStep, solvedWith(t, "a.tf", `output "a" { value = file("a.tf") }`))
	submit(
		t,
		at("grows"),
		shortStep,
		solvedWith(t, "a.tf", `output "a" { value = [for i in range(9) : format("%999999s", i)] }`),
	)
	submit(t, at("huge"), shortStep, solvedWith(t, "a.tf", strings.Repeat("[", 1<<20)))
	submit(t, at("pipes"), shortStep, katatest.Solved(t, shortStep))
	require.NoError(t, syscall.Mkfifo(filepath.Join(at("pipes"), shortStep.Dir(), "a.tf"), 0o666))
	require.NoError(t, syscall.Mkfifo(at("pipes/.git"), 0o666))
	require.NoError(t, os.Mkdir(at("borrows"), 0o777))
	require.NoError(t, os.Symlink(at("solved/steps"), at("borrows/steps")))
	require.NoError(t, os.Symlink(at("nowhere"), at("dangling")))

	scores := map[string]int{}
	for _, submission := range decodeGrades(t,
		mustRun(t, gradeCommand(t, class, "--format", "json", "--steps", "6"))).Submissions {
		scores[submission.Name] = submission.Score
		step := submission.Steps[0]
		assert.Equal(t, submission.Name == "solved", step.Problem == "", submission.Name)
		for _, failure := range step.Failures {
			assert.NotEmpty(t, failure.Message, "%s: %s", submission.Name, failure.Spec)
		}
	}
	assert.Equal(t,
		map[string]int{
			"solved":       10,
			"typo":         2,
			"reads-a-file": 2,
			"grows":        2,
			"huge":         2,
			"pipes":        2,
			"borrows":      noScore,
			"dangling":     noScore,
		},
		scores,
	)
}

func TestIdenticalWorkIsJudgedOnce(t *testing.T) {
	t.Parallel()
	class, log := t.TempDir(), filepath.Join(t.TempDir(), "log")
	for name, work := range map[string]string{
		"student-a": "# shared\n", "student-b": "# shared\n", "student-c": "# shared\n", "student-d": "# alone\n",
	} {
		submit(t, filepath.Join(class, name), shortStep, solvedWith(t, "a.tf", work))
		submit(t, filepath.Join(class, name), shortStep, katatest.Files{"notes.md": []byte(name)})
	}
	cmd := gradeCommand(t, class, "--steps", "6")
	cmd.Env = append(cmd.Env, "KATA_BATCH=off") // on a busy machine the number of batches varies
	cmd.Env = append(cmd.Env, "KATA_ENGINE="+katatest.FaultyEngine(t, `[ -f a.tf ] && cat a.tf >>'`+log+`'`))
	assert.Equal(t, 4, strings.Count(string(mustRun(t, cmd)), "  10/"))

	starts, err := os.ReadFile(log)
	require.NoError(t, err)
	assert.Equal(t, strings.Count(string(starts), "alone"), strings.Count(string(starts), "shared"))
}

func TestASlowSubmissionRunsOutOfTime(t *testing.T) {
	t.Parallel()
	tree := t.TempDir()
	submit(t, tree, shortStep, solvedWith(t, "slow.tf", ""))
	// The starter must take under half of this, on a busy machine too.
	cmd := gradeCommand(t, tree, "--format", "json", "--timeout", "6s", "--steps", string(shortStep))
	cmd.Env = append(cmd.Env, "KATA_ENGINE="+katatest.FaultyEngine(t, `[ -f slow.tf ] && sleep 14`))
	step := decodeGrades(t, mustRun(t, cmd)).Submissions[0].Steps[0]
	assert.Equal(t, gradeScore{string(shortStep), 0, 10, "not finished within 6s"}, step.gradeScore)
}

func TestASlowMachineIsNobodysZero(t *testing.T) {
	t.Parallel()
	tree := t.TempDir()
	submit(t, tree, shortStep, katatest.Solved(t, shortStep))
	cmd := gradeCommand(t, tree, "--timeout", "300ms", "--steps", string(shortStep))
	cmd.Env = append(cmd.Env, "KATA_ENGINE="+katatest.FaultyEngine(t, "sleep 0.4"))
	printed, _ := cmd.CombinedOutput()
	assert.Equal(t, 2, cmd.ProcessState.ExitCode())
	assert.Contains(t, string(printed), "This machine is too slow")
}

func TestNoPermissionIsNobodysZero(t *testing.T) {
	t.Parallel()
	// Root may read anything, so the grader runs as another user, and from a directory that is open to all.
	dir, err := os.MkdirTemp("/tmp", "tfkata-")
	require.NoError(t, err)
	defer os.RemoveAll(dir)
	program := readText(t, katatest.Command(t))
	syscall.ForkLock.RLock() // a child forked meanwhile would hold the program open, and make it "busy"
	err = katatest.Files{
		"kata":                                 []byte(program),
		"go.mod":                               []byte("module tfkata\n"),
		"steps/01-a/a_test.go":                 {},
		"class/a/tfkata/steps/01-a/child/a.tf": {},
		"class/b.zip":                          katatest.Zip(t, katatest.Files{"steps/01-a/a.tf": {}}),
	}.Write(dir)
	syscall.ForkLock.RUnlock()
	require.NoError(t, err)
	mustRun(t, exec.Command("chmod", "-R", "a+rx", dir))

	for _, closed := range []string{
		"class", "class/a", "class/a/tfkata", "class/a/tfkata/steps", "class/a/tfkata/steps/01-a/child",
		"class/a/tfkata/steps/01-a/child/a.tf", "class/b.zip",
	} {
		cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "kata"), "grade", "class")
		if cmd.Dir = dir; os.Getuid() == 0 {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		require.NoError(t, os.Chmod(filepath.Join(dir, closed), 0))
		printed, _ := cmd.CombinedOutput()
		require.NoError(t, os.Chmod(filepath.Join(dir, closed), 0o755))
		assert.Equal(t, 2, cmd.ProcessState.ExitCode(), closed)
		assert.Contains(t, string(printed), closed+`" cannot be read: permission denied`)
	}
}

func TestTheGradersOwnFaultIsNobodysZero(t *testing.T) {
	t.Parallel()
	tree, output := filepath.Join(t.TempDir(), "student-a"), filepath.Join(t.TempDir(), "grades.csv")
	submit(t, tree, shortStep, solvedWith(t, "a.tf", ""))
	const fullDisk = `[ -f a.tf ] && echo 'write: no space left on device' >&2 && exit 1`
	cmd := gradeCommand(t, tree, "--steps", "6", "--format", "csv", "--output", output)
	cmd.Env = append(cmd.Env, "KATA_ENGINE="+katatest.FaultyEngine(t, fullDisk))
	printed, _ := cmd.CombinedOutput()

	assert.Equal(t, 2, cmd.ProcessState.ExitCode())
	assert.Contains(t, string(printed), `Grading stopped at "student-a"`)
	assert.Contains(t, string(printed), "Free some disk space")
	assert.NoFileExists(t, output)
}

func TestASaveDuringGradingChangesNothing(t *testing.T) {
	t.Parallel()
	tree, scratch := katatest.Tree(t, shortStep, solvedWith(t, "a.tf", "")), t.TempDir()
	save := `echo 'broken {' >'` + filepath.Join(tree, shortStep.Dir(), "a.tf") + `'`
	cmd := gradeCommand(t, tree, "--steps", "6", "--format", "json")
	cmd.Env = append(cmd.Env, "KATA_ENGINE="+katatest.FaultyEngine(t, save), "TMPDIR="+scratch)
	assert.Equal(t, 10, decodeGrades(t, mustRun(t, cmd)).Submissions[0].Score)
	left, err := filepath.Glob(filepath.Join(scratch, "tfkata-*"))
	require.NoError(t, err)
	assert.Empty(t, left, "the students' files are removed afterwards")
}
