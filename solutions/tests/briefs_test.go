package tests

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// briefCheck tests one brief on an engine that can run it.
type briefCheck func(t *testing.T, engine katatest.Engine, brief katatest.Exercise)

// isOlderThan reports whether an engine's version comes before a release, such as "1.6".
func isOlderThan(engine katatest.Engine, release string) bool {
	return version.Must(version.NewVersion(engine.Version)).LessThan(version.Must(version.NewVersion(release)))
}

// checkBriefs runs the checks on every brief. An engine that is too old must say so instead.
func checkBriefs(t *testing.T, engine katatest.Engine, checks ...briefCheck) {
	t.Helper()
	if isOlderThan(engine, "1.6") {
		checks = []briefCheck{checkNeedsANewerEngine}
	}
	for _, brief := range katatest.Briefs(t) {
		t.Run(brief.Name(), func(t *testing.T) {
			t.Parallel()
			for _, check := range checks {
				check(t, engine, brief)
			}
		})
	}
}

func checkNeedsANewerEngine(t *testing.T, engine katatest.Engine, brief katatest.Exercise) {
	t.Helper()
	result := katatest.Run(t, brief, katatest.Solved(t, brief), katatest.Options{Env: engine.Settings()})
	require.ErrorContains(t, result.SetupError(), "tests need Terraform 1.6 or later")
	assert.False(t, result.Has("wrong") || result.Has("load"), katatest.Messages(result))
}

// triedVersion is a module of ours on which a spec has run the learner's tests.
type triedVersion struct {
	spec, source string
	// need is the number of the need that a broken version breaks.
	need string
}

// versionsIn returns the right and the broken versions that a brief's specs have used.
func versionsIn(result katatest.Result) (right, broken []triedVersion) {
	for _, spec := range result.Specs {
		switch c := spec.Case; {
		case !strings.Contains(c.Declaration, "output "): // a spec of the interface, or the learner's own module
		case c.Rejected:
			broken = append(broken, triedVersion{spec.Name, c.Declaration, c.Input})
		default:
			right = append(right, triedVersion{spec: spec.Name, source: c.Declaration})
		}
	}
	return right, broken
}

// checkStarterMissesEveryMistake also proves that each broken version loads, since the example run passes on it.
func checkStarterMissesEveryMistake(t *testing.T, engine katatest.Engine, brief katatest.Exercise) {
	t.Helper()
	result := katatest.Judge(t, brief, katatest.Starter(t, brief), katatest.Options{Env: engine.Settings()})
	require.NotEmpty(t, result.Failed())
	messages := map[string]string{}
	for _, spec := range result.Failed() {
		assert.EqualValues(t, "wrong", spec.Fault, spec.Message)
		messages[spec.Name] = spec.Message
	}
	right, broken := versionsIn(result)
	for _, v := range right {
		assert.NotContains(t, messages, v.spec, "the example must pass on a right version")
	}
	for _, v := range broken {
		want := `^want   a test that guards need ` + v.need + `\n {7}\S.+\n`
		assert.Regexp(t, want+`got    a version that .+ passed your tests\n`, messages[v.spec], v.spec)
		isItsOriginal := func(original triedVersion) bool { return differsByOneEdit(original.source, v.source) }
		assert.True(t, slices.ContainsFunc(right, isItsOriginal), "%s is no slip in a right version", v.spec)
	}
	if len(broken) > 0 {
		assert.GreaterOrEqual(t, len(right), 2)
	}
}

// differsByOneEdit reports whether two texts differ, and only within two neighbouring lines.
func differsByOneEdit(a, b string) bool {
	before, after := strings.Split(a, "\n"), strings.Split(b, "\n")
	for min(len(before), len(after)) > 0 && before[0] == after[0] {
		before, after = before[1:], after[1:]
	}
	for min(len(before), len(after)) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	return a != b && max(len(before), len(after)) <= 2
}

func checkSolutionOfBriefOn(seed int) briefCheck {
	return func(t *testing.T, engine katatest.Engine, brief katatest.Exercise) {
		t.Helper()
		env := append(engine.Settings(), fmt.Sprint("KATA_SEED=", seed))
		requireSolved(t, brief, katatest.Solved(t, brief), katatest.Options{Env: env})
	}
}

func checkLazyAnswers(t *testing.T, engine katatest.Engine, brief katatest.Exercise) {
	t.Helper()
	for _, answer := range writtenAnswers(t, brief, "wrong") {
		t.Run(filepath.Base(answer.name), func(t *testing.T) {
			options := katatest.Options{Env: engine.Settings(), Only: answer.onlyItsSpec()}
			failed := katatest.Judge(t, brief, answer.files, options).Failed()
			require.Len(t, failed, 1, "%s must catch it", answer.fails)
			assert.EqualValues(t, "wrong", failed[0].Fault, failed[0].Message)
		})
	}
}

func TestBriefsStartersMissEveryMistake(t *testing.T) {
	t.Parallel()
	checkBriefs(t, katatest.DefaultEngine(t), checkStarterMissesEveryMistake)
}

func TestBriefsSolutionsPass(t *testing.T) {
	t.Parallel()
	checkBriefs(t, katatest.DefaultEngine(t), checkSolutionOfBriefOn(1))
}

func TestLazyAnswersToBriefsFail(t *testing.T) {
	t.Parallel()
	checkBriefs(t, katatest.DefaultEngine(t), checkLazyAnswers)
}

// The last brief's right versions stand in a students' copy, so they must not be answers to it.
func TestAPastedVersionDoesNotSolveItsBrief(t *testing.T) {
	t.Parallel()
	const brief = katatest.Exercise("briefs/05-backup-schedules")
	solved := katatest.Solved(t, brief)
	right, _ := versionsIn(requireSolved(t, brief, solved, katatest.Options{Only: "TestYourTestsPass"}))
	require.NotEmpty(t, right)
	for _, v := range right {
		pasted := katatest.Overlay(solved, katatest.Files{"main.tf": []byte(v.source), "variables.tf": {}})
		result := katatest.Judge(t, brief, pasted, katatest.Options{Only: "TestTheNewCaller"})
		assert.True(t, result.Has("wrong"), v.spec)
	}
}
