package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/message"
)

// asPrimitive converts v to a primitive that is not null, or gives an unknown.
func (f frame) asPrimitive(v *Value, want cty.Type) *Value {
	switch {
	case v.IsUnknown():
		return v.onlyProblem()
	case v.Cty.Type() == want && !v.Cty.IsNull():
		return v
	case v.Shape == Single && !v.Cty.IsNull():
		f.Spend(v.size * stepsToPrintNumber)
		if converted, err := convert.Convert(v.Cty, want); err == nil {
			return single(converted, v.Where).Marked(v.Marks)
		}
	}
	return f.given(v.Marks).fail(message.ExplainMisfit.Err(want.FriendlyName(), v.typeName()))
}

// key converts a value to the string that it is as a key.
func (f frame) key(v *Value) *Value {
	if v.Spelling != "" || v.Original != nil || v.Alternatives != nil {
		f.consume(v, cty.String, "")
	}
	return f.asPrimitive(v, cty.String)
}

// conditional follows both branches. The one that a known condition rules out is [Unused].
func (f frame) conditional(expr *hclsyntax.ConditionalExpr) *Value {
	condition := f.asPrimitive(f.eval(expr.Condition), cty.Bool)
	if failed(condition) {
		return condition
	}
	takenExpr, otherExpr := expr.TrueResult, expr.FalseResult
	taking, aside := f.given(condition.Marks), f.unused()
	if condition.IsUnknown() {
		taking, aside = f.aside(), f.aside()
	} else if condition.Cty.False() {
		takenExpr, otherExpr = otherExpr, takenExpr
	}
	taken, other := taking.eval(takenExpr), aside.eval(otherExpr)
	// As in the engines, the type of either branch can reveal the other.
	marks := condition.Marks | (taken.Marks|other.Marks)&(Hidden|engineMarks)
	if condition.IsUnknown() {
		return oneOf(f.where, f.branch(taken, other), f.branch(other, taken)).Marked(marks)
	}
	peer := other
	if len(aside.attempt.failures) > 0 {
		peer = single(standIn(otherExpr, other), other.Where)
	}
	return f.branch(taken, peer).Marked(marks).or(Unused|Uncertain, other)
}

// branch returns a branch the type that it shares with the other one.
func (f frame) branch(v, other *Value) *Value {
	isBareNull := func(v *Value) bool { return v.Cty.IsNull() && v.Cty.Type() == Any }
	switch {
	case isBareNull(other):
		return v
	case !isBareNull(v):
		return f.unify(v, v, other)
	case other.partlyUnknown, other.size > maxUnifiedSize:
		return v
	}
	// The null takes the other branch's type, which a variable can refuse.
	return v.with(func(c *Value) {
		c.Cty, c.size, c.depth = cty.NullVal(other.Cty.Type()), c.size+other.size, other.depth
	}).Marked(other.AllMarks() & Uncertain)
}

// standIn has the type that hcl gives an expression with an error in it: "${x}y" is still a string.
func standIn(expr hclsyntax.Expression, result *Value) cty.Value {
	switch expr := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return standIn(expr.Expression, result)
	case *hclsyntax.TemplateExpr:
		return cty.NullVal(cty.String)
	case *hclsyntax.BinaryOpExpr:
		return cty.NullVal(expr.Op.Type)
	case *hclsyntax.ConditionalExpr, *hclsyntax.UnaryOpExpr, *hclsyntax.SplatExpr:
		return cty.DynamicVal
	}
	if failed(result) {
		return cty.NullVal(Any)
	}
	return cty.DynamicVal
}

// unify converts v to the type that all share. Where that type cannot be
// worked out, v stays as it is and becomes uncertain.
func (f frame) unify(v *Value, all ...*Value) *Value {
	if v.IsUnknown() {
		return v
	}
	shared, marks := f.sharedType(all)
	if shared == cty.NilType { // the engine stops here, but v is still worth checking
		return f.given(marks).fail(message.ExplainBranchesDiffer.Err()).or(Uncertain, v)
	}
	if shared != Any {
		v = f.given(Uncertain).convert("? :", v, shared)
	}
	return v.Marked(marks)
}

