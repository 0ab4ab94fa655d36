package explain

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// walk goes through one variable's value and type together.
type walk struct {
	report    *Report
	in        scope
	sensitive bool
	faults    int
}

func (w *walk) visit(path string, g *given, to target) {
	want := to.declared
	if want == anyType {
		want = to.settled
	}
	switch {
	case g.value.IsNull():
		if to.declared != anyType {
			w.add(g.where, Finding{Kind: NullKept, Path: path, Weight: Change, Detail: message.ExplainNullKept.String()})
		}
	case want == anyType:
	case g.shape == single && !g.value.IsKnown(), g.open && to.declared == anyType:
		if to.declared != anyType {
			w.unknown(path, g.where, message.ExplainNotLiteral)
		}
	case g.shape == single && want.IsPrimitiveType():
		w.primitive(path, g, to)
	case g.shape == keyed && want.IsObjectType():
		w.object(path, g, to, want)
	case g.shape == sequence && want.IsTupleType() && len(g.parts) != want.Length():
		w.block(path, g.where, message.ExplainWrongLength.With(strconv.Itoa(want.Length()), strconv.Itoa(len(g.parts))))
	case g.shape == keyed && want.IsMapType(), g.shape == sequence && (want.IsListType() || want.IsSetType() || want.IsTupleType()):
		w.elements(path, g, to, want)
	default:
		w.misfit(path, g, want)
	}
}

func (w *walk) primitive(path string, g *given, to target) {
	result, fits := to.convert(g.value)
	if !fits {
		w.misfit(path, g, to.declared)
	}
	if !fits || result.Type() == g.value.Type() {
		return
	}
	finding := Finding{Kind: Converted, Path: path, Weight: Change, From: w.showGiven(g), To: w.show(result)}
	finding.Detail = typed(finding.From, g.value.Type()) + " -> " + typed(finding.To, result.Type())
	if g.value.Type() == cty.Number && g.spelling != result.AsString() || result.Type() == cty.Number && g.value.AsString() != safehcl.Format(result) {
		finding.Weight, finding.Loss, finding.Detail = Loss, true, message.ExplainSpellingLost.With(finding.Detail)
	}
	w.add(g.where, finding)
}

func (w *walk) object(path string, g *given, to target, want cty.Type) {
	declared := slices.Sorted(maps.Keys(want.AttributeTypes()))
	absent := omissions(declared, g.parts, func(part *given) string { return part.key })
	omit := func(name string, weight Weight) {
		switch wasAbsent := absent.take(name); {
		case !wasAbsent || g.open: // a computed key may be this one
		case want.AttributeOptional(name):
			fallback, _ := to.part(name).convert(to.defaultOf(name))
			w.defaulted(member(path, name), g.where, fallback, weight)
		default:
			w.block(member(path, name), g.where, message.ExplainAttributeMissing.String())
		}
	}
	for _, part := range g.parts {
		at := w.member(path, part.key, to.declared.IsObjectType())
		switch fallback := to.defaultOf(part.key); {
		case !want.HasAttribute(part.key):
			finding := absent.stray(part.key, message.ExplainNotInType)
			// A near miss is the type's own word, misspelt. Any other name may be a secret.
			finding.Kind, finding.Path = Dropped, w.member(path, part.key, finding.Suggestion != "")
			w.add(part.where, finding)
			omit(finding.Suggestion, Loss)
		case part.value.IsNull() && !fallback.IsNull():
			fallback, _ = to.part(part.key).convert(fallback)
			w.nullReplaced(at, part.where, fallback)
		default:
			w.visit(at, part, to.part(part.key))
		}
	}
	for _, name := range declared {
		omit(name, Routine)
	}
	if g.open {
		w.unknown(path, g.where, message.ExplainComputedKey)
	}
}

func (w *walk) elements(path string, g *given, to target, want cty.Type) {
	fits, faults := true, w.faults
	if to.settled == anyType && want.IsCollectionType() && want.HasDynamicTypes() {
		// The whole did not convert, but this part may, and only cty knows to what.
		var result cty.Value
		result, fits = to.convert(g.value)
		to.settled = result.Type()
	}
	for i, part := range g.parts {
		if g.shape == keyed {
			w.visit(w.member(path, part.key, false), part, to.part(part.key))
		} else {
			w.visit(safehcl.ElementPath(path, i), part, to.part(strconv.Itoa(i)))
		}
	}
	switch {
	case g.open:
		w.unknown(path, g.where, message.ExplainComputedKey)
	case w.faults > faults:
	case !fits:
		w.block(path, g.where, message.ExplainNoCommonType.String())
	case want.IsSetType():
		w.set(path, g, to.part(""))
	}
}

func (w *walk) set(path string, g *given, element target) {
	first := map[string]int{}
	var distinct []cty.Value
	complete := true
	for i, part := range g.parts {
		result, _ := element.convert(part.value)
		if !result.IsWhollyKnown() {
			complete = false
			continue
		}
		text := safehcl.Format(result)
		if earlier, repeated := first[text]; repeated {
			w.add(part.where, Finding{Kind: Merged, Path: safehcl.ElementPath(path, i), Weight: Loss, Loss: true,
				Detail: message.ExplainMerged.With(safehcl.ElementPath(path, earlier), w.show(result))})
		} else {
			first[text], distinct = i, append(distinct, result)
		}
	}
	if !complete || len(distinct) < 2 || !cty.CanSetVal(distinct) {
		return
	}
	if sorted := cty.SetVal(distinct); safehcl.Format(sorted) != safehcl.Format(cty.TupleVal(distinct)) {
		shown := w.show(sorted)
		w.add(g.where, Finding{Kind: Reordered, Path: path, Weight: Change, To: shown, Detail: message.ExplainReordered.With(shown)})
	}
}

func (w *walk) misfit(path string, g *given, want cty.Type) {
	got := map[shape]string{sequence: "[...]", keyed: "{...}"}[g.shape]
	if g.shape == single {
		got = typed(w.showGiven(g), g.value.Type())
	}
	w.block(path, g.where, message.ExplainMisfit.With(safehcl.TypeName(want), got))
}

func (w *walk) block(path string, where hcl.Range, why string) {
	w.faults++
	w.add(where, Finding{Kind: Blocked, Path: path, Weight: Fault, Detail: why})
}

func (w *walk) defaulted(path string, where hcl.Range, fallback cty.Value, weight Weight) {
	shown := w.show(fallback)
	w.add(where, Finding{Kind: Defaulted, Path: path, Weight: weight, To: shown, Detail: shown})
}

func (w *walk) nullReplaced(path string, where hcl.Range, fallback cty.Value) {
	shown := w.show(fallback)
	w.add(where, Finding{Kind: NullReplaced, Path: path, Weight: Change, To: shown, Detail: message.ExplainNullReplaced.With(shown)})
}

func (w *walk) unknown(path string, where hcl.Range, why message.Text) {
	weight := Gap
	if w.in == references {
		weight = Routine // most arguments of a module block are references
	}
	w.add(where, Finding{Kind: Unknown, Path: path, Weight: weight, Detail: why.String()})
}
