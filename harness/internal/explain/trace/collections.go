package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// joined collects the parts of several values, for merge, concat and flatten.
type joined struct {
	shape Shape
	parts []Part
	marks Marks
	open  bool
	// alternatives hold the parts that an argument's alternatives would add.
	alternatives []*Value
}

// add takes the parts of one argument, or notes that they are unknown.
func (j *joined) add(arg *Value, parts []Part) {
	j.parts, j.marks, j.open = append(j.parts, parts...), j.marks|arg.Marks, j.open || !arg.Cty.IsKnown()
	if arg.Problem != nil {
		j.alternatives = append(j.alternatives, arg.onlyProblem())
	}
}

func (j *joined) addAlternative(alternative *Value, parts []Part) {
	if alternative.Shape == j.shape {
		added := container(j.shape, parts, true, alternative.Where)
		j.alternatives = append(j.alternatives, added.Marked(alternative.Marks))
	}
}

func (j *joined) value(where hcl.Range) *Value {
	return container(j.shape, j.parts, j.open, where).Marked(j.marks).or(Uncertain, j.alternatives...)
}

// merge goes from the last argument to the first, since the last value of a key counts.
func (f frame) merge(args []*Value) *Value {
	f.charge(breadth(args...))
	if !canMerge(args) {
		return f.cannotTake("merge", args...)
	}
	result, taken := joined{shape: Keyed}, map[string]bool{}
	notTaken := func(arg *Value) (parts []Part) {
		for _, part := range arg.Parts {
			if result.open { // a later argument may have the same key
				part.Value = part.Value.Marked(Uncertain)
			}
			if arg.Shape == Keyed && (part.Unnamed || !taken[part.Key]) {
				parts = append(parts, part)
			}
		}
		return parts
	}
	var losses []KeyLoss
	for _, arg := range slices.Backward(args) {
		for _, alternative := range arg.Possibilities()[1:] {
			result.addAlternative(alternative, notTaken(alternative))
		}
		parts := notTaken(arg)
		for _, part := range parts {
			taken[part.Key] = taken[part.Key] || !part.Unnamed
		}
		slices.Reverse(parts)
		result.add(arg, parts)
		losses = append(losses, arg.KeyLosses...)
	}
	slices.Reverse(result.parts)
	merged := result.value(f.where).with(func(c *Value) { c.KeyLosses, c.size = losses, c.size+len(losses) })
	if len(args) > 0 && args[0].Cty.Type().IsMapType() && haveOneType(args) {
		return f.asCollection(merged, args[0].Cty.Type())
	}
	return merged
}

// canMerge asks cty, which checks the type even of a null. It needs no more than the shape of any other value.
func canMerge(args []*Value) bool {
	samples, allNullObjects := make([]cty.Value, len(args)), len(args) > 0
	for i, arg := range args {
		allNullObjects = allNullObjects && arg.Cty.IsNull() && arg.Cty.Type().IsObjectType()
		switch {
		case arg.Shape == Keyed:
			samples[i] = cty.EmptyObjectVal
		case arg.Open:
			samples[i] = cty.EmptyTupleVal
		case arg.IsUnknown():
			samples[i] = cty.NullVal(Any)
		default:
			samples[i] = arg.Cty
		}
	}
	// In the engines' older cty, objects of one type must give that type, and nulls have none of its attributes.
	if allNullObjects && haveOneType(args) {
		return args[0].Cty.Type().Equals(cty.EmptyObject)
	}
	_, err := stdlib.Merge(samples...)
	return err == nil
}

func (f frame) concat(args []*Value) *Value {
	f.charge(breadth(args...))
	result, allLists := joined{shape: Sequence}, true
	for _, arg := range args {
		if arg.Shape != Sequence && !arg.IsUnknown() || arg.Cty.Type().IsSetType() {
			return f.cannotTake("concat", args...)
		}
		allLists = allLists && arg.Cty.Type().IsListType()
		result.add(arg, arg.Parts)
		for _, alternative := range arg.Possibilities()[1:] {
			result.addAlternative(alternative, slices.Clone(alternative.Parts))
		}
	}
	tuple := result.value(f.where)
	switch {
	case len(args) == 0:
		return f.cannotTake("concat")
	case !allLists:
		return tuple
	case haveOneType(args):
		return f.asCollection(tuple, args[0].Cty.Type())
	}
	shared, marks := f.sharedType(args)
	if shared.IsListType() {
		return f.convert("concat", tuple, shared).Marked(marks)
	}
	return tuple.Marked(marks)
}

func (f frame) flatten(arg *Value) *Value {
	if arg.Shape != Sequence {
		return f.cannotTake("flatten", arg)
	}
	f.charge(arg.size)
	result := joined{shape: Sequence}
	result.addFlat(arg)
	return result.value(f.where)
}

func (j *joined) addFlat(v *Value) {
	if v.Shape != Sequence && !v.IsUnknown() {
		j.parts = append(j.parts, Part{Where: v.Where, Value: v})
		return
	}
	j.add(v, nil)
	for _, part := range v.Parts {
		j.addFlat(part.Value)
	}
	for _, alternative := range v.Possibilities()[1:] {
		other := joined{shape: Sequence, open: true, marks: alternative.Marks}
		other.addFlat(alternative)
		j.alternatives = append(j.alternatives, other.value(alternative.Where))
	}
}

func (f frame) keysOrValues(name string, arg *Value) *Value {
	if arg.Shape != Keyed {
		return f.cannotTake(name, arg)
	}
	f.charge(breadth(arg))
	var parts []Part
	for key, value := range arg.entries() {
		if name == "keys" {
			value = key
		}
		parts = append(parts, Part{Where: key.Where, Value: value})
	}
	result, argType := container(Sequence, parts, arg.Open, f.where), arg.Cty.Type()
	switch {
	case !argType.IsMapType():
		return result
	case name == "keys":
		return f.asCollection(result, cty.List(cty.String))
	default:
		return f.asCollection(result, cty.List(argType.ElementType()))
	}
}

func (f frame) asCollection(v *Value, kind cty.Type) *Value {
	f.charge(v.size)
	return v.asCollection(kind)
}
