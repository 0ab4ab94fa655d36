package trace_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/safehcl"
)

// Each _ in a form stands for another expression.
var (
	leaves = []string{
		`1`, `2.50`, `"a"`, `"1"`, `true`, `null`, `[]`, `{}`, `["b", "a"]`, `[1, 1]`, `[{ a = 1 }]`,
		`{ a = 1, b = "x" }`, `{ a = { b = 2 } }`, `tolist([1])`, `tomap({ a = "z" })`, `tostring(null)`,
	}
	forms = []string{
		`[_, _]`, `{ a = _, c = _ }`, `{ a = _, (_) = _ }`, `(_).a`, `(_)[0]`, `(_)[_]`, `(_)[*].a`, `(_)[*]`,
		`"x${_}"`, `(_ == _)`, `(_ != null)`, `(_ + 1)`, `(_ == 1 && _ != 1)`, `(true ? _ : _)`, `(_ == 1 ? _ : _)`,
		`[for v in _ : [v, _]]`, `{ for k, v in _ : k => v if v != _ }`, `{ for v in _ : v => _... }`,
		`{ for k, v in _ : k => _ if k != _ }`, `merge(_, _)`, `merge({ a = _ }, _)`, `merge(_ ...)`,
		`concat([_], _)`, `concat(_, _)`, `flatten([_, _])`, `try(_, _)`, `can(_)`, `keys(_)`, `values(_)`,
		`tolist(_)`, `toset(_)`, `tomap(_)`, `tostring(_)`, `contains(["a", 1], _)`, `element(_, 0)`,
		`distinct(_)`, `reverse(_)`, `setunion(_, _)`, `zipmap(["a"], [_])`, `coalescelist(_, _)`, `sort(_)`,
	}
	functions = map[string]function.Function{
		"merge": stdlib.MergeFunc, "concat": stdlib.ConcatFunc, "flatten": stdlib.FlattenFunc,
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "keys": stdlib.KeysFunc, "values": stdlib.ValuesFunc,
		"contains": stdlib.ContainsFunc, "element": stdlib.ElementFunc, "tostring": stdlib.MakeToFunc(cty.String),
		"distinct": stdlib.DistinctFunc, "reverse": stdlib.ReverseListFunc, "setunion": stdlib.SetUnionFunc,
		"zipmap": stdlib.ZipmapFunc, "coalescelist": stdlib.CoalesceListFunc, "sort": stdlib.SortFunc,
		"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
		"toset":  stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
		"tomap":  stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	}
	// laterValues are what the unknown later.value turns out to be.
	laterValues = []cty.Value{
		cty.StringVal("a"), cty.NumberIntVal(1), cty.NullVal(cty.DynamicPseudoType),
		cty.ObjectVal(map[string]cty.Value{"a": cty.StringVal("z")}), cty.TupleVal([]cty.Value{cty.StringVal("a")}),
	}
)

func drawExpression(random *rand.Rand, depth int) string {
	switch {
	case depth > 0 && random.IntN(depth+1) > 0:
		pieces := strings.Split(forms[random.IntN(len(forms))], "_")
		for i := range pieces[1:] {
			pieces[i] += drawExpression(random, depth-1)
		}
		return strings.Join(pieces, "")
	case random.IntN(10) == 0:
		return "later.value"
	default:
		return leaves[random.IntN(len(leaves))]
	}
}

// Whatever trace is certain of must be what hcl computes, whatever the unknown values turn
// out to be. And where nothing is unknown, trace must nearly always be certain.
func TestWhatIsCertainAgreesWithHCL(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var known, values, failures int
	for range 5000 {
		source := drawExpression(random, 3)
		expr, err := safehcl.ParseExpression("test", []byte(source), 1<<20)
		require.NoError(t, err, source)
		evaluator := trace.NewEvaluator(t.Context(), silentHost{}, &trace.Secrets{})
		argument := &config.Argument{Attribute: &hcl.Attribute{Expr: expr}, Source: []byte(source)}
		traced, err := evaluator.NewScope(".", nil, nil).Evaluate(argument, nil)
		require.NoError(t, err, source)
		fails := len(evaluator.TakeLeftovers().Failures) > 0
		isCertain := traced.IsWhollyKnown() && !traced.AllMarks().Has(trace.Uncertain)
		possible := laterValues
		if !strings.Contains(source, "later") {
			possible = laterValues[:1]
			known++
			if fails {
				failures++
			} else if isCertain {
				values++
			}
		}
		for _, later := range possible {
			want, refused, usable := evaluate(expr, later)
			switch {
			case !usable:
			case fails:
				assert.True(t, refused, "only trace refuses %s\nlater: %#v", source, later)
			case refused:
				assert.False(t, isCertain && len(possible) == 1, "only hcl refuses %s", source)
			case isCertain && len(possible) == 1:
				assert.True(t, traced.Cty.RawEquals(want), "%s\nhcl:   %#v\ntrace: %#v", source, want, traced.Cty)
			default:
				assert.True(t, agrees(traced, want), "%s\nlater: %#v\nhcl:   %#v", source, later, want)
			}
		}
	}
	assert.Greater(t, values, known/3)
	assert.Greater(t, failures, known/5)
	assert.Greater(t, values+failures, known*97/100)
}

// evaluate returns nothing usable where cty panics, or leaves a result unknown, as it does for some mixed nulls.
func evaluate(expr hcl.Expression, later cty.Value) (value cty.Value, refused, usable bool) {
	defer func() { usable = recover() == nil && usable }()
	variables := map[string]cty.Value{"later": cty.ObjectVal(map[string]cty.Value{"value": later})}
	value, diags := expr.Value(&hcl.EvalContext{Variables: variables, Functions: functions})
	return value, diags.HasErrors(), diags.HasErrors() || value.IsWhollyKnown()
}

// agrees compares the certain parts of a value.
func agrees(traced *trace.Value, want cty.Value) bool {
	switch {
	case traced.Marks.Has(trace.Uncertain), traced.IsUnknown():
		return true
	case traced.Shape == trace.Single:
		return safehcl.Format(traced.Cty) == safehcl.Format(want)
	case want.IsNull(), trace.ShapeOf(want.Type()) != traced.Shape:
		return false
	case !traced.Open && want.LengthInt() != len(traced.Parts):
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
			member, has := want.AsValueMap()[part.Key]
			if has && !agrees(traced.Part(i), member) || !has && !part.Value.Marks.Has(trace.Uncertain) {
				return false
			}
		}
	}
	return true
}

// silentHost suits expressions that read neither a file nor a type.
type silentHost struct{ trace.Host }

func (silentHost) Differ(hcl.Range, string) {}
