package explain

import (
	"cmp"
	"math"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/typo"
)

// primitive compares what arrives with what is written, which an expression or YAML may already have changed.
func (w *walk) primitive(at location, v *trace.Value, to trace.Target) {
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
	from, arrives := showWritten(written, v.Marks), show(result, v.Marks)
	subject := withType(from, written.Cty.Type()) + " -> " + withType(arrives, result.Type())
	finding := Finding{Kind: Converted, Path: at.path, Weight: Change, From: from, To: arrives, Detail: subject}
	switch {
	case surprises:
		finding.Weight, finding.Detail = Loss, message.ExplainYAMLValue.With(from, withType(arrives, result.Type()))
		subject = from
	case losesDigits(written, result):
		finding.Weight, finding.Detail = Loss, message.ExplainSpellingLost.With(subject)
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

// defaultReplaced names the keys of a default that go when a value takes its place.
func (w *walk) defaultReplaced(at location, written, fallback *trace.Value, to trace.Target) {
	if gone := keysThatGo("", written, fallback, to); len(gone) > 0 {
		w.note(at, written, Overridden, Loss, message.ExplainDefaultReplaced.With(listed(gone)))
	}
}

// keysThatGo leaves out a key whose value arrives all the same, through optional(T, d).
func keysThatGo(prefix string, written, fallback *trace.Value, to trace.Target) (gone []string) {
	if written.Shape != trace.Keyed || fallback.Shape != trace.Keyed || written.Open {
		return nil
	}
	for i, part := range fallback.Parts {
		path := keyPath(prefix, part.Key, written.Marks|fallback.Marks, to.Declared.IsObjectType())
		path = strings.TrimPrefix(path, ".")
		given := written.Member(part.Key)
		switch {
		case part.Implied || part.Value.Cty.IsNull():
		case given != nil:
			gone = append(gone, keysThatGo(path, given, fallback.Part(i), to.Part(part.Key))...)
		case !to.Declared.IsObjectType() || !to.Omitted(part.Key).RawEquals(part.Value.Cty):
			gone = append(gone, path)
		}
	}
	return gone
}

// names are the declared attributes or variables, and those of them that a value leaves out.
type names struct {
	declared []string
	absent   map[string]bool
}

func omissions[T any](declared []string, written []T, nameOf func(T) string) names {
	n := names{declared: declared, absent: make(map[string]bool, len(declared))}
	for _, name := range declared {
		n.absent[name] = true
	}
	for _, item := range written {
		delete(n.absent, nameOf(item))
	}
	return n
}

// take reports whether a name is left out, and does so only once.
func (n names) take(name string) bool {
	defer delete(n.absent, name)
	return n.absent[name]
}

// stray starts the finding for a name that is not declared. It suggests a declared one that is near.
func (n names) stray(kind Kind, name string, why message.Text) Finding {
	finding := Finding{Kind: kind, Weight: Loss, Detail: why.String()}
	if kind == Blocked {
		finding.Weight = Fault
	}
	if finding.Suggestion = n.nearest(name); finding.Suggestion != "" {
		finding.Detail = message.ExplainDidYouMean.With(finding.Detail, finding.Suggestion)
	}
	return finding
}

// nearest returns the declared name that was probably meant, or "".
func (n names) nearest(name string) (meant string) {
	name, fewest := console.Shorten(name, maxShown), math.MaxInt
	for _, candidate := range n.declared {
		slips, near := typo.Slips(name, candidate)
		// A name that is given as well is seldom the one that was meant.
		isLikely := near && (n.absent[candidate] || slips <= 1)
		winsTie := slips == fewest && n.absent[candidate] && !n.absent[meant]
		if isLikely && (slips < fewest || winsTie) {
			meant, fewest = candidate, slips
		}
	}
	return meant
}
