package trace_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"pgregory.net/rapid"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/safehcl"
)

// Each _ in a form stands for another expression.
var (
	leaves = []string{`1`, `2.50`, `"a"`, `"1"`, `true`, `null`, `[]`, `{}`, `["b", "a"]`, `[1, 1]`, `{ a = 1, b = "x" }`, `{ a = { b = 2 } }`, `[{ a = 1 }]`, `later.value`}
	forms  = []string{
		`[_, _]`, `{ a = _, c = _ }`, `{ a = _, (_) = _ }`, `(_).a`, `(_)[0]`, `(_)[_]`, `(_)[*].a`, `(_)[*]`, `"x${_}"`, `(_ == _)`, `(_ != null)`, `(_ + 1)`,
		`(true ? _ : _)`, `(later.flag ? _ : _)`, `(_ == 1 ? _ : _)`, `[for v in _ : [v, _]]`, `{ for k, v in _ : k => v if v != _ }`, `{ for v in _ : v => _... }`,
		`merge(_, _)`, `merge({ a = _ }, _)`, `merge(_ ...)`, `concat([_], _)`, `flatten([_, _])`, `try(_, _)`, `can(_)`, `keys(_)`, `values(_)`,
		`tolist(_)`, `toset(_)`, `tomap(_)`, `tostring(_)`, `contains(["a", 1], _)`,
	}
	functions = map[string]function.Function{
		"merge": stdlib.MergeFunc, "concat": stdlib.ConcatFunc, "flatten": stdlib.FlattenFunc, "try": tryfunc.TryFunc, "can": tryfunc.CanFunc,
		"keys": stdlib.KeysFunc, "values": stdlib.ValuesFunc, "contains": stdlib.ContainsFunc, "tostring": stdlib.MakeToFunc(cty.String),
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
		"tomap": stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	}
	// laterValues are what the unknown later.value turns out to be.
	laterValues = []cty.Value{
		cty.StringVal("a"), cty.Zero, cty.NullVal(cty.DynamicPseudoType),
		cty.ObjectVal(map[string]cty.Value{"a": cty.StringVal("z")}), cty.TupleVal([]cty.Value{cty.StringVal("a")}),
	}
)

func drawExpression(t *rapid.T, depth int) string {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "stop") == 3 {
		return rapid.Permutation(leaves).Draw(t, "leaf")[len(leaves)/2]
	}
	pieces := strings.Split(rapid.Permutation(forms).Draw(t, "form")[len(forms)/2], "_")
	for i := range pieces[1:] {
		pieces[i] += drawExpression(t, depth-1)
	}
	return strings.Join(pieces, "")
}

// Whatever trace is certain of must be what hcl computes, whatever the unknown values turn out to be.
func TestWhatIsCertainAgreesWithHCL(t *testing.T) {
	expressions := rapid.Custom(func(t *rapid.T) string { return drawExpression(t, 3) })
	compared := 0
	for seed := range 2000 {
		source := expressions.Example(seed)
		expr, err := safehcl.ParseExpression("test", []byte(source), 1<<20)
		require.NoError(t, err, source)
		scope := trace.NewEvaluator(t.Context(), nil).NewScope(".", nil, nil)
		traced, err := scope.Evaluate(trace.Expression{Expr: expr, Source: []byte(source)}, nil)
		require.NoError(t, err, source)
		for i, later := range laterValues {
			variables := map[string]cty.Value{"later": cty.ObjectVal(map[string]cty.Value{"value": later, "flag": cty.BoolVal(i%2 == 0)})}
			if want, ok := evaluate(expr, variables); ok {
				compared++
				assert.True(t, agrees(traced, want), "%s\nlater: %#v\nhcl:   %#v\ntrace: %#v", source, later, want, traced.Cty)
			}
		}
	}
	assert.Greater(t, compared, 2000)
}

func evaluate(expr hcl.Expression, variables map[string]cty.Value) (value cty.Value, ok bool) {
	defer func() { ok = recover() == nil && ok }() // cty panics on some mixed nulls
	value, diags := expr.Value(&hcl.EvalContext{Variables: variables, Functions: functions})
	return value, !diags.HasErrors() && value.IsWhollyKnown()
}

func agrees(traced *trace.Value, want cty.Value) bool {
	switch {
	case traced.Marks.Has(trace.Uncertain), traced.IsUnknown():
		return true
	case traced.Shape == trace.Single:
		return safehcl.Format(traced.Cty) == safehcl.Format(want)
	case want.IsNull() || trace.ShapeOf(want.Type()) != traced.Shape || !traced.Open && want.LengthInt() != len(traced.Parts):
		return false
	}
	for i, part := range traced.Parts {
		switch {
		case part.Unnamed:
		case traced.Shape == trace.Sequence:
			if !agrees(traced.Part(i), want.AsValueSlice()[i]) {
				return false
			}
		default:
			if member, has := want.AsValueMap()[part.Key]; has && !agrees(traced.Part(i), member) || !has && !part.Value.Marks.Has(trace.Uncertain) {
				return false
			}
		}
	}
	return true
}
