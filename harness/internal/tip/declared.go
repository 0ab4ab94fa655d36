package tip

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// unknownType is that of a term which cannot be followed back to the variable.
var unknownType = cty.DynamicPseudoType

func elementOf(whole cty.Type) cty.Type {
	if whole.IsCollectionType() {
		return whole.ElementType()
	}
	return unknownType
}

func hasAttribute(whole cty.Type, name string) bool {
	return whole.IsObjectType() && whole.HasAttribute(name)
}

// typeOf follows a reference through the variable's type and the loops around it.
// It gives a tip instead where the type has no such attribute.
func (r rule) typeOf(t *term) (_ cty.Type, tip string) {
	if t.is("keys") {
		return cty.List(cty.String), ""
	}
	if t.is("values") {
		if whole, _ := r.typeOf(t.part(0)); whole.IsMapType() {
			return cty.List(whole.ElementType()), ""
		}
	}
	reached, steps := r.rootOf(t)
	for _, step := range steps {
		named, isNamed := step.(hcl.TraverseAttr)
		owner := shown(string(t.source[t.Range().Start.Byte:step.SourceRange().Start.Byte]))
		switch {
		case hasAttribute(reached, named.Name):
			reached = reached.AttributeType(named.Name)
		case hasAttribute(elementOf(reached), named.Name):
			return unknownType, message.TipEachElement.With(owner, shown(named.Name))
		case isNamed && (reached.IsObjectType() || reached.IsPrimitiveType()):
			return unknownType, message.TipNoAttribute.With(owner, shown(named.Name))
		default:
			reached = elementOf(reached)
		}
	}
	return reached, ""
}

// rootOf gives the type of the variable or the loop's name that a reference begins with, and the steps after that.
func (r rule) rootOf(t *term) (cty.Type, hcl.Traversal) {
	loop, isKey := t.declaredBy()
	switch {
	case loop != nil && !isKey:
		collection, _ := r.typeOf(loop.part(0))
		return elementOf(collection), t.path[1:]
	case loop == nil && t.root == "var" && len(t.path) > 1:
		if named, _ := t.path[1].(hcl.TraverseAttr); named.Name == r.variable.Name {
			return r.declared, t.path[2:]
		}
	}
	return unknownType, nil
}

// forTypes explains a part of a rule that does not fit the variable's own type.
func (r rule) forTypes(t *term) string {
	left, right := t.part(0), t.part(1)
	leftType, _ := r.typeOf(left)
	rightType, _ := r.typeOf(right)
	switch {
	case t.is(aReference):
		name, isVariable := strings.CutPrefix(t.text(), "var.")
		if isVariable && hasAttribute(r.declared, name) && name != r.variable.Name {
			return message.TipAttributeAsVariable.With(shown(name), shown(r.variable.Name))
		}
		_, tip := r.typeOf(t)
		return tip
	case t.is(aSplat) && leftType.IsMapType(), t.is("values") && (leftType.IsListType() || leftType.IsSetType()):
		return message.TipAnyCollection.String()
	case t.is("==", "!="):
		return cmp.Or(forNeverEqual(leftType, right), forNeverEqual(rightType, left))
	case t.is("contains") && leftType == cty.String:
		return message.TipContainsString.String()
	case t.is("contains") && left.is(aTuple) && rightType.IsPrimitiveType():
		return first(left.parts, func(allowed *term) string { return forNeverEqual(rightType, allowed) })
	case t.is("startswith", "endswith") && left.literal().IsKnown() && rightType == cty.String:
		return message.TipArgumentOrder.With(t.name + `(x, "a")`)
	case t.is("regex") && leftType == cty.String && right.literal().IsKnown():
		return message.TipArgumentOrder.With(`regex("a", x)`)
	}
	return ""
}

// forNeverEqual explains a literal that no value of a type equals, since == converts nothing.
func forNeverEqual(declared cty.Type, t *term) string {
	if !declared.IsCollectionType() && !declared.IsPrimitiveType() {
		return ""
	}
	// toset([]) is a set of no particular type, which is another type again.
	if inner := t.part(0); t.is("toset", "tolist", "tomap") && inner.is(aTuple, anObject) && inner.parts == nil {
		t = inner
	}
	literal, kind := t.literal(), safehcl.TypeName(declared)
	switch {
	case !literal.IsKnown() || literal.IsNull():
		return ""
	case declared.IsCollectionType():
		return message.TipCompareCollection.With(kind, shown(safehcl.Format(literal)))
	case declared == literal.Type():
		return ""
	case literal.Type().IsPrimitiveType():
		return message.TipCompareTypes.With(kind, shown(safehcl.Format(literal)))
	}
	return message.TipMembership.String()
}
