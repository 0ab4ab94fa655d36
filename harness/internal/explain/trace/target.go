package trace

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// Any is the type that HCL writes as any.
var Any = cty.DynamicPseudoType

// Target is the type constraint at one place in a value. It converts as the engines do.
type Target struct {
	Declared cty.Type
	Defaults *typeexpr.Defaults
	// Settled is the type that arrives, in which cty has decided each any. It is [Any] until that is known.
	Settled cty.Type
}

// TargetOf is the target of a type without defaults.
func TargetOf(declared cty.Type) Target { return Target{Declared: declared, Settled: Any} }

// Wanted is the declared type or, in place of any, the settled one.
func (t Target) Wanted() cty.Type {
	if t.Declared == Any {
		return t.Settled
	}
	return t.Declared
}

// Part is the target of the part with this [Part.Key].
func (t Target) Part(name string) Target {
	inner := Target{Declared: partType(t.Declared, name), Settled: partType(t.Settled, name)}
	if t.Declared.IsCollectionType() {
		name = ""
	}
	if t.Defaults != nil {
		inner.Defaults = t.Defaults.Children[name]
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
	return Any
}

// DefaultOf is an attribute's default as declared, or null.
func (t Target) DefaultOf(name string) cty.Value {
	if t.Defaults != nil {
		if fallback, has := t.Defaults.DefaultValues[name]; has {
			return fallback
		}
	}
	return cty.NullVal(Any)
}

// MayOmit reports whether a value may leave out an attribute. After an override, a required one can have a default.
func (t Target) MayOmit(name string) bool {
	return t.Wanted().AttributeOptional(name) || !t.DefaultOf(name).IsNull()
}

// Omitted is what arrives for an optional attribute that a value leaves out.
func (t Target) Omitted(name string) cty.Value {
	result, _ := t.Part(name).Convert(t.DefaultOf(name))
	return result
}

// Convert applies the defaults and then the type. If that fails for a partly
// unknown value, the unknown part may be the cause, so the value still fits and
// the result is unknown.
func (t Target) Convert(v cty.Value) (result cty.Value, fits bool) {
	if t.Defaults != nil {
		v = t.Defaults.Apply(v)
	}
	result, fits = convertQuietly(v, t.Declared)
	if !fits {
		return cty.DynamicVal, !v.IsWhollyKnown()
	}
	if t.Settled != Any && t.Declared.HasDynamicTypes() {
		if unified, ok := convertQuietly(result, t.Settled); ok {
			return unified, true
		}
	}
	return result, true
}

// convertQuietly is [convert.Convert] without its error message, whose cost
// doubles with each level of nesting.
func convertQuietly(v cty.Value, t cty.Type) (result cty.Value, fits bool) {
	if v.Type().Equals(t.WithoutOptionalAttributesDeep()) {
		return v, true
	}
	if v.Type().HasDynamicTypes() && !v.IsWhollyKnown() {
		// cty can panic when it builds a collection around an unknown of no type.
		defer func() { fits = recover() == nil && fits }()
	}
	conversion := convert.GetConversionUnsafe(v.Type(), t)
	if conversion == nil {
		return cty.NilVal, false
	}
	result, err := conversion(v)
	return result, err == nil
}
