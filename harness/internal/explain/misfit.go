package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// misfit reports a value of the wrong shape, or a primitive that does not convert.
func (w *walk) misfit(at location, v *trace.Value, want cty.Type) {
	got := v.Shape.String()
	if v.IsUnknown() {
		got = safehcl.TypeName(v.Cty.Type())
	} else if v.Shape == trace.Single {
		got = withType(showWritten(v, v.Marks), v.Cty.Type())
	}
	w.block(at, v.Where, v.Marks, message.ExplainMisfit.With(safehcl.TypeName(want), got))
}

// blockWhole reports a value that cty refuses although each of its parts fits.
func (w *walk) blockWhole(at location, v *trace.Value, want cty.Type) {
	var why string
	differing := differingElements([]element{{path: at.path, value: v}}, want)
	switch {
	case differing != "":
		why = message.ExplainNoCommonType.String() + ": " + differing
	case want.HasDynamicTypes() && len(v.Parts) > 0:
		why = message.ExplainNoCommonType.String()
	default: // a null or an empty collection that has kept the type of another variable
		why = message.ExplainTypeMisfit.With(v.Cty.Type().FriendlyName(), want.FriendlyNameForConstraint())
	}
	w.block(at, v.Where, v.AllMarks()&^trace.Unused|v.Marks, why)
}

type element struct {
	path  string
	value *trace.Value
}

// differingElements looks among values that must arrive as one type for the
// place where they disagree, and names them by what they are. It returns "" if it finds none.
func differingElements(peers []element, want cty.Type) string {
	peers = slices.DeleteFunc(peers, func(e element) bool { return e.value.Cty.IsNull() || e.value.IsUnknown() })
	if len(peers) == 0 || !want.HasDynamicTypes() {
		return ""
	}
	if want == trace.Any && !canUnify(peers) {
		return describeByType(peers)
	}
	// Objects with the same keys, and tuples of one length, are unified part by part.
	partByPart := !want.IsCollectionType() && (want != trace.Any || haveSameKeys(peers))
	groups := map[string][]element{}
	for _, peer := range peers {
		for i, part := range peer.value.Parts {
			name := ""
			if partByPart {
				name = part.Key
			}
			path := partPath(peer.path, peer.value, i, want.IsObjectType())
			groups[name] = append(groups[name], element{path: path, value: peer.value.Part(i)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		if want.IsObjectType() && !want.HasAttribute(name) {
			continue
		}
		if found := differingElements(groups[name], trace.TargetOf(want).Part(name).Declared); found != "" {
			return found
		}
	}
	return ""
}

// canUnify looks at the outermost layer only. Numbers and bools meet only as strings.
func canUnify(peers []element) bool {
	has := func(t cty.Type) bool {
		return slices.ContainsFunc(peers, func(e element) bool { return e.value.Cty.Type().Equals(t) })
	}
	shapesDiffer := slices.ContainsFunc(peers, func(e element) bool { return e.value.Shape != peers[0].value.Shape })
	return !shapesDiffer && (has(cty.String) || !has(cty.Number) || !has(cty.Bool))
}

func haveSameKeys(peers []element) bool {
	first := peers[0].value
	isNew := func(part trace.Part) bool { return first.Shape == trace.Keyed && first.Member(part.Key) == nil }
	return !slices.ContainsFunc(peers, func(e element) bool {
		return len(e.value.Parts) != len(first.Parts) || slices.ContainsFunc(e.value.Parts, isNew)
	})
}

// describeByType returns "a, b (string); c (object)".
func describeByType(peers []element) string {
	var typeNames []string
	paths := map[string][]string{}
	for _, peer := range peers {
		name := safehcl.TypeName(peer.value.Cty.Type())
		if paths[name] == nil {
			typeNames = append(typeNames, name)
		}
		paths[name] = append(paths[name], peer.path)
	}
	groups := make([]string, len(typeNames))
	for i, name := range typeNames {
		groups[i] = listed(paths[name]) + " (" + name + ")"
	}
	return strings.Join(groups, "; ")
}
