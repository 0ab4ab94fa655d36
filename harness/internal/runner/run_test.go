package runner_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/runner"
	"tfkata/harness/katatest"
)

func TestAProgramThatIsCutShortIsBuiltAgain(t *testing.T) {
	t.Setenv("KATA_CACHE", t.TempDir())
	step := katatest.Steps(t)[0]
	specs, err := runner.Build(t.Context(), katatest.Checkout(t), step)
	require.NoError(t, err)
	require.NoError(t, os.Truncate(specs.Program(step), 100_000))

	options := runner.Options{Tree: katatest.Tree(t, step, katatest.Starter(t, step)), Only: "Predict"}
	result, err := specs.Run(t.Context(), step, options)
	require.NoError(t, err)
	assert.True(t, result.Complete)
}
