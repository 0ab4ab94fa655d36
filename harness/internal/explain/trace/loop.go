package trace

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

// entries returns the keys and values in the order in which the engine iterates.
func (v *Value) entries() iter.Seq2[*Value, *Value] {
	return func(yield func(key, value *Value) bool) {
		parts := v.Parts
		if v.Shape == Keyed {
			parts = slices.Clone(parts)
			slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(a.Key, b.Key) })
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
	return f.distribute(f.eval(expr.CollExpr), func(f frame, collection *Value) *Value {
		if collection.Problem != nil {
			return collection.onlyProblem().or(Uncertain, f.loopOverUnknown(expr))
		}
		if collection.Shape == Single && !collection.IsUnknown() {
			return f.cannotTake("for", collection).or(Unused|Uncertain, f.loopOverUnknown(expr))
		}
		results := loopResults{expr: expr, open: !collection.Cty.IsKnown()}
		for key, value := range collection.entries() {
			mayBeAbsent := key.IsUnknown() || collection.Open && value.Marks.Has(Uncertain)
			results.add(f, key, value, mayBeAbsent)
		}
		result := results.value(f)
		switch {
		case len(results.parts) > 0:
			return result
		case results.open:
			return f.loopOverUnknown(expr).Marked(results.marks)
		default:
			if expr.CondExpr != nil { // hcl tries the filter once, even without an element
				doubts := f.attempt.doubts
				f.given(Unused).bindUnknown(expr).eval(expr.CondExpr)
				f.attempt.doubts = doubts
			}
			return result.or(Unused|Uncertain, f.unused().loopOverUnknown(expr))
		}
	})
}

func (f frame) loopOverUnknown(expr *hclsyntax.ForExpr) *Value {
	unfiltered := *expr
	unfiltered.CondExpr = nil
	results := loopResults{expr: &unfiltered, open: true}
	results.add(f, Unknown(f.where), Unknown(f.where), true)
	return results.value(f)
}

func (f frame) bindUnknown(expr *hclsyntax.ForExpr) frame {
	return f.bind(expr.KeyVar, Unknown(f.where)).bind(expr.ValVar, Unknown(f.where))
}

// picksElements reports whether the filter looks at the element. Any other keeps all or none.
func picksElements(expr *hclsyntax.ForExpr) bool {
	return slices.ContainsFunc(expr.CondExpr.Variables(), func(used hcl.Traversal) bool {
		return used.RootName() == expr.KeyVar || used.RootName() == expr.ValVar
	})
}

// loopResults collects what the body of a for expression gives.
type loopResults struct {
	expr  *hclsyntax.ForExpr
	parts []Part
	marks Marks
	open  bool
}

// add evaluates the body for one element.
func (r *loopResults) add(f frame, key, value *Value, mayBeAbsent bool) {
	f.charge(1)
	f = f.bind(r.expr.KeyVar, key).bind(r.expr.ValVar, value)
	if mayBeAbsent {
		f = f.aside()
	}
	if r.expr.CondExpr != nil {
		condition := f.asPrimitive(f.eval(r.expr.CondExpr), cty.Bool)
		f, r.marks = f.given(condition.Marks), r.marks|condition.Marks
		if condition.Cty.RawEquals(cty.False) {
			return
		}
		if condition.IsUnknown() {
			f, mayBeAbsent, r.open = f.aside(), true, true
		}
		if condition.IsUnknown() && picksElements(r.expr) {
			f = f.bindUnknown(r.expr) // this one may be a sibling of those that are meant
		}
	}
	result := f.eval(r.expr.ValExpr)
	if mayBeAbsent {
		result = result.Marked(Uncertain)
	}
	if r.expr.KeyExpr == nil {
		r.parts = append(r.parts, Part{Where: result.Where, Value: result})
		return
	}
	name := f.key(f.eval(r.expr.KeyExpr))
	r.marks, r.open = r.marks|name.Marks, r.open || name.IsUnknown()
	r.parts = append(r.parts, newPart(name, name.Where, result))
}

func (r *loopResults) value(f frame) *Value {
	if r.expr.KeyExpr == nil {
		return container(Sequence, r.parts, r.open, f.where).Marked(r.marks)
	}
	parts := r.parts
	if r.expr.Group {
		parts = groupByKey(parts, r.open)
	}
	kept, repeated := lastOfEachKey(parts)
	if len(repeated) > 0 && !r.open {
		return f.given(r.marks).fail(message.ExplainKeyMadeTwice.Err())
	}
	for _, part := range repeated { // either of the two may be the one that stays
		kept = append(kept, Part{Unnamed: true, Where: part.Where, Value: part.Value.Marked(Uncertain)})
	}
	return container(Keyed, kept, r.open, f.where).Marked(r.marks)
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
