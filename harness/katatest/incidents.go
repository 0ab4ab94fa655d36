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

// Incidents lists the checkout's incidents.
func Incidents(t testing.TB) []Exercise { return ofTrack(t, kata.Incidents) }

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

var buildIncidents = sync.OnceValues(func() (*runner.Runner, error) {
	exercises, err := underTest.Exercises()
	if err != nil {
		return nil, err
	}
	return runner.Build(context.Background(), underTest, kata.Incidents.Among(exercises)...)
})

// RunIncident runs an incident's real specs on files. Unlike [Judge], it leaves a
// problem of the set-up in the result.
func RunIncident(t testing.TB, incident Exercise, files Files, options Options) Result {
	built, err := buildIncidents()
	require.NoError(t, err)
	options.Tree = Tree(t, incident, files)
	result, err := built.Run(t.Context(), incident, options)
	require.NoError(t, err)
	return result
}
