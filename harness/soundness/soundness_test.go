// Package soundness is `make test` in a students' copy, which has no other test of the harness. It reads
// no learner's file, so it passes however far the learner has got.
package soundness

import (
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
)

func TestThisCopyIsSound(t *testing.T) {
	checkout, err := kata.Find(".")
	require.NoError(t, err)
	exercises, err := checkout.Exercises()
	require.NoError(t, err)
	require.NotEmpty(t, exercises)

	pristine := t.TempDir()
	for _, exercise := range exercises {
		_, err := learn.Reset(checkout, pristine, exercise)
		require.NoError(t, err)
		for _, language := range []string{"en", "ja"} {
			t.Run(exercise.Name()+" has its pages in "+language, func(t *testing.T) {
				t.Setenv("KATA_LANG", language)
				assert.FileExists(t, checkout.Path(checkout.LessonPath(exercise)))
				if slices.Contains(kata.ShippedTracks, exercise.Track()) {
					assert.NotEmpty(t, checkout.LessonSummary(exercise))
					assert.Len(t, checkout.Hints(exercise), kata.HintLevels)
				}
			})
		}
	}

	course, err := learn.NewCourse(checkout, pristine, func(string) {})
	require.NoError(t, err)
	results, err := course.CheckAll(t.Context(), course.Of(kata.Steps))
	require.NoError(t, err)
	for _, result := range results {
		dir := result.Exercise.Dir()
		assert.True(t, result.Complete, "the specs in %s must run to their end", dir)
		assert.True(t, result.Has(verdict.Wrong), "the specs in %s must fail its starter", dir)
		assert.False(t, result.Has(verdict.Load), "the starter of %s must load: %v", dir, result.Failed())
	}
}

// The example cannot find an engine that the kata has installed, so this test tells it which one to use.
func TestThePlainTerratestExamplePasses(t *testing.T) {
	checkout, err := kata.Find(".")
	require.NoError(t, err)
	program, err := engine.Locate(checkout)
	require.NoError(t, err)

	cmd := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-v", "./modules/plain-terratest")
	cmd.Dir = string(checkout)
	cmd.Env = append(cmd.Environ(), "KATA_ENGINE="+program)
	printed, err := cmd.CombinedOutput()

	require.NoError(t, err, "%s", printed)
	assert.Contains(t, string(printed), "--- PASS: ")
}
