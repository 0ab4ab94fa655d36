package safehcl

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// Strictness says how much of a value's type counts in a comparison.
type Strictness int

const (
	// ValueOnly takes a list, a set and a tuple with the same elements as
	// equal, and so a map and an object. 3 is still not "3".
	ValueOnly Strictness = iota
	// ValueAndType tells all those apart, at every depth.
	ValueAndType
)

// Difference is the first place where two values differ. A side that has
// nothing at that place is nil.
type Difference struct {
	Path      string
	Want, Got *cty.Value
}

// Compare returns the first difference between two values called path, or nil.
func Compare(path string, want, got cty.Value, strictness Strictness) *Difference {
	here := &Difference{Path: path, Want: &want, Got: &got}
	switch {
	case want.IsNull() && got.IsNull(), want.Type().IsPrimitiveType() && want.RawEquals(got):
		return nil
	case want.IsNull(), got.IsNull(), want.Type().IsPrimitiveType(), got.Type().IsPrimitiveType():
		return here
	case hasKeys(want) != hasKeys(got), strictness == ValueAndType && TypeName(want.Type()) != TypeName(got.Type()):
		return here
	case hasKeys(want):
		return compareMembers(path, want.AsValueMap(), got.AsValueMap(), strictness)
	case want.LengthInt() != got.LengthInt():
		return here
	}
	gotElements := got.AsValueSlice()
	for i, element := range want.AsValueSlice() {
		if difference := Compare(ElementPath(path, i), element, gotElements[i], strictness); difference != nil {
			return difference
		}
	}
	return nil
}

func compareMembers(path string, want, got map[string]cty.Value, strictness Strictness) *Difference {
	for _, key := range slices.Sorted(maps.Keys(want)) {
		wanted := want[key]
		if _, present := got[key]; !present {
			return &Difference{Path: MemberPath(path, key), Want: &wanted}
		}
		if difference := Compare(MemberPath(path, key), wanted, got[key], strictness); difference != nil {
			return difference
		}
	}
	for _, key := range slices.Sorted(maps.Keys(got)) {
		if _, wanted := want[key]; !wanted {
			return &Difference{Path: MemberPath(path, key), Got: new(got[key])}
		}
	}
	return nil
}
