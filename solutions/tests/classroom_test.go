//go:build unix

package tests

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"tfkata/harness/katatest"
)

type workflow struct {
	Name        string
	Permissions map[string]string
	Jobs        map[string]struct {
		If    string
		Steps []struct {
			ID, Run         string
			ContinueOnError string `yaml:"continue-on-error"`
			With            map[string]string
		}
	}
}

func readWorkflow(t *testing.T, name string) (parsed workflow) {
	t.Helper()
	require.NoError(t,
		yaml.Unmarshal([]byte(readText(t, katatest.Checkout(t).Path(".github/workflows/"+name))), &parsed),
	)
	require.NotEmpty(t, parsed.Jobs)
	return parsed
}

func TestTheMaintainersWorkflowStartsNoJobForStudents(t *testing.T) {
	for name, job := range readWorkflow(t, "ci.yml").Jobs {
		assert.Contains(t, job.If, "github.event.repository.name == 'tfkata'", name)
	}
}

// played is what a run of the workflow leaves.
type played struct {
	log, summary string
	isGreen      bool
}

// playWorkflow runs the shell steps as Actions does, on the learner's files in tree.
func playWorkflow(t *testing.T, tree, flags string) (run played) {
	t.Helper()
	classroom, temp := readWorkflow(t, "classroom.yml"), t.TempDir()
	require.Equal(t, "Autograding Tests", classroom.Name)
	require.Len(t, classroom.Jobs, 1)
	expressions := map[string]string{}
	for _, step := range classroom.Jobs["run-autograding-tests"].Steps {
		require.NotContains(t, step.ContinueOnError, "repository", "its name must not turn the job green")
		if version, installsEngine := step.With["tofu_version"]; installsEngine {
			assert.Regexp(t, `^\d+\.\d+\.\d+$`, expressions[version])
		}
		if step.Run == "" {
			continue
		}
		output := filepath.Join(t.TempDir(), "output")
		require.NoError(t, os.WriteFile(output, nil, 0o666))
		cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", step.Run)
		cmd.Dir = string(katatest.Checkout(t))
		cmd.Env = append(cmd.Environ(), "KATA_TREE="+tree, "GRADE_FLAGS="+flags, "RUNNER_TEMP="+temp,
			"GITHUB_OUTPUT="+output, "GITHUB_STEP_SUMMARY="+filepath.Join(temp, "job"))
		printed, err := cmd.CombinedOutput()
		run.log, run.isGreen = run.log+string(printed), err == nil
		for line := range strings.Lines(readText(t, output)) {
			name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
			expressions["${{ steps."+step.ID+".outputs."+name+" }}"] = value
		}
	}
	run.summary = readText(t, filepath.Join(temp, "job"))
	return run
}

func TestTheWorkflowIsRedAndGivesPartialCredit(t *testing.T) {
	t.Parallel()
	tree, steps := t.TempDir(), katatest.Steps(t)
	submit(t, tree, steps[0], katatest.Solved(t, steps[0]))
	submit(t, tree, steps[1], katatest.Starter(t, steps[1]))
	submit(t, tree, shortStep, halfSolved(t, shortStep))
	run := playWorkflow(t, tree, "")

	assert.Contains(t, run.log, "\n::notice title=Autograding complete::Points 18/80\n"+
		`::notice title=Autograding report::{"totalPoints":18,"maxPoints":80}`+"\n")
	assert.False(t, run.isGreen)
	assert.Contains(t, run.summary, ": 18/80")
	assert.Contains(t, run.summary, "| 06-nullable | 8/10 |")
	assert.Contains(t, run.summary, "got    null_with_default = todo\n")
	assert.NotContains(t, run.summary, "### "+steps[1], "it was not attempted")
}

func TestTheWorkflowGivesANumberAndTheReasonForNoScore(t *testing.T) {
	t.Parallel()
	run := playWorkflow(t, t.TempDir(), "--steps 6")
	assert.Contains(t, run.log, "::Points 0/10\n")
	assert.Contains(t, run.summary, "no steps folder")
	assert.False(t, run.isGreen)
}

