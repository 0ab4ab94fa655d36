package trace

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

// Instance is one instance of a module call.
type Instance struct {
	// Certain is set if the engine is sure to make the instance.
	Certain bool
	// Referenced is set once an expression has used each or count.
	Referenced bool
	symbols    map[string]*Value
}

// use returns each.key, each.value or count.index, or nil if there is no such thing.
func (i *Instance) use(address string) *Value {
	if i == nil {
		return nil
	}
	i.Referenced = true
	return i.symbols[address]
}

// ForEach returns an instance for each known element of a call's for_each, and one with an
// unknown each if there is no such element or there may be more. refusal is why the engine stops.
func ForEach(collection *Value) (instances iter.Seq[*Instance], refusal error) {
	refusal = checkForEach(collection)
	each := func(key, value *Value, certain bool) *Instance {
		if !certain {
			key, value = key.Marked(Uncertain), value.Marked(Uncertain)
		}
		return &Instance{Certain: certain, symbols: map[string]*Value{"each.key": key, "each.value": value}}
	}
	return func(yield func(*Instance) bool) {
		for _, possible := range collection.Possibilities() {
			for key, value := range possible.entries() {
				if possible.Shape == Sequence {
					key = value
				}
				if !yield(each(key, value, !possible.Open && !possible.Marks.Has(Uncertain))) {
					return
				}
			}
		}
		if len(collection.Parts) == 0 || collection.Open {
			yield(each(Unknown(collection.Where), Unknown(collection.Where), false))
		}
	}, refusal
}

func checkForEach(collection *Value) error {
	isNoString := func(v *Value) bool { return v.Cty.IsNull() || v.Cty.Type() != cty.String }
	switch {
	case collection.Marks.Has(engineMarks):
		return message.ExplainSensitiveKeys.Err()
	case !collection.Cty.IsKnown(), collection.Shape == Keyed:
		return nil
	case collection.Cty.IsNull(), !collection.Cty.Type().IsSetType():
		return message.ExplainBadForEach.Err(collection.typeName())
	}
	elements := collection.elements()
	if at := slices.IndexFunc(elements, isNoString); at >= 0 {
		return message.ExplainBadForEach.Err("set(" + elements[at].typeName() + ")")
	}
	return nil
}

// Count is [ForEach] for a call's count. One that is zero or unknown gives one uncertain instance.
func Count(count *Value) (instances iter.Seq[*Instance], refusal error) {
	total, isNatural := natural(count)
	if !isNatural && !count.IsUnknown() {
		total, refusal = 0, message.ExplainBadCount.Err()
	}
	counted := func(index *Value, certain bool) *Instance {
		return &Instance{Certain: certain, symbols: map[string]*Value{"count.index": index}}
	}
	return func(yield func(*Instance) bool) {
		if total == 0 {
			yield(counted(Unknown(count.Where), false))
		}
		for i := range total {
			index := single(cty.NumberIntVal(i), count.Where).Marked(count.Marks &^ engineMarks)
			if !yield(counted(index, !count.Marks.Has(Uncertain))) {
				return
			}
		}
	}, refusal
}

// Enabled is [ForEach] for OpenTofu's lifecycle { enabled = ... }.
func Enabled(enabled *Value) (instances iter.Seq[*Instance], refusal error) {
	on, fits := TargetOf(cty.Bool).Convert(enabled.Cty)
	if !fits || on.IsNull() || enabled.Marks.Has(engineMarks) {
		refusal = message.ExplainBadEnabled.Err()
	}
	return slices.Values([]*Instance{{Certain: on.RawEquals(cty.True) && !enabled.Marks.Has(Uncertain)}}), refusal
}
