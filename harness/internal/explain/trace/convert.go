package trace

import (
	"cmp"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Received returns v as a variable of the target's type holds it, with each part
// still at the place where it is written. [Value.Cost] must have allowed it.
func (v *Value) Received(to Target) *Value { return conversion{}.settle(v, to) }

// convert converts v for an operation, such as a conditional or toset.
func (f frame) convert(operation string, v *Value, want cty.Type) *Value {
	to := TargetOf(want)
	steps, limit := v.Cost(to)
	stopAt(limit)
	f.charge(steps)
	result := conversion{keepsOriginals: true}.settle(v, to)
	if result.IsUnknown() && !v.IsUnknown() {
		return f.given(v.AllMarks()).cannotTake(operation, v).or(Uncertain, result.Alternatives...)
	}
	return result
}

// conversion rebuilds a value part by part in the form that cty gives it.
type conversion struct {
	// keepsOriginals is set where nothing has reported the conversion yet.
	keepsOriginals bool
}

// settle lets cty decide whether the value fits, and what each any becomes.
func (c conversion) settle(v *Value, to Target) *Value {
	to.Settled = Any
	result, fits := to.Convert(v.Cty)
	if !fits { // whoever asked reports that, so it is no certain failure of its own
		failure := &Failure{error: message.ExplainFails.Err(), Where: v.Where, Marks: Uncertain}
		v = Unchecked(v.Where, failure).Marked(v.AllMarks()).or(Uncertain, v.Alternatives...)
	}
	to.Settled = result.Type()
	return c.apply(v, to).Marked(v.Marks)
}

func (c conversion) apply(v *Value, to Target) *Value {
	if len(v.Alternatives) > 0 {
		all := v.Possibilities()
		for i := 1; i < len(all); i++ {
			all[i] = c.settle(all[i], to)
		}
		return c.apply(all[0], to).or(Uncertain, all[1:]...)
	}
	want := to.Wanted()
	switch {
	case v.IsUnknown() && v.Cty.Type() == Any, want == Any:
		return v
	case v.Shape == Single:
		return c.primitive(v, to)
	case v.Shape != ShapeOf(want):
		return Unknown(v.Where)
	case want.IsObjectType():
		return c.object(v, to).Marked(v.Marks)
	default:
		return c.elements(v, to).Marked(v.Marks)
	}
}

func (c conversion) primitive(v *Value, to Target) *Value {
	result, _ := to.Convert(v.Cty)
	if result.Type().Equals(v.Cty.Type()) && (c.keepsOriginals || v.Original == nil) {
		return v
	}
	converted := single(result, v.Where)
	converted.Marks, converted.Implied = v.Marks, v.Implied
	if c.keepsOriginals && !result.IsNull() {
		converted.Original = cmp.Or(v.Original, v)
	}
	return converted
}

func (c conversion) object(v *Value, to Target) *Value {
	want := to.Wanted()
	var parts []Part
	for _, part := range v.Parts {
		switch {
		case part.Unnamed || !want.HasAttribute(part.Key):
			continue
		case part.Value.Cty.IsNull() && !to.DefaultOf(part.Key).IsNull():
			part.Value = FromCty(to.Omitted(part.Key), part.Where, true).Marked(part.Value.Marks)
		default:
			part.Value = c.apply(part.Value, to.Part(part.Key))
		}
		parts = append(parts, part)
	}
	for _, name := range slices.Sorted(maps.Keys(want.AttributeTypes())) {
		if _, given := v.positions[name]; given {
			continue
		}
		omitted := Unknown(v.Where)
		if !v.Open && to.MayOmit(name) {
			omitted = FromCty(to.Omitted(name), v.Where, true)
		}
		parts = append(parts, Part{Key: name, Where: v.Where, Implied: true, Value: omitted})
	}
	return container(Keyed, parts, false, v.Where)
}

func (c conversion) elements(v *Value, to Target) *Value {
	want, parts := to.Wanted(), slices.Clone(v.Parts)
	for i := range parts {
		parts[i].Value = c.apply(parts[i].Value, to.Part(parts[i].Key))
	}
	// An unknown element of a set may equal another, or sort anywhere.
	result := container(v.Shape, parts, v.Open || want.IsSetType() && v.partlyUnknown, v.Where)
	switch {
	case want.IsTupleType():
		return result
	case v.partlyUnknown && want.HasDynamicTypes():
		return result.Marked(Uncertain) // the unknown element has a say in the type of the others
	case to.Settled.IsCollectionType():
		return result.asCollection(to.Settled)
	default:
		return result.asCollection(want.WithoutOptionalAttributesDeep())
	}
}

// asCollection makes a list, map or set of a tuple or object whose parts are
// known and of one type. Any other value stays as it is.
func (v *Value) asCollection(kind cty.Type) *Value {
	if v.partlyUnknown || v.tooLarge() != nil {
		return v
	}
	elements, result := v.Cty.AsValueSlice(), *v
	switch {
	case len(elements) == 0:
		result.Cty, _ = TargetOf(kind).Convert(v.Cty)
	case !cty.CanListVal(elements):
	case kind.IsMapType():
		result.Cty = cty.MapVal(v.Cty.AsValueMap())
	case kind.IsListType():
		result.Cty = cty.ListVal(elements)
	default:
		return v.asSet(cty.SetVal(elements))
	}
	return &result
}

// asSet orders the parts as the set does, and keeps the first of equal ones.
func (v *Value) asSet(set cty.Value) *Value {
	first := map[string]Part{}
	for _, part := range slices.Backward(v.Parts) {
		first[safehcl.Format(part.Value.Cty)] = part
	}
	var parts []Part
	for _, element := range set.Elements() {
		parts = append(parts, first[safehcl.Format(element)])
	}
	result := container(Sequence, parts, false, v.Where)
	result.Cty, result.Marks = set, v.AllMarks() // each element affects the order of all
	return result
}
