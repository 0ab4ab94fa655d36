//go:build verify

package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest"
)

func TestVerifyExplainAgreesWithEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(engine.Version, func(t *testing.T) {
			t.Parallel()
			direct, routed := 500, 70
			if katatest.Full() {
				direct, routed = 5000, 500
			}
			agreeOnGenerated(t, engine, direct)
			agreeOnRouted(t, engine, routed)
			agreeOnCalls(t, engine, true)
			agreeOnPitfalls(t, engine)
			agreeOnVarFlag(t, engine)
			agreeOnFunctions(t, engine)
			agreeOnRefusedFiles(t, engine)
		})
	}
}

func agreeOnVarFlag(t *testing.T, engine katatest.Engine) {
	for _, c := range flagCases {
		dir := c.write(t)
		require.NoError(t, engine.Get(t.Context(), dir))
		printed, _ := katatest.RunEngine(t, engine, dir, "apply", "-json", "-auto-approve", "-var="+c.assignment)
		result, err := outcome.Parse(printed)
		require.NoError(t, err, printed)
		assert.Equal(t, c.blocked, len(result.Errors) > 0, "%+v", c)
	}
}
