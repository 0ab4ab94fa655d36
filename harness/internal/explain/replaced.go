package explain

import (
	"strings"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
)

// defaultReplaced names the keys of a default that go when a value takes its place.
func (w *walk) defaultReplaced(at location, written, fallback *trace.Value, to constraint.Target) {
	if gone := keysThatGo("", written, fallback, to); len(gone) > 0 {
		w.add(at.attribute, written.Where, written.Marks,
			Finding{Kind: Overridden, Path: at.path, Weight: Loss, Loss: true, Detail: message.ExplainDefaultReplaced.With(listed(gone))})
	}
}

// keysThatGo leaves out a key whose value arrives all the same, through optional(T, d).
func keysThatGo(prefix string, written, fallback *trace.Value, to constraint.Target) (gone []string) {
	if written.Shape != trace.Keyed || fallback.Shape != trace.Keyed || written.Open {
		return nil
	}
	for i, part := range fallback.Parts {
		path := strings.TrimPrefix(keyPath(prefix, part.Key, written.Marks|fallback.Marks, to.Declared.IsObjectType()), ".")
		switch given := written.Member(part.Key); {
		case part.Implied || part.Value.Cty.IsNull():
		case given != nil:
			gone = append(gone, keysThatGo(path, given, fallback.Part(i), to.Part(part.Key))...)
		case !to.Declared.IsObjectType() || !to.Omitted(part.Key).RawEquals(part.Value.Cty):
			gone = append(gone, path)
		}
	}
	return gone
}
