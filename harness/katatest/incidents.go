package katatest

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/runner"
)

// Incidents lists the checkout's incidents.
func Incidents(t testing.TB) []Exercise {
	incidents, err := Checkout(t).Incidents()
	require.NoError(t, err)
	require.NotEmpty(t, incidents)
	return incidents
}

var buildIncidents = sync.OnceValues(func() (*runner.Runner, error) {
	incidents, err := underTest.Incidents()
	if err != nil {
		return nil, err
	}
	return runner.Build(context.Background(), underTest, incidents...)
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
