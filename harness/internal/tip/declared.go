package tip

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// declared is a part of the learner's own type, as it is written: map(string) has the
// kind "map", and string inside. The zero value is a type that is not known.
type declared struct {
	kind   string
	inside hclsyntax.Expression
}

func declaredAs(expr hclsyntax.Expression) declared {
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	switch {
	case !ok || len(call.Args) == 0:
		return declared{kind: hcl.ExprAsKeyword(expr)}
	case call.Name == "optional":
		return declaredAs(call.Args[0])
	}
	return declared{call.Name, call.Args[0]}
}

func (d declared) isCollection() bool { return d.kind == "list" || d.kind == "set" || d.kind == "map" }
func (d declared) isPrimitive() bool {
	return d.kind == "string" || d.kind == "number" || d.kind == "bool"
}

func (d declared) element() declared {
	if !d.isCollection() {
		return declared{}
	}
	return declaredAs(d.inside)
}

func (d declared) attribute(name string) (declared, bool) {
	if attributes, ok := d.inside.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range attributes.Items {
			if hcl.ExprAsKeyword(item.KeyExpr) == name {
				return declaredAs(item.ValueExpr), true
			}
		}
	}
	return declared{}, false
}

// typeOf follows a reference through the variable's type and the loops around it.
// It gives a tip instead where the type has no such attribute.
func (r rule) typeOf(expr hclsyntax.Expression, around ancestors) (t declared, tip string) {
	if call := asCall(expr, "values"); call != nil {
		if whole, _ := r.typeOf(call.Args[0], around); whole.kind == "map" {
			return declared{"list", whole.inside}, ""
		}
		return declared{}, ""
	}
	reference, ok := withoutParentheses(expr).(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return declared{}, ""
	}
	t, steps := r.rootOf(reference.Traversal, around)
	for _, step := range steps {
		named, isNamed := step.(hcl.TraverseAttr)
		attribute, exists := t.attribute(named.Name)
		_, isOfAnElement := t.element().attribute(named.Name)
		owner := shown(string(r.source[reference.SrcRange.Start.Byte:step.SourceRange().Start.Byte]))
		switch {
		case exists:
			t = attribute
		case isOfAnElement:
			return declared{}, message.TipEachElement.With(owner, shown(named.Name))
		case isNamed && (t.kind == "object" || t.isPrimitive()):
			return declared{}, message.TipNoAttribute.With(owner, shown(named.Name))
		default:
			t = t.element()
		}
	}
	return t, ""
}

// rootOf gives the type of the variable or the loop's name that a reference begins with, and the steps after that.
func (r rule) rootOf(reference hcl.Traversal, around ancestors) (declared, hcl.Traversal) {
	root := reference.RootName()
	for i, outer := range slices.Backward(around) {
		loop, isLoop := outer.(*hclsyntax.ForExpr)
		switch {
		case !isLoop || loop.CollExpr.Range().Overlaps(reference.SourceRange()):
		case root == loop.KeyVar:
			return declared{}, nil
		case root == loop.ValVar:
			collection, _ := r.typeOf(loop.CollExpr, around[:i])
			return collection.element(), reference[1:]
		}
	}
	if root == "var" && len(reference) > 1 {
		if named, _ := reference[1].(hcl.TraverseAttr); named.Name == r.variable.Name {
			return r.declared, reference[2:]
		}
	}
	return declared{}, nil
}

// forTypes explains a part of a rule that does not fit the variable's own type.
func (r rule) forTypes(node hclsyntax.Node, around ancestors) string {
	of := func(expr hclsyntax.Expression) declared {
		t, _ := r.typeOf(expr, around)
		return t
	}
	switch node := node.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		name, isVariable := strings.CutPrefix(r.text(node), "var.")
		_, isAttribute := r.declared.attribute(name)
		if isVariable && isAttribute && name != r.variable.Name {
			return message.TipAttributeAsVariable.With(shown(name), shown(r.variable.Name))
		}
		_, tip := r.typeOf(node, around)
		return tip
	case *hclsyntax.SplatExpr:
		if of(node.Source).kind == "map" {
			return message.TipSplatOfMap.String()
		}
	case *hclsyntax.BinaryOpExpr:
		if isEquality(node.Op) {
			return cmp.Or(forNeverEqual(of(node.LHS), node.RHS), forNeverEqual(of(node.RHS), node.LHS))
		}
	case *hclsyntax.FunctionCallExpr:
		if len(node.Args) > 0 {
			return forArguments(node, of(node.Args[0]), of(node.Args[len(node.Args)-1]))
		}
	}
	return ""
}

// forArguments explains a call by the types of its first and last argument.
func forArguments(call *hclsyntax.FunctionCallExpr, head, last declared) string {
	allowed, _ := call.Args[0].(*hclsyntax.TupleConsExpr)
	_, startsWithText := safehcl.Text(call.Args[0])
	name := call.Name
	switch {
	case name == "values" && (head.kind == "list" || head.kind == "set"):
		return message.TipValuesOfList.String()
	case name == "contains" && head.kind == "string":
		return message.TipContainsString.String()
	case name == "contains" && allowed != nil && last.isPrimitive():
		return first(allowed.Exprs, func(value hclsyntax.Expression) string { return forNeverEqual(last, value) })
	case (name == "startswith" || name == "endswith") && startsWithText && last.kind == "string":
		return message.TipArgumentOrder.With(name + `(x, "a")`)
	case name == "regex" && head.kind == "string" && last.kind == "":
		return message.TipArgumentOrder.With(`regex("a", x)`)
	}
	return ""
}

// forNeverEqual explains a literal that no value of a type equals, since == converts nothing.
func forNeverEqual(t declared, expr hclsyntax.Expression) string {
	// toset([]) is a set of no particular type, which is another type again.
	if call := cmp.Or(asCall(expr, "toset"), asCall(expr, "tolist"), asCall(expr, "tomap")); call != nil {
		inner, err := safehcl.Literal(call.Args[0])
		if err != nil || inner.IsNull() || !inner.CanIterateElements() || inner.LengthInt() > 0 {
			return ""
		}
		expr = call.Args[0]
	}
	literal, err := safehcl.Literal(expr)
	switch {
	case err != nil || literal.IsNull():
		return ""
	case t.isCollection():
		return message.TipCompareCollection.With(t.kind, shown(safehcl.Format(literal)))
	case !t.isPrimitive() || t.kind == safehcl.TypeName(literal.Type()):
		return ""
	case literal.Type().IsPrimitiveType():
		return message.TipCompareTypes.With(t.kind, shown(safehcl.Format(literal)))
	}
	return message.TipMembership.String()
}
