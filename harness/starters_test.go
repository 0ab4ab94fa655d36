package harness_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
	"tfkata/harness/katatest"
)

const failureForm = `^given  .*\n( {7}.*\n)*want   .*\n( {7}.*\n)*got    .*\n( {7}.*\n)*` +
	`edit   steps/.*\n( {7}steps/.*\n)*$`

func TestStartersLoadAndFailForTheIntendedReason(t *testing.T) {
	t.Parallel()
	checkStarters(t, katatest.DefaultEngine(t), true)
}

// checkStarters runs every spec, or else only the predictions and those whose reason is recorded.
func checkStarters(t *testing.T, engine katatest.Engine, everySpec bool) {
	for _, step := range katatest.Steps(t) {
		t.Run(string(step), func(t *testing.T) {
			t.Parallel()
			starter, reasons := katatest.Starter(t, step), reasonsOf(t, step)
			options := katatest.Options{Env: engine.Settings()}
			if !everySpec {
				options.Only = "Predict"
				for name := range reasons {
					test, _, _ := strings.Cut(name, "/")
					options.Only += "|^" + test + "$"
				}
			}
			result := katatest.Judge(t, step, starter, options)
			for _, spec := range result.Failed() {
				assert.Equal(t, verdict.Wrong, spec.Fault, spec.Message)
				assert.Regexp(t, failureForm, spec.Message)
				assert.NotContains(t, spec.Message, "tfkata-", "a temporary path")
			}
			checkReasons(t, result, reasons)
			checkQuestions(t, result, string(starter[kata.PredictionsFile]))
		})
	}
}

// reasonsOf reads the step's lines of "SPEC: what its failure says".
func reasonsOf(t *testing.T, step katatest.Exercise) map[string]string {
	lines, err := os.ReadFile("testdata/reasons/" + string(step) + ".txt")
	require.NoError(t, err)
	reasons := map[string]string{}
	for line := range strings.Lines(string(lines)) {
		name, says, _ := strings.Cut(strings.TrimSpace(line), ": ")
		require.NotContains(t, reasons, name)
		reasons[name] = says
	}
	require.NotEmpty(t, reasons)
	return reasons
}

func checkReasons(t *testing.T, result runner.Result, reasons map[string]string) {
	for name, says := range reasons {
		at := slices.IndexFunc(result.Specs, func(spec runner.Spec) bool { return spec.Name == name })
		require.GreaterOrEqual(t, at, 0, "no spec %s", name)
		assert.Equal(t, verdict.Module, result.Specs[at].Kind)
		assert.Contains(t, result.Specs[at].Message, says)
	}
}

// checkQuestions holds predictions.hcl to the questions that the specs really ask.
func checkQuestions(t *testing.T, result runner.Result, predictions string) {
	passed, asked := result.Count(verdict.Prediction)
	assert.Zero(t, passed)
	assert.Contains(t, []int{3, 4}, asked)
	assert.Equal(t, asked, strings.Count(predictions, " = todo\n"))
	for _, spec := range result.Specs {
		if c := spec.Case; spec.Kind == verdict.Prediction {
			comment := "# " + strings.ReplaceAll(c.Declaration+"\ninput: "+c.Input, "\n", "\n# ")
			assert.Contains(t, predictions, "\n\n"+comment+"\n"+c.Prediction+" = todo\n")
		}
	}
}
