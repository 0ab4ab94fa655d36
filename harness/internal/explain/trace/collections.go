package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/message"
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
		j.alternatives = append(j.alternatives, arg.onlyProblem().speculative())
	}
}

func (j *joined) addAlternative(alternative *Value, parts []Part) {
	if alternative.Shape == j.shape {
		j.alternatives = append(j.alternatives, container(j.shape, parts, true, alternative.Where).Marked(alternative.Marks))
	}
}

func (j *joined) value(where hcl.Range) *Value {
	return container(j.shape, j.parts, j.open, where).Marked(j.marks).or(Uncertain, j.alternatives...)
}

// affordParts spends a step on each part of the arguments and of their alternatives.
func (f frame) affordParts(args ...*Value) error {
	steps := 0
	for _, arg := range args {
		steps += 1 + len(arg.Parts) + len(arg.KeyLosses)
		for _, alternative := range arg.Alternatives {
			steps += 1 + len(alternative.Parts)
		}
	}
	return f.afford(steps)
}

// merge goes from the last argument to the first, since the last value of a key counts.
func (f frame) merge(args []*Value, where hcl.Range) *Value {
	if err := f.affordParts(args...); err != nil {
		return Unchecked(where, err)
	}
	result, taken := joined{shape: Keyed}, map[string]bool{}
	notTaken := func(arg *Value) (parts []Part) {
		for _, part := range arg.Parts {
			if result.open { // a later argument may have the same key
				part.Value = part.Value.Marked(Uncertain)
			}
			if part.Unnamed || !taken[part.Key] {
				parts = append(parts, part)
			}
		}
		return parts
	}
	var losses []KeyLoss
	for _, arg := range slices.Backward(args) {
		switch {
		case arg.fails && arg.IsUnknown():
			return arg.or(Uncertain, f.merge(slices.DeleteFunc(slices.Clone(args), (*Value).IsUnknown), where).opened())
		case arg.Shape != Keyed && !arg.IsUnknown() && !arg.Cty.IsNull():
			return failure(where, message.ExplainFails.Err(), arg.Marks)
		}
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
	merged := result.value(where).with(func(c *Value) { c.KeyLosses, c.size = losses, c.size+len(losses) })
	return f.likeArguments(merged, args, cty.Type.IsMapType)
}

// opened gives a container as one that may have more parts.
func (v *Value) opened() *Value {
	if v.Shape == Single {
		return v
	}
	return container(v.Shape, slices.Clone(v.Parts), true, v.Where).Marked(v.Marks)
}

// likeArguments gives the result as a collection if all arguments are such collections.
func (f frame) likeArguments(result *Value, args []*Value, isKind func(cty.Type) bool) *Value {
	if len(args) == 0 || slices.ContainsFunc(args, func(arg *Value) bool { return !isKind(arg.Cty.Type()) }) {
		return result
	}
	kind := args[0].Cty.Type()
	if f.afford(result.size) != nil || slices.ContainsFunc(args, func(arg *Value) bool { return !arg.Cty.Type().Equals(kind) }) {
		return result.Marked(Uncertain) // the engine may convert the elements to one type
	}
	return result.asCollection(kind)
}

func (f frame) concat(args []*Value, where hcl.Range) *Value {
	if err := f.affordParts(args...); err != nil {
		return Unchecked(where, err)
	}
	result := joined{shape: Sequence}
	for _, arg := range args {
		if arg.Shape != Sequence && !arg.IsUnknown() || arg.Cty.Type().IsSetType() {
			return failure(where, message.ExplainFails.Err(), arg.Marks)
		}
		result.add(arg, arg.Parts)
		for _, alternative := range arg.Possibilities()[1:] {
			result.addAlternative(alternative, slices.Clone(alternative.Parts))
		}
	}
	return f.likeArguments(result.value(where), args, cty.Type.IsListType)
}

func (f frame) flatten(arg *Value, where hcl.Range) *Value {
	switch {
	case arg.IsUnknown():
		return arg.onlyProblem()
	case arg.Shape != Sequence:
		return failure(where, message.ExplainFails.Err(), 0)
	}
	if err := f.afford(arg.size); err != nil {
		return Unchecked(where, err)
	}
	result := joined{shape: Sequence}
	result.addFlat(arg)
	return result.value(where)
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

func (f frame) keysOrValues(arg *Value, wantsKeys bool, where hcl.Range) *Value {
	switch {
	case arg.IsUnknown():
		return arg.onlyProblem()
	case arg.Shape != Keyed:
		return failure(where, message.ExplainFails.Err(), 0)
	}
	if err := f.affordParts(arg); err != nil {
		return Unchecked(where, err)
	}
	var parts []Part
	for key, value := range arg.entries() {
		if wantsKeys {
			value = key
		}
		parts = append(parts, Part{Where: key.Where, Value: value})
	}
	result := container(Sequence, parts, arg.Open, where)
	if arg.Cty.Type().IsMapType() && f.afford(result.size) == nil {
		return result.asCollection(cty.List(constraint.Any))
	}
	return result
}
