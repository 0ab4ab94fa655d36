package explain

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Every value and key reaches a finding through this file, which hides the sensitive ones.

const (
	hidden       = "(sensitive)"
	maxShown     = 200
	maxPathShown = 1000
	// maxListed limits the names in one sentence.
	maxListed = 5
	// anyElement stands in a path for a key or position that is not known.
	anyElement = "[*]"
)

func show(v cty.Value, marks trace.Marks) string {
	if marks.Has(trace.Hidden) {
		return hidden
	}
	return console.Shorten(safehcl.Format(v), maxShown)
}

// showWritten shows a primitive as it is spelled in its file.
func showWritten(v *trace.Value, marks trace.Marks) string {
	if v.Spelling == "" || marks.Has(trace.Hidden) {
		return show(v.Cty, marks)
	}
	return console.Shorten(v.Spelling, maxShown)
}

// keyPath is the path to a key of an object with these marks. A key that the
// type does not name is a part of the value, and is hidden with it.
func keyPath(path, key string, marks trace.Marks, namedByType bool) string {
	if marks.Has(trace.Hidden) && !namedByType {
		return path + "[" + hidden + "]"
	}
	return memberPath(path, key)
}

// partPath is the path to Parts[i] of v.
func partPath(path string, v *trace.Value, i int, namedByType bool) string {
	part := v.Parts[i]
	switch {
	case part.Unnamed:
		return path + anyElement
	case v.Shape == trace.Keyed:
		return keyPath(path, part.Key, v.Marks, namedByType)
	default:
		return safehcl.ElementPath(path, i)
	}
}

func memberPath(path, key string) string {
	return safehcl.MemberPath(path, console.Shorten(key, maxShown))
}

func withType(shown string, t cty.Type) string { return shown + " (" + safehcl.TypeName(t) + ")" }

func placeOf(where hcl.Range) string { return safehcl.ProblemAt(where, "").Place() }

func listed(names []string) string { return listedUpTo(maxListed, names) }

func listedUpTo(most int, names []string) string {
	if len(names) > most {
		return message.ExplainAndMore.With(strings.Join(names[:most], ", "), strconv.Itoa(len(names)-most))
	}
	return strings.Join(names, ", ")
}