func TestTheReportersGradeAndTableAgree(t *testing.T) {
	t.Parallel()
	tree, steps := katatest.Tree(t, shortStep, halfSolved(t, shortStep)), []katatest.Exercise{"05-optional", shortStep}
	printed := mustRun(t, gradeCommand(t, tree, "--steps", "5-6", "--format", "classroom"))
	var results []string
	for line := range strings.Lines(string(printed)) {
		_, encoded, _ := strings.Cut(line, "_RESULTS=")
		decoded, err := base64.StdEncoding.DecodeString(encoded)
		require.NoError(t, err)
		results = append(results, string(decoded))
	}
	require.Len(t, results, 2)
	for i, want := range []struct{ weight, earned int }{{8, 8}, {2, 0}} {
		var result struct {
			Version  int
			Status   string
			MaxScore int `json:"max_score"`
			Tests    []map[string]json.RawMessage
		}
		require.NoError(t, json.Unmarshal([]byte(results[i]), &result))
		assert.Equal(t, 1, result.Version)
		assert.Equal(t, "fail", result.Status)
		assert.Equal(t, want.weight*len(steps), result.MaxScore)
		require.Len(t, result.Tests, len(steps))
		earned, passed := 0, 0
		for _, test := range result.Tests {
			assert.Equal(t,
				[]string{"duration", "filename", "line_no", "message", "name", "score", "status", "test_code"},
				slices.Sorted(maps.Keys(test)),
			)
			var score int
			require.NoError(t, json.Unmarshal(test["score"], &score))
			earned += score
			if string(test["status"]) == `"pass"` {
				passed++
			} else {
				assert.Regexp(t, `--- FAIL|: missing`, string(test["test_code"]))
			}
		}
		assert.Equal(t, want.earned, earned, "the grade")
		assert.Equal(t, want.earned, result.MaxScore*passed/len(result.Tests), "the table in the log")
	}
	assert.Contains(t, results[1], "null_with_default = todo")
}

func TestTheWorkflowTakesTheInstructorsFlags(t *testing.T) {
	t.Parallel()
	assert.Equal(t, map[string]string{"contents": "read"}, readWorkflow(t, "classroom.yml").Permissions)
	run := playWorkflow(t, katatest.Tree(t, shortStep, katatest.Solved(t, shortStep)), "--steps 6 --partial")
	assert.Contains(t, run.log, "::Points 10/10\n")
	assert.Contains(t, run.summary, "with partial credit")
	assert.True(t, run.isGreen, run.log)
}

func TestTheGuidesDeadlineRecipeLeavesNoLateWork(t *testing.T) {
	t.Parallel()
	const history = `
		commit() { mkdir -p steps; echo "$2" >"${3:-steps/a}"; git add -A
			export GIT_COMMITTER_DATE="2027-$1 12:00:00 +0900"
			git -c user.name=a -c user.email=a@example.com commit -qm "$2"; }
		clone() { git init -q "$top/submissions/$1"; cd "$top/submissions/$1"; }
		top=$PWD; mkdir kata
		clone early; commit 01-01 starter; commit 01-31 early
		clone partly; commit 01-01 starter; commit 01-31 early; commit 02-01 late
		clone late; commit 01-01 starter; commit 02-01 late
		clone readme; commit 01-01 starter; commit 01-31 early; commit 02-01 late README.md
		commit 02-02 late steps/README.md
		clone empty
		clone latest; commit 02-01 late
		cd "$top/kata"
	`
	for _, guide := range []string{"teaching.md", "teaching.ja.md"} {
		page := readText(t, katatest.Checkout(t).Path("docs/instructors/"+guide))
		recipe := regexp.MustCompile("(?s)deadline=.*?\ndone\n").FindString(page)
		cmd := exec.CommandContext(t.Context(), "sh", "-e", "-c", history+recipe+"cd ../submissions; grep . */steps/a")
		cmd.Dir, cmd.Env = t.TempDir(), append(cmd.Environ(), "GIT_CONFIG_GLOBAL=/dev/null")
		assert.ElementsMatch(t, []string{
			"all late: ../submissions/late/", "all late: ../submissions/latest/", "partly late: ../submissions/partly/",
			"early/steps/a:early", "late/steps/a:starter", "partly/steps/a:early", "readme/steps/a:early",
		}, strings.Split(strings.TrimSpace(string(mustRun(t, cmd))), "\n"))
	}
}
