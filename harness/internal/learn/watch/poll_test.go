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

// watching runs a scenario on a simulated clock. Its check takes a second, and reports
// what it read at the start, both as its first failure half-way and as its result.
func watching(t *testing.T, scenario func(file string, checked func() []string)) {
	synctest.Test(t, func(t *testing.T) {
		tree := t.TempDir()
		file := filepath.Join(tree, "steps", "01-s", "main.tf")
		save(t, file, "first")
		check := func(ctx context.Context, _ kata.Exercise, early func(runner.Spec)) (runner.Result, error) {
			content, _ := os.ReadFile(file)
			pause(ctx, time.Second/2)
			early(runner.Spec{Name: string(content)})
			pause(ctx, time.Second/2)
			return runner.Result{Exercise: kata.Exercise(content)}, ctx.Err()
		}
		updates := poller{kata.Checkout(tree), tree, "01-s", check}.run(t.Context())
		scenario(file, func() (seen []string) {
			for {
				select {
				case update := <-updates:
					if update.firstFailure == nil {
						seen = append(seen, string(update.result.Exercise))
					}
				case <-time.After(5 * time.Second):
					return seen
				}
			}
		})
	})
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

func save(t *testing.T, file, content string) {
	synctest.Wait() // so that a poll in the same instant does not see half of the save
	require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o777))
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
		time.Sleep(3 * pollInterval)
		save(t, file, "renamed")
		assert.Equal(t, []string{"renamed"}, checked())

		require.NoError(t, os.Remove(file))
		assert.Equal(t, []string{""}, checked(), "a file that stays gone is a change")
	})
}

func TestASharedModuleCountsButAnIncidentDoesNot(t *testing.T) {
	watching(t, func(file string, checked func() []string) {
		modules := filepath.Join(file, "..", "..", "..", "modules")
		save(t, filepath.Join(modules, "shared", "main.tf"), "as shipped")
		checked()
		save(t, filepath.Join(modules, "incidents", "01-i", "main.tf"), "changed")
		assert.Empty(t, checked())
		save(t, filepath.Join(modules, "shared", "main.tf"), "changed")
		assert.Equal(t, []string{"first"}, checked())
	})
}
