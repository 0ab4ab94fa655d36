package katatest

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
)

// Steps lists the checkout's steps.
func Steps(t testing.TB) []Exercise { return ofTrack(t, kata.Steps) }

// Incidents lists the checkout's incidents.
func Incidents(t testing.TB) []Exercise { return ofTrack(t, kata.Incidents) }

// Briefs lists the checkout's briefs.
func Briefs(t testing.TB) []Exercise { return ofTrack(t, kata.Briefs) }

// Shipped lists the exercises of the kata's own tracks. An instructor's track need not have their pages and answers.
func Shipped(t testing.TB) []Exercise {
	t.Helper()
	exercises, err := Checkout(t).Exercises()
	require.NoError(t, err)
	return slices.DeleteFunc(exercises, func(e Exercise) bool { return !slices.Contains(kata.ShippedTracks, e.Track()) })
}

func ofTrack(t testing.TB, track kata.Track) []Exercise {
	t.Helper()
	exercises := track.Among(Shipped(t))
	require.NotEmpty(t, exercises)
	return exercises
}

// trackRunners holds a function for each track, which compiles its specs once.
var trackRunners = map[kata.Track]func() (*runner.Runner, error){
	kata.Steps: buildOnce(kata.Steps), kata.Incidents: buildOnce(kata.Incidents), kata.Briefs: buildOnce(kata.Briefs),
}

func buildOnce(track kata.Track) func() (*runner.Runner, error) {
	return sync.OnceValues(func() (*runner.Runner, error) {
		exercises, err := underTest.Exercises()
		if err != nil {
			return nil, err
		}
		return runner.Build(context.Background(), underTest, track.Among(exercises)...)
	})
}

// Runner holds the compiled specs of every step.
func Runner(t testing.TB) *runner.Runner { return runnerOf(t, kata.Steps) }

func runnerOf(t testing.TB, track kata.Track) *runner.Runner {
	t.Helper()
	built, err := trackRunners[track]()
	require.NoError(t, err)
	return built
}

// Run runs an exercise's real specs on files. It leaves a problem of the set-up in the result.
func Run(t testing.TB, exercise Exercise, files Files, options Options) Result {
	t.Helper()
	options.Tree = Tree(t, exercise, files)
	result, err := runnerOf(t, exercise.Track()).Run(t.Context(), exercise, options)
	require.NoError(t, err)
	return result
}

// Judge is [Run], but a problem of the set-up fails the test.
func Judge(t testing.TB, exercise Exercise, files Files, options Options) Result {
	t.Helper()
	result := Run(t, exercise, files, options)
	require.NoError(t, result.SetupError())
	return result
}
