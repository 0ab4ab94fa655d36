package explain

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
)

// add records a finding about a value with these marks. An uncertain value is
// never blocked, and of an unused one only dropped attributes are reported.
// Findings of one kind, place and subject are reported once.
func (w *walk) add(subject string, where hcl.Range, marks trace.Marks, finding Finding) {
	finding.Call, finding.Sensitive = w.call, marks.Has(trace.Hidden)
	if finding.Sensitive {
		finding.From, finding.To = "", ""
	}
	if c := w.conversion; c != nil && c.Function != "convert" && finding.Weight != Loss {
		return
	} else if c != nil && c.Function != "" && finding.Kind != Defaulted {
		finding.Detail = message.ExplainInFunction.With(finding.Detail, c.Function, placeOf(c.Where))
	}
	e := newEntry(where, subject, finding)
	e.receiver, e.provisional = w.receiver, w.provisional
	unused := marks.Has(trace.Unused)
	switch {
	case unused && e.Kind != Dropped:
		return
	case unused:
		e.Detail, e.provisional = message.ExplainUnusedBranch.With(e.Detail), true
	case e.Kind == Blocked && marks.Has(trace.Uncertain):
		e.Kind, e.Weight, e.Detail = Unknown, Gap, message.ExplainMayBeBlocked.With(e.Detail)
	}
	w.report.add(e)
}

// note is [walk.add] for a finding that has only its sentence.
func (w *walk) note(at location, v *trace.Value, kind Kind, weight Weight, detail string) {
	w.add(at.attribute, v.Where, v.Marks, Finding{Kind: kind, Path: at.path, Weight: weight, Detail: detail})
}

// repeat records findings that were made when a variable was declared.
func (w *walk) repeat(entries []entry) {
	for _, e := range entries {
		if w.call != "" {
			e.Path, e.meant, e.Call = w.call+"."+e.Path, w.call+"."+e.meant, w.call
		}
		w.report.add(e)
	}
}

// locate returns the location of a variable, or of an argument of the call.
func (w *walk) locate(name string) location {
	if w.call == "" {
		return location{path: name, attribute: name}
	}
	return location{path: w.call + "." + name, attribute: name}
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
	finding := Finding{Kind: Defaulted, Path: at.path, Weight: weight, To: shown, Detail: shown}
	w.add(at.attribute+shown, where, marks, finding)
}

func (w *walk) nullReplaced(at location, null *trace.Value, shown string) {
	weight := Change
	if null.Implied || null.Marks.Has(trace.Uncertain) {
		weight = Routine
	}
	detail := message.ExplainNullReplaced.With(shown)
	finding := Finding{Kind: NullReplaced, Path: at.path, Weight: weight, To: shown, Detail: detail}
	w.add(at.attribute+shown, null.Where, null.Marks, finding)
}

// unknown reports a value that is unknown or open.
func (w *walk) unknown(at location, v *trace.Value) {
	finding := Finding{Kind: Unknown, Path: at.path, Weight: w.routineInCall(Gap)}
	failure := v.Failure()
	switch {
	case failure != nil && !failure.Marks.Has(trace.Uncertain):
		w.block(location{path: at.path}, failure.Where, v.Marks&trace.Hidden, failure.Error())
		return
	case v.Problem != nil:
		finding.Detail = v.Problem.Error()
		if failure == nil || !v.Marks.Has(trace.Uncertain) {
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
		namedByType := declared.IsObjectType() && declared.HasAttribute(loss.Key)
		w.keyLoss(keyPath(at.path, loss.Key, v.Marks, namedByType), loss, v.Marks)
	}
}

// keyLoss reports a key that was lost when its object was read. No type has a part in that.
func (w *walk) keyLoss(path string, loss trace.KeyLoss, marks trace.Marks) {
	finding := Finding{Kind: Converted, Path: path, Weight: Loss, Detail: message.ExplainYAMLKey.String()}
	if loss.RepeatedAt != nil {
		finding.Kind, finding.Detail = Overridden, message.ExplainKeyRepeated.With(placeOf(*loss.RepeatedAt))
	} else if loss.Spelling != "" {
		finding.From = showWritten(&trace.Value{Spelling: loss.Spelling}, marks)
		finding.To = show(cty.StringVal(loss.Key), marks)
		finding.Detail = finding.From + " -> " + finding.To + ": " + finding.Detail
	}
	(&walk{report: w.report, call: w.call, provisional: w.provisional}).add("key", loss.Where, marks, finding)
}

// leftOver reports what happened on the way to a value. Nothing tells
// whether a key that was lost there is sensitive, so it is not named.
func (w *walk) leftOver(path string, evaluator *trace.Evaluator) {
	onTheWay := &walk{report: w.report, call: w.call, receiver: w.receiver, provisional: true}
	left := evaluator.TakeLeftovers()
	for _, failure := range left.Failures {
		onTheWay.block(location{path: path}, failure.Where, failure.Marks, failure.Error())
	}
	for _, loss := range left.KeyLosses {
		onTheWay.keyLoss(path, trace.KeyLoss{Where: loss.Where, RepeatedAt: loss.RepeatedAt}, 0)
	}
	w.faults += onTheWay.faults
	for _, conversion := range left.Conversions {
		w.convert(path, conversion)
	}
}

// convert reports a conversion on the way to path: all of it for convert(), and otherwise only its losses.
func (w *walk) convert(path string, c trace.Conversion) {
	path = cmp.Or(c.Local, path)
	if c.IsInner && c.Function != "" {
		path += anyElement
	}
	if c.Function == "convert" {
		w.report.Values++
	}
	inner := &walk{report: w.report, call: w.call, receiver: w.receiver, conversion: &c}
	inner.check(location{path: path}, c.Value, c.To)
}
