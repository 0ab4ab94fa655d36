package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

const (
	// cty's time to unify two types, or to word their mismatch, can double with each level.
	maxUnifiedDepth = 10
	maxUnifiedSize  = 2000
	// Printing a number takes as long as this many steps.
	stepsToPrintNumber = 10
)

// asPrimitive converts v to a primitive that is not null, or gives an unknown.
func (f frame) asPrimitive(v *Value, want cty.Type, otherwise message.Text) *Value {
	switch {
	case v.IsUnknown():
		return v.onlyProblem()
	case v.Shape != Single || v.Cty.IsNull():
		return failure(v.Where, otherwise.Err(), v.AllMarks())
	case v.Cty.Type() == want:
		return v
	}
	if err := f.afford(v.size * stepsToPrintNumber); err != nil || constraint.BecomesHugeNumber(v.Cty) {
		return Unchecked(v.Where, err)
	}
	converted, err := convert.Convert(v.Cty, want)
	if err != nil {
		return failure(v.Where, otherwise.Err(), v.Marks)
	}
	return single(converted, v.Where).Marked(v.Marks)
}

func (f frame) template(pieces []*Value, where hcl.Range) *Value {
	var joined strings.Builder
	var marks Marks
	var unknown *Value
	for _, piece := range pieces {
		piece = f.asPrimitive(piece, cty.String, message.ExplainFails)
		if err := f.afford(piece.size); err != nil {
			return Unchecked(where, err)
		}
		switch marks |= piece.Marks; {
		case piece.fails:
			return piece
		case !piece.IsUnknown():
			joined.WriteString(piece.Cty.AsString())
		case unknown == nil || unknown.Problem == nil:
			unknown = Unchecked(where, piece.Problem)
		}
	}
	if unknown != nil {
		return unknown.Marked(marks)
	}
	return single(cty.StringVal(joined.String()), where).Marked(marks)
}

// templateLoop evaluates %{ for } in a template.
func (f frame) templateLoop(expr *hclsyntax.TemplateJoinExpr) *Value {
	results := f.eval(expr.Tuple)
	if !results.Cty.IsKnown() {
		return Unchecked(expr.Range(), results.Problem)
	}
	return f.template(results.elements(), expr.Range()).Marked(results.Marks)
}

// elements gives the values of the parts, with the marks that they inherit.
func (v *Value) elements() []*Value {
	values := make([]*Value, len(v.Parts))
	for i := range values {
		values[i] = v.Part(i)
	}
	return values
}

func (f frame) unary(expr *hclsyntax.UnaryOpExpr) *Value {
	return f.delegate([]*Value{f.eval(expr.Val)}, expr.Range(), func(operands []hclsyntax.Expression) (cty.Value, hcl.Diagnostics) {
		return (&hclsyntax.UnaryOpExpr{Op: expr.Op, Val: operands[0]}).Value(nil)
	})
}

func (f frame) binary(expr *hclsyntax.BinaryOpExpr) *Value {
	operands := []*Value{f.eval(expr.LHS), f.eval(expr.RHS)}
	isNull := func(v *Value) bool { return v.Cty.IsNull() }
	switch expr.Op {
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		// Newer engines ignore an error in an operand that cannot change the result.
		for _, operand := range operands {
			if operand.Cty.RawEquals(cty.BoolVal(expr.Op == hclsyntax.OpLogicalOr)) {
				return single(operand.Cty, expr.Range()).Marked(operand.Marks)
			}
		}
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		// A tuple or an object is not null, however large or unknown its parts are.
		if slices.ContainsFunc(operands, isNull) && (operands[0].Shape != Single || operands[1].Shape != Single) {
			return single(cty.BoolVal(expr.Op == hclsyntax.OpNotEqual), expr.Range()).Marked(operands[0].Marks | operands[1].Marks)
		}
	}
	return f.delegate(operands, expr.Range(), func(operands []hclsyntax.Expression) (cty.Value, hcl.Diagnostics) {
		return (&hclsyntax.BinaryOpExpr{LHS: operands[0], Op: expr.Op, RHS: operands[1]}).Value(nil)
	})
}

// delegate lets hcl compute a new value from wholly known operands. Its
// diagnostics are not passed on, because they may quote a sensitive value.
func (f frame) delegate(operands []*Value, where hcl.Range, compute func([]hclsyntax.Expression) (cty.Value, hcl.Diagnostics)) *Value {
	if failed := slices.IndexFunc(operands, func(v *Value) bool { return v.fails }); failed >= 0 {
		return operands[failed].firstFailure()
	}
	var marks Marks
	literals := make([]hclsyntax.Expression, len(operands))
	for i, operand := range operands {
		if err := f.afford(operand.size + 1); err != nil {
			return Unchecked(where, err)
		}
		if operand.partlyUnknown || operand.depth > maxUnifiedDepth || constraint.BecomesHugeNumber(operand.Cty) {
			return Unchecked(where, operand.Problem)
		}
		marks |= operand.AllMarks()
		literals[i] = &hclsyntax.LiteralValueExpr{Val: operand.Cty, SrcRange: where}
	}
	result, diags := compute(literals)
	switch {
	case diags.HasErrors():
		return failure(where, message.ExplainFails.Err(), marks)
	case !safehcl.InRange(result):
		return Unchecked(where, message.NumberOutOfRange.Err(strconv.Itoa(safehcl.MaxExponent)))
	}
	return FromCty(result, where, false).Marked(marks)
}

// firstFailure gives the part that makes v fail, which may be v itself.
func (v *Value) firstFailure() *Value {
	for v.Problem == nil {
		v = v.Part(slices.IndexFunc(v.Parts, func(part Part) bool { return part.Value.fails }))
	}
	return v
}
