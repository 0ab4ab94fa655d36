package explain

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

type variable struct {
	name              string
	where             hcl.Range
	target            trace.Target
	hasType, nullable bool
	// marks are added to every value that the variable takes.
	marks        trace.Marks
	fallback     received
	shownDefault string
	heldDefault  *trace.Value
	// defaultFindings say what the type does to the variable's own default,
	// and typeFindings what it takes from the d of each optional(T, d).
	defaultFindings, typeFindings []entry
}

// received is a value that a variable has been given.
type received struct {
	written *trace.Value
	arrives cty.Value
}

func (v *variable) hasDefault() bool { return v.fallback.written != nil }

// walkFor starts a walk for a variable of the root module.
func (r *run) walkFor(v *variable) *walk { return &walk{report: r.report, receiver: v.where} }

// declaration reports what holds for a variable whatever it is given.
func (w *walk) declaration(v *variable) {
	w.repeat(v.typeFindings)
	if slices.Contains(reservedNames, v.name) {
		w.block(w.locate(v.name), v.where, 0, message.ExplainReservedName.String())
	}
}

// receiveConstant reports what becomes of a value in a var file, a flag or a default.
func (r *run) receiveConstant(w *walk, v *variable, expr hcl.Expression, source []byte) (received, error) {
	written, err := r.evaluator.Constant(expr, source)
	if err != nil {
		return received{}, withoutQuotes(err)
	}
	return r.receiveWithinLimits(w, v, written)
}

// receiveWithinLimits is [run.receive] for a value that is refused if it is past a limit.
func (r *run) receiveWithinLimits(w *walk, v *variable, written *trace.Value) (received, error) {
	if _, err := written.Cost(v.target); err != nil {
		return received{}, safehcl.ProblemAt(written.Where, err.Error())
	}
	return r.receive(w, v, written), nil
}

// receive reports what becomes of a value, and of each of its alternatives.
func (r *run) receive(w *walk, v *variable, written *trace.Value) received {
	result := received{written: written.Marked(v.marks)}
	at := w.locate(v.name)
	w.report.Values++
	for i, possible := range result.written.Possibilities() {
		at.isAlternative, at.hasAlternatives = i > 0, len(written.Alternatives) > 0
		arrives := v.receiveOne(w, at, possible)
		if i == 0 {
			result.arrives = arrives
		}
	}
	w.leftOver(at.path, r.evaluator)
	return result
}

func (v *variable) receiveOne(w *walk, at location, written *trace.Value) (arrives cty.Value) {
	isFittingNull := false // a null that has kept another variable's type may not fit
	if written.Cty.IsNull() {
		arrives, isFittingNull = v.target.Convert(written.Cty)
	}
	switch {
	case isFittingNull && !v.nullable && v.hasDefault():
		w.nullReplaced(at, written, v.shownDefault)
		w.repeat(v.defaultFindings)
		return v.fallback.arrives
	case isFittingNull && !v.nullable:
		w.block(at, written.Where, written.Marks, message.ExplainNullRefused.String())
		return arrives
	case isFittingNull && v.hasDefault() && !v.fallback.arrives.IsNull():
		w.note(at, written, NullKept, Change, message.ExplainNullBeatsDefault.With(v.shownDefault))
		return arrives
	}
	arrives, fits := w.check(at, written, v.target)
	if fits && v.hasDefault() && written.Shape == trace.Keyed {
		w.defaultReplaced(at, written, v.defaultValue(), v.target)
	}
	return arrives
}

// holds returns the value as the module's expressions see it.
func (v *variable) holds(written *trace.Value) *trace.Value {
	if !v.nullable && written.Cty.IsNull() {
		if !v.hasDefault() {
			return trace.Unknown(written.Where)
		}
		return v.defaultValue().Marked(written.Marks)
	}
	if !v.nullable {
		written = written.WithoutNullAlternatives()
	}
	return written.Received(v.target)
}

// defaultValue is the default as the module's expressions see it.
func (v *variable) defaultValue() *trace.Value {
	if v.heldDefault == nil {
		if written := v.fallback.written; written.Cty.IsNull() {
			v.heldDefault = trace.FromCty(v.fallback.arrives, written.Where, true).Marked(v.marks)
		} else {
			v.heldDefault = written.Received(v.target)
		}
	}
	return v.heldDefault
}

// takeDefault reports that nothing at where gives the variable a value.
func (v *variable) takeDefault(w *walk, where hcl.Range, weight Weight) {
	w.report.Values++
	w.defaulted(w.locate(v.name), where, v.marks, v.shownDefault, weight)
	w.repeat(v.defaultFindings)
}
