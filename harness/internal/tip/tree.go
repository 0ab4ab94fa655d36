package tip

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
)

// ancestors are the nodes around a node, outermost first.
type ancestors []hclsyntax.Node

func (around ancestors) parent() hclsyntax.Node {
	if len(around) == 0 {
		return nil
	}
	return around[len(around)-1]
}

// demand reports whether a condition wants node to be true: nothing around the node
// negates it, compares it, or only chooses or filters by it.
func (around ancestors) demand(node hclsyntax.Node) bool {
	return !slices.ContainsFunc(around, func(outer hclsyntax.Node) bool {
		switch outer := outer.(type) {
		case *hclsyntax.ParenthesesExpr, *hclsyntax.TupleConsExpr, hclsyntax.ChildScope:
			return false
		case *hclsyntax.BinaryOpExpr:
			return !isLogic(outer.Op)
		case *hclsyntax.ConditionalExpr:
			return isInside(node, outer.Condition)
		case *hclsyntax.ForExpr:
			return !isInside(node, outer.ValExpr)
		case *hclsyntax.FunctionCallExpr:
			return !isQuantifier(outer) && outer.Name != "try" && outer.Name != "flatten"
		}
		return true
	})
}

// visit calls see for every node under root, outermost first.
func visit(root hclsyntax.Node, see func(node hclsyntax.Node, around ancestors)) {
	_ = hclsyntax.Walk(root, &visitor{see: see}) // the visitor makes no diagnostics
}

type visitor struct {
	see    func(node hclsyntax.Node, around ancestors)
	around ancestors
}

func (v *visitor) Enter(node hclsyntax.Node) hcl.Diagnostics {
	v.see(node, v.around)
	v.around = append(v.around, node)
	return nil
}

func (v *visitor) Exit(hclsyntax.Node) hcl.Diagnostics {
	v.around = v.around[:len(v.around)-1]
	return nil
}

// firstIn gives the first tip that a part of an expression earns.
func firstIn(expr hclsyntax.Expression, tipFor func(hclsyntax.Node, ancestors) string) (tip string) {
	visit(expr, func(node hclsyntax.Node, around ancestors) { tip = cmp.Or(tip, tipFor(node, around)) })
	return tip
}

// variablesIn gives the variable blocks of a file, or none if it does not parse.
func variablesIn(name string, src []byte) []*config.Block {
	file, err := safehcl.Parse(name, src, kata.MaxFileBytes)
	if err != nil {
		return nil
	}
	variables, _ := config.Blocks(file, config.Variable)
	return variables
}

func covers(where hcl.Range, line int) bool {
	return where.Start.Line <= line && line <= where.End.Line
}

func isInside(part, whole hclsyntax.Node) bool { return whole.Range().Overlaps(part.Range()) }

func is[Kind hclsyntax.Node](node hclsyntax.Node) bool {
	_, ok := node.(Kind)
	return ok
}

func withoutParentheses(expr hclsyntax.Expression) hclsyntax.Expression {
	if wrapped, ok := expr.(*hclsyntax.ParenthesesExpr); ok {
		return withoutParentheses(wrapped.Expression)
	}
	return expr
}

// asCall gives expr if it calls the named function with some argument, or else nil.
func asCall(expr hclsyntax.Expression, name string) *hclsyntax.FunctionCallExpr {
	if call, ok := expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == name && len(call.Args) > 0 {
		return call
	}
	return nil
}

func isLogic(op *hclsyntax.Operation) bool {
	return op == hclsyntax.OpLogicalAnd || op == hclsyntax.OpLogicalOr
}

func isEquality(op *hclsyntax.Operation) bool {
	return op == hclsyntax.OpEqual || op == hclsyntax.OpNotEqual
}

// isOrdering is true of <, <=, > and >=.
func isOrdering(op *hclsyntax.Operation) bool {
	return op.Type == cty.Bool && !isLogic(op) && !isEquality(op)
}
