package explain

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
)

// add records a finding about a value with these marks. An uncertain value is
// never blocked, and of an unused one only dropped attributes are reported.
// Findings of one kind, place and subject are reported once.
func (w *walk) add(subject string, where hcl.Range, marks trace.Marks, finding Finding) {
	if finding.Sensitive = marks.Has(trace.Sensitive); finding.Sensitive {
		finding.From, finding.To = "", ""
	}
	finding.Call = w.call
	e := newEntry(where, subject, finding)
	e.receiver, e.provisional = w.receiver, w.provisional
	switch unused := marks.Has(trace.Unused); {
	case unused && e.Kind != Dropped:
		return
	case unused:
		e.Detail, e.provisional = message.ExplainUnusedBranch.With(e.Detail), true
	case e.Kind == Blocked && marks.Has(trace.Uncertain):
		e.Kind, e.Weight, e.Detail = Unknown, Gap, message.ExplainMayBeBlocked.With(e.Detail)
	}
	w.report.add(e)
}

// repeat records findings that were made when a variable was declared.
func (w *walk) repeat(entries []entry) {
	for _, e := range entries {
		if w.call != "" {
			e.Path, e.Call = w.call+"."+e.Path, w.call
		}
		w.report.add(e)
	}
}

func (w *walk) pathOf(variable string) string {
	if w.call == "" {
		return variable
	}
	return memberPath(w.call, variable)
}

// routineInCall is the weight of what is usual among the arguments of a module block, and only there.
func (w *walk) routineInCall(elsewhere Weight) Weight {
	if w.call != "" {
		return Routine
	}
	return elsewhere
}

func (w *walk) block(at location, where hcl.Range, marks trace.Marks, why string) {
	if w.accepted {
		return
	}
	w.faults++
	w.add(at.attribute+why, where, marks, Finding{Kind: Blocked, Path: at.path, Weight: Fault, Detail: why})
}

func (w *walk) defaulted(at location, where hcl.Range, marks trace.Marks, shown string, weight Weight) {
	w.add(at.attribute+shown, where, marks, Finding{Kind: Defaulted, Path: at.path, Weight: weight, To: shown, Detail: shown})
}

func (w *walk) nullReplaced(at location, null *trace.Value, shown string) {
	weight := Change
	if null.Implied || null.Marks.Has(trace.Uncertain) {
		weight = Routine
	}
	w.add(at.attribute+shown, null.Where, null.Marks,
		Finding{Kind: NullReplaced, Path: at.path, Weight: weight, To: shown, Detail: message.ExplainNullReplaced.With(shown)})
}

// unknown reports a value that is unknown or open.
func (w *walk) unknown(at location, v *trace.Value) {
	finding := Finding{Kind: Unknown, Path: at.path, Weight: w.routineInCall(Gap)}
	switch {
	case v.Problem != nil:
		if finding.Detail = v.Problem.Error(); !v.Fails() || !v.Marks.Has(trace.Uncertain) {
			finding.Weight = Gap
		}
	case at.isAlternative: // the value that it stands for has been reported
		return
	case v.Open:
		finding.Detail = message.ExplainPartlyKnown.String()
	case at.hasAlternatives:
		finding.Detail = message.ExplainOneOfSeveral.String()
	default:
		finding.Detail = message.ExplainNotKnown.String()
	}
	w.add("", v.Where, v.Marks, finding)
}

func (w *walk) keyLosses(at location, v *trace.Value, declared cty.Type) {
	for _, loss := range v.KeyLosses {
		w.keyLoss(keyPath(at.path, loss.Key, v.Marks, declared.IsObjectType() && declared.HasAttribute(loss.Key)), loss, v.Marks)
	}
}

// keyLoss reports a key that was lost when its object was read. No type has a part in that.
func (w *walk) keyLoss(path string, loss trace.KeyLoss, marks trace.Marks) {
	finding := Finding{Kind: Converted, Path: path, Weight: Loss, Loss: true, Detail: message.ExplainYAMLKey.String()}
	if loss.RepeatedAt != nil {
		finding.Kind, finding.Detail = Overridden, message.ExplainKeyRepeated.With(placeOf(*loss.RepeatedAt))
	} else if loss.Spelling != "" {
		finding.From = showWritten(&trace.Value{Spelling: loss.Spelling}, marks)
		finding.To = show(cty.StringVal(loss.Key), marks)
		finding.Detail = finding.From + " -> " + finding.To + ": " + finding.Detail
	}
	(&walk{report: w.report, call: w.call, provisional: w.provisional}).add("key", loss.Where, marks, finding)
}

// remainingKeyLosses reports those in objects that were read on the way to a
// value without being a part of it. Nothing tells whether these keys are
// sensitive, so they are not named.
func (w *walk) remainingKeyLosses(path string, evaluator *trace.Evaluator) {
	for _, loss := range evaluator.TakeKeyLosses() {
		(&walk{report: w.report, call: w.call, provisional: true}).keyLoss(path, trace.KeyLoss{Where: loss.Where, RepeatedAt: loss.RepeatedAt}, 0)
	}
}