// sharedType returns cty.NilType if there is none, and any if nothing is to be converted.
func (f frame) sharedType(values []*Value) (shared cty.Type, marks Marks) {
	var types []cty.Type
	size := 0
	for _, v := range values {
		size += v.size
		if v.partlyUnknown || v.depth > maxUnifiedDepth || size > maxUnifiedSize {
			return Any, Uncertain
		}
		types, marks = append(types, v.Cty.Type()), marks|v.AllMarks()&Uncertain
	}
	f.charge(size + size*size/maxUnifiedSize)
	if haveOneType(values) {
		return Any, 0
	}
	shared, _ = convert.UnifyUnsafe(types)
	return shared, marks
}

func haveOneType(values []*Value) bool {
	return !slices.ContainsFunc(values, func(v *Value) bool { return !v.Cty.Type().Equals(values[0].Cty.Type()) })
}

func (f frame) template(pieces []*Value) *Value {
	var joined strings.Builder
	var marks Marks
	var unknown *Value
	for _, piece := range pieces {
		piece = f.key(piece)
		f.charge(piece.size)
		marks |= piece.Marks
		if !piece.IsUnknown() {
			joined.WriteString(piece.Cty.AsString())
		} else if unknown == nil || unknown.Problem == nil {
			unknown = Unchecked(f.where, piece.Problem)
			if piece.Problem == nil {
				unknown.Cty = cty.UnknownVal(cty.String)
			}
		}
	}
	return cmp.Or(unknown, single(cty.StringVal(joined.String()), f.where)).Marked(marks)
}

// templateLoop evaluates %{ for } in a template.
func (f frame) templateLoop(expr *hclsyntax.TemplateJoinExpr) *Value {
	results := f.eval(expr.Tuple)
	if !results.Cty.IsKnown() {
		return Unchecked(f.where, results.Problem)
	}
	return f.template(results.elements()).Marked(results.Marks)
}

func (f frame) binary(expr *hclsyntax.BinaryOpExpr) *Value {
	inner, earlier := f.apart(), len(*f.recorded)
	left, right := inner.eval(expr.LHS), inner.eval(expr.RHS)
	f.attempt.doubts += inner.attempt.doubts
	if result := f.shortCircuit(expr.Op, left, right, len(inner.attempt.failures) > 0); result != nil {
		if result.Cty.IsKnown() && (len(inner.attempt.failures) > 0 || left.Cty.IsNull() || right.Cty.IsNull()) {
			f.differ(NullGuard)
			*f.recorded = (*f.recorded)[:earlier]
		}
		return result
	}
	f.attempt.failures = append(f.attempt.failures, inner.attempt.failures...)
	isComparison := expr.Op == hclsyntax.OpEqual || expr.Op == hclsyntax.OpNotEqual
	if isComparison && (left.Cty.IsNull() || right.Cty.IsNull()) && (left.Shape != Single || right.Shape != Single) {
		// A tuple or an object is not null, however large or unknown its parts are.
		marks := left.Marks | right.Marks | (left.AllMarks()|right.AllMarks())&engineMarks
		return single(cty.BoolVal(expr.Op == hclsyntax.OpNotEqual), f.where).Marked(marks)
	}
	if isComparison && (left.Cty.Type() == cty.String) != (right.Cty.Type() == cty.String) {
		f.consume(left, Any, "") // YAML's NO is not "NO"
		f.consume(right, Any, "")
	}
	return f.delegate(message.ExplainOperator.String(), expr.Op.Impl, left, right)
}

// shortCircuit returns the result of && or || where newer engines pass over an error or a null, or else nil.
func (f frame) shortCircuit(op *hclsyntax.Operation, left, right *Value, hasError bool) *Value {
	if op != hclsyntax.OpLogicalAnd && op != hclsyntax.OpLogicalOr {
		return nil
	}
	var result *Value
	for _, operand := range []*Value{right, left} {
		if operand.Shape != Single {
			return nil
		}
		truth, fits := TargetOf(cty.Bool).Convert(operand.Cty)
		mayDecide := operand.Marks.Has(Uncertain) || operand.IsUnknown() && !failed(operand)
		switch {
		case !fits:
			return nil
		case truth.RawEquals(cty.BoolVal(op == hclsyntax.OpLogicalOr)):
			result = single(truth, f.where).Marked(operand.Marks)
		case truth.IsNull(), hasError && mayDecide:
			result = cmp.Or(result, Unknown(f.where))
		}
	}
	return result
}
