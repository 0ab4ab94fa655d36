package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest"
)

func TestVarIsReadAsTheEngineReadsIt(t *testing.T) {
	t.Parallel()
	agreeOnVarFlag(t, katatest.DefaultEngine(t))
}

// agreeOnVarFlag passes the variable on to a list, which tells a collection from the string that spells it.
func agreeOnVarFlag(t *testing.T, engine katatest.Engine) {
	for _, c := range []struct {
		declaration, assignment string
		blocked                 bool
	}{
		{``, `v=["a"]`, true}, {`default = []`, `v=["a"]`, true}, {`type = string`, `v=null`, true},
		{`type = any`, `v=["a"]`, false}, {`type = any`, `v=null`, false}, {`type = set(number)`, `v=[1 + 1]`, false},
		{`type = any`, `v=plain`, true}, {`type = list(string)`, `v=a,b`, true}, {`type = list(string)`, `v=`, true},
		{`default = []`, `other=1`, true},
	} {
		dir := files{"main.tf": "variable \"v\" {\n" + c.declaration + "\n}" + call("m", "loose", "items = var.v")}.write(t)
		report, err := explain.Module(t.Context(), dir, explain.Options{Inputs: []explain.Input{{IsAssignment: true, Text: c.assignment}}})
		require.NoError(t, err, "%+v", c)
		assert.Equal(t, c.blocked, report.Has(explain.Blocked), "explain: %+v", c)
		require.NoError(t, engine.Get(t.Context(), dir))
		printed, _ := katatest.RunEngine(t, engine, dir, "apply", "-json", "-auto-approve", "-var="+c.assignment)
		result, err := outcome.Parse(printed)
		require.NoError(t, err, printed)
		assert.Equal(t, c.blocked, len(result.Errors) > 0, "engine: %+v", c)
	}
}
