package tests

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// incidentCheck tests one incident on an engine that can run it.
type incidentCheck func(t *testing.T, engine katatest.Engine, incident katatest.Exercise)

// checkIncidents runs the checks on every incident. An engine that is too old must say so instead.
func checkIncidents(t *testing.T, engine katatest.Engine, checks ...incidentCheck) {
	t.Helper()
	if isTooOldForIncidents(engine) {
		checks = []incidentCheck{checkTooOld}
	}
	for _, incident := range katatest.Incidents(t) {
		t.Run(incident.Name(), func(t *testing.T) {
			t.Parallel()
			for _, check := range checks {
				check(t, engine, incident)
			}
		})
	}
}

func isTooOldForIncidents(engine katatest.Engine) bool {
	return strings.HasPrefix(engine.Version, "1.3.")
}

func checkTooOld(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
	t.Helper()
	result := katatest.Run(t, incident, katatest.Solved(t, incident), katatest.Options{Env: engine.Settings()})
	require.ErrorContains(t, result.SetupError(), "this exercise needs Terraform 1.4 or later")
	for _, spec := range result.Specs {
		assert.EqualValues(t, "setup", spec.Fault, spec.Name)
	}
}

// assertSymptoms checks that every failure is a wrong answer, and that none tells the learner which line to edit.
func assertSymptoms(t *testing.T, result katatest.Result) {
	t.Helper()
	for _, spec := range result.Failed() {
		assert.EqualValues(t, "wrong", spec.Fault, spec.Message)
		assert.Regexp(t, `^given  .*\n( {7}.*\n)*want   .*\n( {7}.*\n)*got    .*\n( {7}.*\n)*$`, spec.Message)
		assert.NotRegexp(t, `\.tf\b|:\d+,\d|tfkata-|\.given`, spec.Message, "a place or a temporary file")
	}
}

// checkStarter compares symptom.txt with the starter's first failure, and the names of all that fail.
// A line of the file that ends in " ..." leaves out words in which the engines differ.
func checkStarter(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
	t.Helper()
	symptom, err := os.ReadFile(filepath.Join("../testdata", string(incident), "symptom.txt"))
	require.NoError(t, err)
	result := katatest.Run(t, incident, katatest.Starter(t, incident), katatest.Options{Env: engine.Settings()})
	assertSymptoms(t, result)
	got := result.Specs[0].Message
	for _, spec := range result.Failed() {
		got += "fails  " + spec.Name + "\n"
	}
	want := strings.ReplaceAll(regexp.QuoteMeta(string(symptom)), ` \.\.\.`+"\n", " .*\n")
	assert.Regexp(t, "^"+want+"$", got)
}

// checkSolutionOn returns a check of the solution with a seed. An empty seed means the default.
func checkSolutionOn(seed string) incidentCheck {
	return func(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
		// The learner's own settings must not reach the engine.
		own := []string{`TF_VAR_spare_zones=["mine"]`, "TF_VAR_organization=mine", "TF_VAR_environment=mine"}
		env := slices.Concat(engine.Settings(), own, []string{"KATA_SEED=" + seed})
		result := katatest.Run(t, incident, katatest.Solved(t, incident), katatest.Options{Env: env})
		require.True(t, result.Passed(), "%s does not pass:\n%s", incident, katatest.Messages(result))
		assertGuardsWhatWorked(t, incident, result)
	}
}

// assertGuardsWhatWorked checks that an incident has the specs that the README promises for all of them.
func assertGuardsWhatWorked(t *testing.T, incident katatest.Exercise, solved katatest.Result) {
	t.Helper()
	var names, wants string
	for _, spec := range solved.Specs {
		names, wants = names+spec.Name+"\n", wants+spec.Case.Want+"\n"
	}
	assert.Contains(t, names, "TestWrongKindsAreStillRefused")
	for name, content := range katatest.Starter(t, incident) {
		if path.Dir(name) != "." {
			continue // a child module's outputs are the learner's to change
		}
		for _, output := range outputBlock.FindAllSubmatch(content, -1) {
			assert.Contains(t, wants, string(output[1])+" = ", "no spec checks this output")
		}
	}
}

var outputBlock = regexp.MustCompile(`(?m)^output "(\w+)"`)

func checkFalseFixes(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
	t.Helper()
	for _, answer := range writtenAnswers(t, incident, "wrong") {
		t.Run(filepath.Base(answer.name), func(t *testing.T) {
			options := katatest.Options{Env: engine.Settings(), Only: answer.onlyItsSpec()}
			result := katatest.Run(t, incident, answer.files, options)
			require.Len(t, result.Failed(), 1, "%s must catch it", answer.fails)
			assertSymptoms(t, result)
		})
	}
}

func TestIncidentsShowTheirSymptoms(t *testing.T) {
	t.Parallel()
	checkIncidents(t, katatest.DefaultEngine(t), checkStarter)
}

func TestIncidentsSolutionsPass(t *testing.T) {
	t.Parallel()
	checkIncidents(t, katatest.DefaultEngine(t), checkSolutionOn(""))
}

func TestFalseFixesOfIncidentsFail(t *testing.T) {
	t.Parallel()
	checkIncidents(t, katatest.DefaultEngine(t), checkFalseFixes)
}
