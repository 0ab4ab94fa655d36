package explain

import (
	"math"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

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

// maxTypos is the most slips that a misspelt name may have, however long it is.
const maxTypos = 3

// stray starts the finding for a name that is not declared. It suggests a declared one that is near.
func (n names) stray(name string, why message.Text) Finding {
	finding := Finding{Weight: Loss, Loss: true, Detail: why.String()}
	name, least := console.Shorten(name, maxShown), math.MaxInt
	for _, candidate := range n.declared {
		d, near := typos(name, candidate)
		// A name that is given as well is seldom the one that was meant.
		if near && (n.absent[candidate] || d <= 1) && (d < least || d == least && n.absent[candidate] && !n.absent[finding.Suggestion]) {
			finding.Suggestion, least = candidate, d
		}
	}
	if finding.Suggestion != "" {
		finding.Detail = message.ExplainDidYouMean.With(finding.Detail, finding.Suggestion)
	}
	return finding
}

// typos counts the slips from one name to another, and tells whether they are
// few for its length. Case is ignored, and two swapped letters are one slip.
func typos(written, declared string) (count int, near bool) {
	a, b := []rune(strings.ToLower(written)), []rune(strings.ToLower(declared))
	if max(len(a), len(b))-min(len(a), len(b)) > maxTypos {
		return 0, false
	}
	count = levenshtein.Distance(string(a), string(b), nil)
	slices.Sort(a)
	slices.Sort(b)
	if count == 2 && slices.Equal(a, b) {
		return 1, true
	}
	return count, count <= min(maxTypos, max(len(a), len(b))/3)
}
