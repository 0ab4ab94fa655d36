package explain

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// walk goes through a value and a type together.
type walk struct {
	report *draft
	// call is the address of the module block whose arguments are walked, if any.
	call string
	// receiver is that block, or else the variable.
	receiver hcl.Range
	faults   int
	// accepted is set inside a wholly known value that cty converts. cty has the last word, so no part is blocked.
	accepted bool
	// provisional is passed on to each [entry].
	provisional bool
	// conversion is set if an expression applies the type, and no variable does.
	conversion *trace.Conversion
}

// location is a place in a variable's value.
type location struct {
	path string
	// attribute is the last name in the path that the declaration gives.
	attribute                      string
	isAlternative, hasAlternatives bool
}

func (l location) attributeNamed(name string) location {
	return location{path: memberPath(l.path, name), attribute: name}
}

// check lets cty convert a value, and explains the outcome.
func (w *walk) check(at location, v *trace.Value, to trace.Target) (arrives cty.Value, fits bool) {
	faults, outerAccepted := w.faults, w.accepted
	to.Settled = trace.Any
	arrives, fits = to.Convert(v.Cty)
	to.Settled, w.accepted = arrives.Type(), fits && v.IsWhollyKnown()
	w.visit(at, v, to)
	if !fits && w.faults == faults {
		w.blockWhole(at, v, to.Declared)
	}
	w.accepted = outerAccepted
	return arrives, fits
}

func (w *walk) visit(at location, v *trace.Value, to trace.Target) {
	if len(v.Alternatives) > 0 {
		at.hasAlternatives = true
		w.visit(at, v.Possibilities()[0], to)
		w.alternatives(at, v, to)
		return
	}
	if to.Declared == trace.Any && !v.IsWhollyKnown() {
		to.Settled = trace.Any
	}
	w.keyLosses(at, v, to.Declared)
	want := to.Wanted()
	switch {
	case v.IsUnknown() && v.Cty.Type().IsPrimitiveType() && trace.ShapeOf(to.Declared) != trace.Single:
		w.misfit(at, v, want) // a template is a string, whatever is in it
	case v.IsUnknown():
		w.unknown(at, v)
	case v.Cty.IsNull():
		if _, fits := trace.TargetOf(to.Declared).Convert(v.Cty); !fits && !w.accepted {
			w.blockWhole(at, v, to.Declared)
		} else if to.Declared != trace.Any && !v.Implied {
			w.note(at, v, NullKept, w.routineInCall(Change), message.ExplainNullKept.String())
		}
	case want != trace.Any && v.Shape != trace.ShapeOf(want):
		w.misfit(at, v, want)
	case v.Shape == trace.Single:
		w.primitive(at, v, to)
	case want.IsObjectType():
		w.object(at, v, to)
	case want.IsTupleType() && !v.Open && len(v.Parts) != want.Length():
		why := message.ExplainWrongLength.With(strconv.Itoa(want.Length()), strconv.Itoa(len(v.Parts)))
		w.block(at, v.Where, v.Marks, why)
	default:
		w.elements(at, v, to)
	}
}

func (w *walk) alternatives(at location, v *trace.Value, to trace.Target) {
	faults := w.faults // an alternative does not explain why the value itself is blocked
	for _, alternative := range v.Possibilities()[1:] {
		w.check(location{path: at.path, attribute: at.attribute, isAlternative: true}, alternative, to)
	}
	w.faults = faults
}

