package trace

import (
	"iter"

	"github.com/zclconf/go-cty/cty"
)

// Instance is one instance of a module call.
type Instance struct {
	// Certain is set if the engine is sure to make the instance.
	Certain bool
	// Referenced is set once an expression has used each or count.
	Referenced bool
	symbols    map[string]*Value
}

// ForEach gives an instance for each known element of a call's for_each, and
// one with an unknown each if there is no such element or there may be more.
func ForEach(collection *Value) iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		for _, possible := range collection.Possibilities() {
			for key, value := range possible.entries() {
				certain := !possible.Open && !possible.Marks.Has(Uncertain)
				if possible.Shape == Sequence {
					key = value
				}
				if !certain {
					key, value = key.Marked(Uncertain), value.Marked(Uncertain)
				}
				if !yield(&Instance{Certain: certain, symbols: map[string]*Value{"each.key": key, "each.value": value}}) {
					return
				}
			}
		}
		if len(collection.Parts) == 0 || collection.Open {
			unknown := Unknown(collection.Where)
			yield(&Instance{symbols: map[string]*Value{"each.key": unknown, "each.value": unknown}})
		}
	}
}

// Count gives the instances for a call's count, or one uncertain instance if that is zero or unknown.
func Count(count *Value) iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		var total int64
		if count.Cty.Type() == cty.Number && count.Cty.IsKnown() && !count.Cty.IsNull() {
			total, _ = count.Cty.AsBigFloat().Int64()
		}
		if total <= 0 {
			yield(&Instance{})
		}
		for i := range total {
			index := single(cty.NumberIntVal(i), count.Where).Marked(count.Marks)
			if !yield(&Instance{Certain: !count.Marks.Has(Uncertain), symbols: map[string]*Value{"count.index": index}}) {
				return
			}
		}
	}
}
