package trace

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

// entries gives the keys and values in the order in which the engine iterates.
func (v *Value) entries() iter.Seq2[*Value, *Value] {
	return func(yield func(key, value *Value) bool) {
		parts := v.Parts
		if v.Shape == Keyed {
			parts = slices.SortedStableFunc(slices.Values(parts), func(a, b Part) int { return cmp.Compare(a.Key, b.Key) })
		}
		for i, part := range parts {
			var key *Value
			switch {
			case part.Unnamed:
				key = Unknown(part.Where)
			case v.Shape == Keyed:
				key = FromCty(cty.StringVal(part.Key), part.Where, part.Implied)
			case v.Cty.Type().IsSetType():
				key = part.Value
			default:
				key = single(cty.NumberIntVal(int64(i)), part.Where)
			}
			if !yield(key.Marked(v.Marks), part.Value.Marked(v.Marks)) {
				return
			}
		}
	}
}

// loop evaluates a for expression. Where no known element reaches the body,
// the body is evaluated once for an unknown element.
func (f frame) loop(expr *hclsyntax.ForExpr) *Value {
	where := expr.Range()
	return f.eval(expr.CollExpr).distribute(func(collection *Value) *Value {
		if collection.Shape == Single && (collection.fails || collection.Problem != nil) {
			return collection.onlyProblem().or(Uncertain, f.loopOverUnknown(expr))
		}
		if collection.Shape == Single && !collection.IsUnknown() {
			return failure(where, message.ExplainFails.Err(), 0).or(Unused|Uncertain, f.loopOverUnknown(expr))
		}
		results := loopResults{expr: expr, open: !collection.Cty.IsKnown()}
		for key, value := range collection.entries() {
			if stopped := results.add(f, key, value); stopped != nil {
				return stopped
			}
		}
		switch result := results.value(); {
		case len(results.parts) > 0:
			return result
		case results.open:
			return f.loopOverUnknown(expr).Marked(results.marks)
		default:
			return result.or(Unused|Uncertain, f.loopOverUnknown(expr))
		}
	})
}

func (f frame) loopOverUnknown(expr *hclsyntax.ForExpr) *Value {
	unfiltered := *expr
	unfiltered.CondExpr = nil
	results := loopResults{expr: &unfiltered, open: true, speculative: true}
	if stopped := results.add(f.aside(), Unknown(expr.Range()), Unknown(expr.Range())); stopped != nil && !stopped.fails {
		return stopped
	}
	return results.value()
}

// loopResults collects what the body of a for expression gives.
type loopResults struct {
	expr              *hclsyntax.ForExpr
	parts             []Part
	marks             Marks
	open, speculative bool
}

// add evaluates the body for one element. It gives nil, or the result of a loop that cannot go on.
func (r *loopResults) add(f frame, key, value *Value) *Value {
	if err := f.afford(1); err != nil {
		return Unchecked(r.expr.Range(), err)
	}
	f = f.bind(r.expr.KeyVar, key).bind(r.expr.ValVar, value)
	speculative := r.speculative || key.IsUnknown()
	if r.expr.CondExpr != nil {
		condition := f.asPrimitive(f.eval(r.expr.CondExpr), cty.Bool, message.ExplainFails)
		switch r.marks |= condition.Marks; {
		case condition.fails && !speculative:
			return condition
		case condition.IsUnknown():
			speculative, r.open = true, true
		case condition.Cty.False():
			return nil
		}
	}
	result := f.eval(r.expr.ValExpr)
	if speculative {
		result = result.speculative()
	}
	if r.expr.KeyExpr == nil {
		r.parts = append(r.parts, Part{Where: result.Where, Value: result})
		return nil
	}
	name := f.key(f.eval(r.expr.KeyExpr))
	if name.fails && !speculative {
		return name
	}
	r.marks, r.open = r.marks|name.Marks, r.open || name.IsUnknown()
	r.parts = append(r.parts, newPart(name, name.Where, result))
	return nil
}

func (r *loopResults) value() *Value {
	where := r.expr.Range()
	if r.expr.KeyExpr == nil {
		return container(Sequence, r.parts, r.open, where).Marked(r.marks)
	}
	parts := r.parts
	if r.expr.Group {
		parts = groupByKey(parts, r.open)
	}
	kept, repeated := lastOfEachKey(parts)
	if len(repeated) > 0 && !r.open {
		return failure(where, message.ExplainFails.Err(), r.marks)
	}
	for _, part := range repeated { // either of the two may be the one that stays
		kept = append(kept, Part{Unnamed: true, Where: part.Where, Value: part.Value.Marked(Uncertain)})
	}
	return container(Keyed, kept, r.open, where).Marked(r.marks)
}

// groupByKey collects the values of each key in a tuple, as "..." asks.
func groupByKey(parts []Part, open bool) []Part {
	var groups [][]Part
	positions := map[string]int{}
	for _, part := range parts {
		if at, seen := positions[part.Key]; seen && !part.Unnamed {
			groups[at] = append(groups[at], part)
			continue
		}
		if !part.Unnamed {
			positions[part.Key] = len(groups)
		}
		groups = append(groups, []Part{part})
	}
	grouped := make([]Part, len(groups))
	for i, group := range groups {
		grouped[i] = group[0]
		grouped[i].Value = container(Sequence, group, open, group[0].Where)
	}
	return grouped
}
