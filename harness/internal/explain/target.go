package explain

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

var anyType = cty.DynamicPseudoType

// target is the type at one place in a value.
type target struct {
	declared cty.Type
	defaults *typeexpr.Defaults
	// settled is the type that arrives, in which cty has decided each any. It is any until that is known.
	settled cty.Type
}

// part is the target of an attribute, a key, or a position in digits.
func (t target) part(name string) target {
	inner := target{declared: partType(t.declared, name), settled: partType(t.settled, name)}
	if t.declared.IsCollectionType() {
		name = ""
	}
	if t.defaults != nil {
		inner.defaults = t.defaults.Children[name]
	}
	return inner
}

func partType(t cty.Type, name string) cty.Type {
	switch {
	case t.IsCollectionType():
		return t.ElementType()
	case t.IsObjectType() && t.HasAttribute(name):
		return t.AttributeType(name)
	case t.IsTupleType():
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < t.Length() {
			return t.TupleElementType(i)
		}
	}
	return anyType
}

// defaultOf is an attribute's default, or null.
func (t target) defaultOf(name string) cty.Value {
	if t.defaults != nil {
		if fallback, has := t.defaults.DefaultValues[name]; has {
			return fallback
		}
	}
	return cty.NullVal(anyType)
}

// convert does what the engines do with a value. Where it fails for a value
// that is partly unknown, that part may be the cause, so the result is unknown.
func (t target) convert(v cty.Value) (result cty.Value, fits bool) {
	if t.defaults != nil {
		v = t.defaults.Apply(v)
	}
	if result, fits = conform(v, t.declared); !fits {
		return cty.DynamicVal, !v.IsWhollyKnown()
	}
	if t.settled != anyType && t.declared.HasDynamicTypes() {
		if unified, ok := conform(result, t.settled); ok {
			return unified, true
		}
	}
	return result, true
}

// conform is [convert.Convert] without its error text, whose cost doubles with each level of nesting.
func conform(v cty.Value, t cty.Type) (cty.Value, bool) {
	if v.Type().Equals(t.WithoutOptionalAttributesDeep()) {
		return v, true
	}
	conversion := convert.GetConversionUnsafe(v.Type(), t)
	if conversion == nil {
		return cty.NilVal, false
	}
	result, err := conversion(v)
	return result, err == nil
}