func (w *walk) object(at location, v *trace.Value, to trace.Target) {
	want := to.Wanted()
	declared := slices.Sorted(maps.Keys(want.AttributeTypes()))
	absent := omissions(declared, v.Parts, func(part trace.Part) string { return part.Key })
	omit := func(name string, weight Weight) {
		wasAbsent := absent.take(name)
		switch {
		case !wasAbsent || v.Open: // a key that is not known may be this one
		case to.MayOmit(name):
			w.defaulted(at.attributeNamed(name), v.Where, v.Marks, show(to.Omitted(name), v.Marks), weight)
		default:
			w.block(at.attributeNamed(name), v.Where, v.Marks, message.ExplainAttributeMissing.String())
		}
	}
	for i, part := range v.Parts {
		value := v.Part(i)
		inner := location{path: partPath(at.path, v, i, to.Declared.IsObjectType()), attribute: part.Key}
		isDeclared := want.HasAttribute(part.Key)
		switch {
		case part.Unnamed:
		case !isDeclared && part.Implied: // nobody wrote it: one declared type has more attributes than another
		case !isDeclared:
			finding := absent.stray(Dropped, part.Key, message.ExplainNotInType)
			// A near miss is the type's own word, misspelt. Any other name may be a secret.
			finding.Path = partPath(at.path, v, i, finding.Suggestion != "")
			finding.meant = memberPath(at.path, finding.Suggestion)
			w.add(part.Key, part.Where, v.Marks|value.Marks&trace.Unused, finding)
			omit(finding.Suggestion, Loss)
		default:
			w.visitAttribute(inner, value, to, part.Key)
		}
	}
	for _, name := range declared {
		omit(name, Routine)
	}
	if v.Open {
		w.unknown(at, v)
	}
}

// visitAttribute visits the value of a declared attribute, whose default may replace a null.
func (w *walk) visitAttribute(at location, v *trace.Value, object trace.Target, name string) {
	fallback := object.DefaultOf(name)
	if fallback.IsNull() {
		w.visit(at, v, object.Part(name))
		return
	}
	v = v.WithoutNullAlternatives()
	if !v.Cty.IsNull() {
		w.visit(at, v, object.Part(name))
		if v.Shape == trace.Keyed && w.faults == 0 {
			w.defaultReplaced(at, v, trace.FromCty(fallback, v.Where, false), object.Part(name))
		}
		return
	}
	w.nullReplaced(at, v, show(object.Omitted(name), v.Marks))
	w.alternatives(at, v, object.Part(name))
}

func (w *walk) elements(at location, v *trace.Value, to trace.Target) {
	want, fits, faults := to.Wanted(), true, w.faults
	if to.Settled == trace.Any && want.IsCollectionType() && want.HasDynamicTypes() {
		// The whole did not convert, but this part may, and only cty knows to what.
		var result cty.Value
		result, fits = to.Convert(v.Cty)
		to.Settled = result.Type()
	}
	for i, part := range v.Parts {
		value := v.Part(i)
		if part.Unnamed {
			value = value.Marked(trace.Uncertain)
		}
		w.visit(location{path: partPath(at.path, v, i, false), attribute: at.attribute}, value, to.Part(part.Key))
	}
	switch {
	case v.Open:
		w.unknown(at, v)
	case w.faults > faults:
	case !fits:
		w.blockWhole(at, v, want)
	case want.IsSetType():
		w.set(at, v, to.Part(""))
	}
}

func (w *walk) set(at location, v *trace.Value, element trace.Target) {
	first, marks := map[string]int{}, v.Marks|v.AllMarks()&trace.Hidden
	var distinct []cty.Value
	complete := true
	for i, part := range v.Parts {
		result, _ := element.Convert(part.Value.Cty)
		if !result.IsWhollyKnown() {
			complete = false
			continue
		}
		printed := safehcl.Format(result)
		if earlier, repeated := first[printed]; repeated {
			detail := message.ExplainMerged.With(safehcl.ElementPath(at.path, earlier), show(result, marks))
			finding := Finding{Kind: Merged, Path: safehcl.ElementPath(at.path, i), Weight: Loss, Detail: detail}
			w.add("", part.Value.Where, marks, finding)
		} else {
			first[printed], distinct = i, append(distinct, result)
		}
	}
	if !complete || len(distinct) < 2 || !cty.CanSetVal(distinct) {
		return
	}
	if sorted := cty.SetVal(distinct); safehcl.Format(sorted) != safehcl.Format(cty.TupleVal(distinct)) {
		shown := show(sorted, marks)
		detail := message.ExplainReordered.With(shown)
		w.add(shown, v.Where, marks, Finding{Kind: Reordered, Path: at.path, Weight: Change, To: shown, Detail: detail})
	}
}
