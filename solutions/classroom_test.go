//go:build unix

package solutions

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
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
			ID, Uses, Run string
			Env, With     map[string]string
		}
	}
}

func readWorkflow(t *testing.T, name string) (parsed workflow) {
	require.NoError(t, yaml.Unmarshal([]byte(readText(t, katatest.Checkout(t).Path(".github/workflows/"+name))), &parsed))
	require.NotEmpty(t, parsed.Jobs)
	return parsed
}

func TestTheMaintainersWorkflowStartsNoJobForStudents(t *testing.T) {
	for name, job := range readWorkflow(t, "ci.yml").Jobs {
		assert.Contains(t, job.If, "github.event.repository.name == 'tfkata'", name)
	}
}

// playWorkflow runs the job's shell steps as Actions does, on the learner's
// files in tree. It gives the result of each of the reporter's runners, and the job's summary.
func playWorkflow(t *testing.T, tree, flags string) (results []string, summary string) {
	classroom, temp := readWorkflow(t, "classroom.yml"), t.TempDir()
	require.Equal(t, "Autograding Tests", classroom.Name)
	require.Equal(t, []string{"run-autograding-tests"}, slices.Collect(maps.Keys(classroom.Jobs)))
	expressions := map[string]string{}
	for _, step := range classroom.Jobs["run-autograding-tests"].Steps {
		if step.Run != "" {
			output := filepath.Join(t.TempDir(), "output")
			cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", step.Run)
			cmd.Dir = string(katatest.Checkout(t))
			cmd.Env = append(cmd.Environ(), "KATA_TREE="+tree, "GRADE_FLAGS="+flags, "RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+output, "GITHUB_STEP_SUMMARY="+filepath.Join(temp, "job"))
			mustRun(t, cmd)
			for line := range strings.Lines(readText(t, output)) {
				name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
				expressions["${{ steps."+step.ID+".outputs."+name+" }}"] = value
			}
		}
		if step.Uses == "classroom-resources/autograding-grading-reporter@v1" {
			for runner := range strings.SplitSeq(step.With["runners"], ",") {
				decoded, err := base64.StdEncoding.DecodeString(expressions[step.Env[strings.ToUpper(runner)+"_RESULTS"]])
				require.NoError(t, err)
				results = append(results, string(decoded))
			}
		}
	}
	return results, readText(t, filepath.Join(temp, "job"))
}

func TestTheWorkflowGivesPartialCredit(t *testing.T) {
	t.Parallel()
	tree, steps := t.TempDir(), katatest.Steps(t)
	submit(t, tree, steps[0], katatest.Solved(t, steps[0]))
	submit(t, tree, shortStep, halfSolved(t, shortStep))
	results, summary := playWorkflow(t, tree, "")

	require.Len(t, results, 2)
	for i, want := range []struct{ weight, earned int }{{8, 16}, {2, 2}} {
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
			assert.Equal(t, []string{"duration", "filename", "line_no", "message", "name", "score", "status", "test_code"}, slices.Sorted(maps.Keys(test)))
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
	assert.Contains(t, summary, ": 18/")
	assert.Contains(t, summary, "| 06-nullable | 8/10 |")
	assert.Contains(t, summary, "got    null_with_default = todo\n")
}

func TestTheWorkflowTakesTheInstructorsFlags(t *testing.T) {
	t.Parallel()
	assert.Equal(t, map[string]string{"contents": "read"}, readWorkflow(t, "classroom.yml").Permissions)
	tree := t.TempDir()
	require.NoError(t, katatest.Files{"steps/README.md": {}}.Write(tree))
	results, summary := playWorkflow(t, tree, "--steps 2-4 --partial")
	assert.Contains(t, results[0], `"max_score":24`)
	assert.Contains(t, summary, "with partial credit")
}
