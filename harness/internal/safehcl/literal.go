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
		if problem := checkLiteral(native); problem != nil {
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

// Text gives the value of a literal string, and false for any other expression.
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

func checkLiteral(expr hclsyntax.Expression) *Problem {
	var parts []hclsyntax.Expression
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if !InRange(expr.Val) {
			return outOfRange(expr.Range())
		}
	case *hclsyntax.TemplateExpr:
		parts = expr.Parts
	case *hclsyntax.TupleConsExpr:
		parts = expr.Exprs
	case *hclsyntax.ParenthesesExpr:
		parts = append(parts, expr.Expression)
	case *hclsyntax.ObjectConsExpr:
		for _, item := range expr.Items {
			if hcl.ExprAsKeyword(item.KeyExpr) == "" {
				parts = append(parts, item.KeyExpr)
			}
			parts = append(parts, item.ValueExpr)
		}
	case *hclsyntax.ObjectConsKeyExpr:
		parts = append(parts, expr.Wrapped)
	case *hclsyntax.UnaryOpExpr:
		if _, isNumber := expr.Val.(*hclsyntax.LiteralValueExpr); !isNumber || expr.Op != hclsyntax.OpNegate {
			return ProblemAt(expr.Range(), message.NotLiteral.String())
		}
		parts = append(parts, expr.Val)
	default:
		return ProblemAt(expr.Range(), message.NotLiteral.String())
	}
	for _, part := range parts {
		if problem := checkLiteral(part); problem != nil {
			return problem
		}
	}
	return nil
}
