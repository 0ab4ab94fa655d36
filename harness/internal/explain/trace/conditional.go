package trace

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/message"
)

// conditional follows both branches. The one that a known condition rules out is [Unused].
func (f frame) conditional(expr *hclsyntax.ConditionalExpr) *Value {
	condition := f.asPrimitive(f.eval(expr.Condition), cty.Bool, message.ExplainFails)
	if condition.fails {
		return condition
	}
	takenExpr, otherExpr := expr.TrueResult, expr.FalseResult
	if condition.Cty.RawEquals(cty.False) {
		takenExpr, otherExpr = otherExpr, takenExpr
	}
	taken, other := f.eval(takenExpr), f.aside().eval(otherExpr)
	// As in the engines, the type of either branch can reveal the other.
	marks := condition.Marks | (taken.Marks|other.Marks)&Sensitive
	if condition.IsUnknown() {
		return oneOf(expr.Range(), f.unify(taken, other), f.unify(other, taken)).Marked(marks)
	}
	result := f.unify(taken, other)
	if isBareNull(taken) && !other.partlyUnknown && other.size <= maxUnifiedSize {
		// The null takes the other branch's type, which a variable can refuse.
		result = result.with(func(c *Value) { c.Cty, c.size, c.depth = cty.NullVal(other.Cty.Type()), c.size+other.size, other.depth })
		marks |= other.AllMarks() & Uncertain
	}
	return result.Marked(marks).or(Unused|Uncertain, other)
}

func isBareNull(v *Value) bool { return v.Cty.IsNull() && v.Cty.Type() == constraint.Any }

// unify converts v to the type that it shares with other. Where that type
// cannot be worked out, v stays as it is and becomes uncertain.
func (f frame) unify(v, other *Value) *Value {
	size := v.size + other.size
	switch {
	case v.IsUnknown(), isBareNull(v), isBareNull(other), other.fails && other.IsUnknown() && v.Shape != Single:
		return v
	case v.partlyUnknown, other.partlyUnknown, size > maxUnifiedSize, max(v.depth, other.depth) > maxUnifiedDepth, f.afford(size) != nil:
		return v.Marked(Uncertain)
	case v.Cty.Type().Equals(other.Cty.Type()):
		return v
	}
	f.steps += size * size / maxUnifiedSize
	shared, _ := convert.UnifyUnsafe([]cty.Type{v.Cty.Type(), other.Cty.Type()})
	if shared == cty.NilType {
		// The engine stops at the conditional, but the branch is still worth checking.
		return failure(v.Where, message.ExplainBranchesDiffer.Err(), (v.AllMarks()|other.AllMarks())&Uncertain).or(Uncertain, v)
	}
	return f.convert(v, shared).Marked(other.AllMarks() & Uncertain)
}
