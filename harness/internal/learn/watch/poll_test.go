package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
)

// watching runs a scenario on a simulated clock. Its check takes a second, and
// only notes what it read at the start; whether that passes is not the point here.
func watching(t *testing.T, scenario func(file string, checked func() []string)) {
	synctest.Test(t, func(t *testing.T) {
		tree := t.TempDir()
		file := filepath.Join(tree, "steps", "01-s", "main.tf")
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o777))
		save(t, file, "first")
		verdicts := Watcher{Kata: kata.Checkout(tree), Tree: tree, Step: "01-s", Check: func(ctx context.Context, _ kata.Exercise) (runner.Result, error) {
			content, _ := os.ReadFile(file)
			select {
			case <-time.After(time.Second):
			case <-ctx.Done():
			}
			return runner.Result{Step: kata.Exercise(content)}, ctx.Err()
		}}.Run(t.Context())
		scenario(file, func() (seen []string) {
			for {
				select {
				case verdict := <-verdicts:
					seen = append(seen, string(verdict.Result.Step))
				case <-time.After(5 * time.Second):
					return seen
				}
			}
		})
	})
}

func save(t *testing.T, file, content string) {
	require.NoError(t, os.WriteFile(file, []byte(content), 0o666))
}

func TestOneVerdictForEachSave(t *testing.T) {
	watching(t, func(file string, checked func() []string) {
		assert.Equal(t, []string{"first"}, checked())
		save(t, file, "again") // the same size, and perhaps the same time
		assert.Equal(t, []string{"again"}, checked())
		save(t, file, "again")
		assert.Empty(t, checked())
	})
}

func TestASaveDuringACheckIsNotMissed(t *testing.T) {
	for _, delay := range []time.Duration{time.Millisecond, 550 * time.Millisecond, 999 * time.Millisecond} {
		watching(t, func(file string, checked func() []string) {
			time.Sleep(delay)
			save(t, file, "second")
			assert.Equal(t, []string{"second"}, checked(), delay)
		})
	}
}

func TestAFileMayBeBrieflyGone(t *testing.T) {
	watching(t, func(file string, checked func() []string) {
		checked()
		require.NoError(t, os.Remove(file))
		time.Sleep(3 * Interval)
		save(t, file, "renamed")
		assert.Equal(t, []string{"renamed"}, checked())

		require.NoError(t, os.Remove(file))
		assert.Equal(t, []string{""}, checked(), "a file that stays gone is a change")
	})
}
