package explain

import (
	"cmp"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// primitive compares what arrives with what is written, which an expression or YAML may already have changed.
func (w *walk) primitive(at location, v *trace.Value, to constraint.Target) {
	result, fits := to.Convert(v.Cty)
	if !fits {
		w.misfit(at, v, to.Declared)
		return
	}
	written := cmp.Or(v.Original, v)
	// YAML's yes for a bool, or 1.50 for a number, is what its author meant.
	surprises := written.Respelled && to.Declared != cty.Bool && to.Declared != cty.Number
	if result.Type() == written.Cty.Type() && !surprises {
		return
	}
	finding := Finding{Kind: Converted, Path: at.path, Weight: Change, From: showWritten(written, v.Marks), To: show(result, v.Marks)}
	finding.Detail = withType(finding.From, written.Cty.Type()) + " -> " + withType(finding.To, result.Type())
	subject := finding.Detail
	switch {
	case surprises:
		finding.Weight, finding.Loss, subject = Loss, true, finding.From
		finding.Detail = message.ExplainYAMLValue.With(finding.From, withType(finding.To, result.Type()))
	case losesDigits(written, result):
		finding.Weight, finding.Loss, finding.Detail = Loss, true, message.ExplainSpellingLost.With(finding.Detail)
	case v.Implied:
		finding.Weight = Routine
	}
	w.add(subject, v.Where, v.Marks, finding)
}

func losesDigits(written *trace.Value, result cty.Value) bool {
	switch {
	case written.Cty.Type() == cty.Number && result.Type() == cty.String:
		return written.Spelling != "" && written.Spelling != result.AsString()
	case written.Cty.Type() == cty.String && result.Type() == cty.Number:
		return written.Cty.AsString() != safehcl.Format(result)
	default:
		return false
	}
}
