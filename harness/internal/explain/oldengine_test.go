package explain_test

import (
	"slices"
	"testing"

	"github.com/zclconf/go-cty/cty"
)

// tripsTerraform13 finds the two shapes on which Terraform 1.3 has a bug of its own.
func tripsTerraform13(t *testing.T, drawn trial) bool {
	// It crashes, where it should block, on a list for an object, or an object for a tuple, with a default inside.
	crashes := anywhere(drawn.shape, parse(t, drawn.Value), func(s shape, v cty.Value) bool {
		isList := v.Type().IsTupleType()
		return v.LengthInt() > 0 && s.has(hasDefault) && (s.kind == "object" && isList || s.kind == "tuple" && !isList)
	})
	// It mistypes a default's empty map of objects with optional attributes, and
	// then blocks a set around that default, or a list inside it.
	emptyMap := func(s shape, v cty.Value) bool { return s.kind == "map" && v.LengthInt() == 0 && s.has(hasOptional) }
	listOfThem := func(s shape, v cty.Value) bool {
		return s.kind == "list" && v.LengthInt() > 1 && anywhere(s, v, emptyMap)
	}
	inDefault := func(test func(shape, cty.Value) bool) func(shape) bool {
		return func(s shape) bool {
			for i, a := range s.attributes {
				if a.fallback != "" && anywhere(s.parts[i], parse(t, a.fallback), test) {
					return true
				}
			}
			return false
		}
	}
	return crashes || drawn.shape.has(inDefault(listOfThem)) ||
		drawn.shape.has(func(s shape) bool { return s.kind == "set" && s.has(inDefault(emptyMap)) })
}

// anywhere reports whether a list or an object in v passes the test, with the type at its place.
func anywhere(s shape, v cty.Value, test func(shape, cty.Value) bool) bool {
	if v.IsNull() || !v.CanIterateElements() {
		return false
	}
	for key, element := range v.Elements() {
		at := 0
		if s.kind == "object" && key.Type() == cty.String {
			at = slices.Index(keys, key.AsString())
		} else if s.kind == "tuple" && key.Type() == cty.Number {
			position, _ := key.AsBigFloat().Int64()
			at = int(position)
		}
		if at >= 0 && at < len(s.parts) && anywhere(s.parts[at], element, test) {
			return true
		}
	}
	return test(s, v)
}

func hasDefault(s shape) bool {
	return slices.ContainsFunc(s.attributes, func(a attribute) bool { return a.fallback != "" })
}

func hasOptional(s shape) bool {
	return slices.ContainsFunc(s.attributes, func(a attribute) bool { return a.optional })
}
