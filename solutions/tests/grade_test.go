package tests

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// gradeReport restates the documented JSON, so that a renamed key fails a test.
type gradeReport struct {
	Version     int    `json:"version"`
	Engine      string `json:"engine"`
	Seed        int    `json:"seed"`
	Submissions []struct {
		gradeScore
		Steps []struct {
			gradeScore
			Attempted       bool                                          `json:"attempted"`
			Module          struct{ Passed, Total int }                   `json:"module"`
			ProblemKind     string                                        `json:"problem_kind"`
			EngineDependent []string                                      `json:"engine_dependent"`
			Failures        []struct{ Spec, Kind, Fault, Message string } `json:"failures"`
		} `json:"steps"`
	} `json:"submissions"`
	TeachAgain []struct {
		Step, Spec, Given, Want string
		Failed, Attempted       int
	} `json:"teach_again"`
	Classes    []string `json:"read_as_class"`
	PassedOver []string `json:"passed_over"`
}

type gradeScore struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max_score"`
	Problem  string `json:"problem"`
}

// noScore stands for null, which would otherwise be decoded as 0.
const noScore = -1

func gradeCommand(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), katatest.Command(t), append([]string{"grade"}, args...)...)
	cmd.Dir = string(katatest.Checkout(t))
	cmd.Env = append(cmd.Environ(), "KATA_ENGINE="+katatest.DefaultEngine(t).Path)
	return cmd
}

// mustRun gives the standard output of a command that has to succeed.
func mustRun(t testing.TB, cmd *exec.Cmd) []byte {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%s\n%s%s", cmd, stdout, &stderr)
	return stdout
}

func decodeGrades(t testing.TB, printed []byte) (report gradeReport) {
	t.Helper()
	printed = bytes.ReplaceAll(printed, []byte(`"score": null`), []byte(`"score": -1`))
	require.NoError(t, json.Unmarshal(printed, &report))
	return report
}

func submit(t testing.TB, tree string, step katatest.Exercise, files katatest.Files) {
	require.NoError(t, files.Write(filepath.Join(tree, step.Dir())))
}

// halfSolved gives a step with its module solved and its predictions left as they were.
func halfSolved(t testing.TB, step katatest.Exercise) katatest.Files {
	return katatest.Overlay(
		katatest.Solved(t, step),
		katatest.Files{"predictions.hcl": katatest.Starter(t, step)["predictions.hcl"]},
	)
}

// The step with the fewest specs keeps these tests quick.
const shortStep katatest.Exercise = "06-nullable"

func TestGradeGivesStartersNothingAndSolutionsEverything(t *testing.T) {
	t.Parallel()
	class, steps := t.TempDir(), []katatest.Exercise{"02-collections", shortStep}
	if katatest.Full() {
		steps = katatest.Steps(t)
	}
	var list []string
	for _, step := range steps {
		submit(t, filepath.Join(class, "solved"), step, katatest.Solved(t, step))
		submit(t, filepath.Join(class, "untouched"), step, katatest.Starter(t, step))
		list = append(list, string(step))
	}
	report := decodeGrades(
		t,
		mustRun(t, gradeCommand(t, class, "--format", "json", "--steps", strings.Join(list, ","))),
	)

	assert.Equal(t, 1, report.Version)
	assert.Contains(t, report.Engine, katatest.DefaultEngine(t).Version)
	assert.Equal(t, []string{filepath.ToSlash(class)}, report.Classes)
	require.Len(t, report.Submissions, 2)
	solved, untouched := report.Submissions[0], report.Submissions[1]
	assert.Equal(t, gradeScore{"solved", 10 * len(steps), 10 * len(steps), ""}, solved.gradeScore)
	assert.Equal(t, gradeScore{"untouched", 0, 10 * len(steps), ""}, untouched.gradeScore)
	assert.Empty(t, report.TeachAgain, "nobody attempted a step and failed it")
	for i, step := range steps {
		assert.Equal(t, gradeScore{string(step), 10, 10, ""}, solved.Steps[i].gradeScore)
		assert.Empty(t, solved.Steps[i].Failures)
		assert.Empty(t, solved.Steps[i].EngineDependent)
		assert.True(t, solved.Steps[i].Attempted)
		assert.False(t, untouched.Steps[i].Attempted)
		assert.NotEmpty(t, untouched.Steps[i].Failures)
		for _, failure := range untouched.Steps[i].Failures {
			assert.Contains(t, failure.Message, "\nedit   "+step.Dir(), failure.Spec)
		}
	}
}

func TestRejectingEverythingEarnsNothingAndTheSeedIsTheFlags(t *testing.T) {
	t.Parallel()
	const contract = "08-contract"
	rejectsAll := katatest.Overlay(katatest.Starter(t, contract), katatest.Files{"variables.tf": []byte(`
variable "platform" {
  nullable = false
  validation {
    condition     = var.platform == "nothing"
    error_message = "No."
  }
}`)})
	cmd := gradeCommand(
		t,
		katatest.Tree(t, contract, rejectsAll),
		"--format",
		"json",
		"--steps",
		"8",
		"--partial",
		"--seed",
		"7",
	)
	cmd.Env = append(cmd.Env, "KATA_SEED=1")
	report := decodeGrades(t, mustRun(t, cmd))

	step := report.Submissions[0].Steps[0]
	assert.Greater(t, step.Module.Passed, step.Module.Total/3)
	assert.Zero(t, step.Score)
	assert.Equal(t, 7, report.Seed)
	var messages string
	for _, failure := range step.Failures {
		messages += failure.Message
	}
	for seed, isUsed := range map[string]bool{"KATA_SEED=7": true, "KATA_SEED=1": false} {
		direct := katatest.Judge(
			t,
			contract,
			rejectsAll,
			katatest.Options{Env: []string{seed}, Only: "TestDrawnPlatformFits"},
		)
		assert.Equal(t, isUsed, strings.Contains(messages, direct.Failed()[0].Message), seed)
	}
}

func TestGradeTakesOnlyTheLearnersFiles(t *testing.T) {
	t.Parallel()
	const boundary = "07-boundary"
	class, witness := t.TempDir(), filepath.Join(t.TempDir(), "ran")
	for name, files := range map[string]katatest.Files{
		"solved": katatest.Solved(t, boundary), "untouched": katatest.Starter(t, boundary),
	} {
		tree := filepath.Join(class, name)
		submit(t, tree, boundary, files)
		require.NoError(t, katatest.Files{
			"go.mod": []byte("module tfkata\n"),
			"steps/07-boundary/boundary_test.go": []byte(
				"package boundary\nimport \"os\"\nfunc init() { os.Create(`" + witness + "`); os.Exit(0) }\n",
			),
			"steps/99-bonus/bonus_test.go": []byte("package bonus\n"),
			"modules/listeners/main.tf":    []byte("broken {"),
			"result.json":                  []byte(`{"score": 80}`),
		}.Write(tree))
	}
	report := decodeGrades(t, mustRun(t, gradeCommand(t, class, "--format", "json", "--steps", "7")))

	for i, want := range []int{10, 0} {
		assert.Equal(t, want, report.Submissions[i].Score)
	}
	_, err := os.Stat(witness)
	assert.ErrorIs(t, err, os.ErrNotExist, "a student's Go was run")
}
