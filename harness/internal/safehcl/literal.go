package safehcl

import (
	"math"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

// Literal evaluates an expression that computes nothing. Its error is a [*Problem].
func Literal(expr hcl.Expression) (cty.Value, error) {
	if native, ok := expr.(hclsyntax.Expression); ok {
		var problem *Problem
		_ = hclsyntax.VisitAll(native, func(node hclsyntax.Node) hcl.Diagnostics {
			if problem == nil {
				problem = checkLiteral(node)
			}
			return nil
		})
		if problem != nil {
			return cty.NilVal, problem
		}
	}
	// With no context, JSON's strings are taken as they stand.
	value, diags := expr.Value(nil)
	if diags.HasErrors() {
		return cty.NilVal, FirstError(expr.Range().Filename, diags)
	}
	for _, inner := range cty.DeepValues(value) {
		if !InRange(inner) {
			return cty.NilVal, outOfRange(expr.Range())
		}
	}
	return value, nil
}

// Text returns the value of a literal string, and false for any other expression.
func Text(expr hcl.Expression) (string, bool) {
	value, err := Literal(expr)
	if err != nil || value.Type() != cty.String {
		return "", false
	}
	return value.AsString(), true
}

// InRange is false for a number so large or so small that printing it would not end.
func InRange(value cty.Value) bool {
	if value.Type() != cty.Number || value.IsNull() || !value.IsKnown() {
		return true
	}
	number := value.AsBigFloat()
	return !number.IsInf() && math.Abs(float64(number.MantExp(nil)))*math.Log10(2) <= MaxExponent+1
}

func outOfRange(where hcl.Range) *Problem {
	return ProblemAt(where, message.NumberOutOfRange.With(strconv.Itoa(MaxExponent)))
}

// checkLiteral refuses a node that computes something, whatever its parts are.
func checkLiteral(node hclsyntax.Node) *Problem {
	switch node := node.(type) {
	case *hclsyntax.LiteralValueExpr:
		if !InRange(node.Val) {
			return outOfRange(node.Range())
		}
		return nil
	case *hclsyntax.TemplateExpr, *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ObjectConsKeyExpr,
		*hclsyntax.ParenthesesExpr:
		return nil
	case *hclsyntax.UnaryOpExpr:
		if _, isNumber := node.Val.(*hclsyntax.LiteralValueExpr); isNumber && node.Op == hclsyntax.OpNegate {
			return nil
		}
	}
	return ProblemAt(node.Range(), message.NotLiteral.String())
}
