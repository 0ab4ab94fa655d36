package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/katatest"
)

func TestGeneratedCasesAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	agreeOnGenerated(t, katatest.DefaultEngine(t), 60)
}

// generated returns count different trials. Each is drawn from its own number as
// the seed, so every run sees the same ones.
func generated(t *testing.T, engine katatest.Engine, count int) (drawn []trial) {
	seen := map[string]bool{}
	for seed := 0; len(drawn) < count; seed++ {
		next := trials.Example(seed)
		if !seen[fmt.Sprint(next.Trial)] && (!strings.HasPrefix(engine.Version, "1.3.") || !tripsTerraform13(t, next)) {
			drawn = append(drawn, next)
		}
		seen[fmt.Sprint(next.Trial)] = true
	}
	return drawn
}

func agreeOnGenerated(t *testing.T, engine katatest.Engine, count int) {
	var questions []explain.Trial
	for _, drawn := range generated(t, engine, count) {
		questions = append(questions, drawn.Trial)
	}
	blocked := 0
	for batch := range slices.Chunk(questions, 100) {
		blocked += agree(t, engine, batch)
	}
	t.Logf("%s: %d cases, %d of them blocked", engine.Version, count, blocked)
	assert.Greater(t, blocked, count/10, "too few blocked cases to prove anything")
	assert.Less(t, blocked, count/2, "too few accepted cases to prove anything")
}

// agree holds explain to the engine, and counts the blocked cases. One error
// hides all outputs, so the blocked and the accepted get an apply each.
func agree(t *testing.T, engine katatest.Engine, questions []explain.Trial) int {
	var blocked, accepted []explain.Trial
	var reports []*explain.Report
	for _, q := range questions {
		report, err := explain.Value(t.Context(), q)
		require.NoError(t, err, "%+v", q)
		if report.Has(explain.Blocked) {
			blocked = append(blocked, q)
		} else {
			accepted, reports = append(accepted, q), append(reports, report)
		}
	}
	refusals := apply(t, engine, blocked).Errors
	for i, q := range blocked {
		assert.True(t,
			slices.ContainsFunc(refusals, func(e outcome.Error) bool { return e.Variable == fmt.Sprint("var.v", i) }),
			"only explain blocks %+v",
			q,
		)
	}
	result := apply(t, engine, accepted)
	require.Empty(t, result.Errors, "only the engine blocks some of %+v", accepted)
	for i, q := range accepted {
		arrived := result.Outputs[fmt.Sprint("v", i)].AsValueSlice()[0]
		require.NotNil(t, reports[i].Result, "%+v", q)
		assert.Nil(t, safehcl.Compare("value", arrived, *reports[i].Result, safehcl.ValueAndType),
			"%+v\nengine:  %s\nexplain: %s", q, safehcl.Format(arrived), safehcl.Format(*reports[i].Result))
		changed := safehcl.Compare("value", parse(t, q.Value), arrived, safehcl.ValueOnly) != nil
		reported := slices.ContainsFunc(reports[i].Findings, changesTheValue)
		assert.Equal(t, changed, reported, "a change, and only a change, has a finding: %+v", q)
	}
	return len(blocked)
}

// changesTheValue is false for a finding that is about a default.
func changesTheValue(f explain.Finding) bool {
	return f.File == "--value" && f.Kind != explain.NullKept && f.Kind != explain.Overridden
}

func apply(t *testing.T, engine katatest.Engine, questions []explain.Trial) outcome.Outcome {
	var module, varFile strings.Builder
	for i, q := range questions {
		fmt.Fprintf(&module, "%soutput \"v%d\" { value = [var.v%[2]d] }\n", declaration(fmt.Sprint("v", i), q), i)
		fmt.Fprintf(&varFile, "v%d = %s\n", i, q.Value)
	}
	return katatest.Apply(t, engine, katatest.Files{"main.tf": []byte(module.String())}, ".", varFile.String())
}

func parse(t *testing.T, text string) cty.Value {
	expr, err := safehcl.ParseExpression("value", []byte(text), explain.MaxFileBytes)
	require.NoError(t, err)
	parsed, err := safehcl.Literal(expr)
	require.NoError(t, err)
	return parsed
}
