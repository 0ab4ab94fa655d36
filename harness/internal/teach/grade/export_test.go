package grade

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/handin"
)

// GradeByContent is [Run] on a kata of two steps, for tests of all but the judging.
// Each answer's file a.tf holds the score that it earns, and 0 is the starter.
func GradeByContent(t *testing.T, finder handin.Finder, path string) (handin.Found, Report, error) {
	t.Helper()
	checkout := t.TempDir()
	specs := kata.Files{"steps/01-a/a_test.go": {}, "steps/02-b/b_test.go": {}, "modules/mine/01-m/m_test.go": {}}
	require.NoError(t, specs.Write(checkout))
	finder.Store, finder.Exercises = handin.Store(t.TempDir()), []kata.Exercise{"01-a", "02-b"}
	found, err := finder.Find(kata.Checkout(checkout), path)
	g := grader{Options: Options{Exercises: finder.Exercises}, scores: map[handin.Answer]Step{}}
	for _, submission := range found.Submissions {
		for _, c := range submission.Copies {
			for exercise, answer := range c.Answers {
				score, err := strconv.Atoi(string(kata.ReadSnapshot(answer.Tree, exercise.Dir()).Files["a.tf"]))
				require.NoError(t, err)
				g.scores[answer] = Step{Name: exercise, Points: outOfTen(score), Attempted: score > 0}
			}
		}
	}
	return found, g.report("no engine", found), err
}
