package explain

import (
	"cmp"
	"iter"
	"slices"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
)

var repeaters = map[string]func(*trace.Value) (iter.Seq[*trace.Instance], error){
	"for_each": trace.ForEach, "count": trace.Count, "enabled": trace.Enabled,
}

// repetitions checks the type of a call's for_each, count or enabled, and returns the instances that it makes.
func (r *run) repetitions(w *walk, call *config.Block, caller *instance) iter.Seq[*trace.Instance] {
	meta := cmp.Or(call.Arguments["for_each"], call.Arguments["count"])
	for _, lifecycle := range call.All("lifecycle") {
		meta = cmp.Or(meta, lifecycle.Arguments["enabled"])
	}
	if meta == nil {
		return slices.Values([]*trace.Instance{{Certain: true}})
	}
	// Without an instance of the caller, the engine never learns each or count.
	value, at := r.evaluate(caller.scope, meta, nil).Marked(caller.doubt), w.locate(meta.Name)
	instances, misfit := repeaters[meta.Name](value)
	switch {
	case misfit != nil:
		w.block(at, meta.NameRange, value.Marks, misfit.Error())
	case !value.Cty.IsKnown():
		w.unknown(at, value)
	case meta.Name == "for_each" && value.Marks.Has(trace.Hidden):
		w.note(at, value, Unknown, Gap, message.ExplainSensitiveKeys.String())
	}
	w.keyLosses(at, value, trace.Any)
	w.leftOver(at.path, r.evaluator)
	return instances
}
