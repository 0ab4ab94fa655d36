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

// stray starts the finding for a name that is not declared, with the nearest one that is.
func (n names) stray(name string, why message.Text) Finding {
	finding := Finding{Weight: Loss, Loss: true, Detail: why.String()}
	name = console.Shorten(name, maxShown)
	nearest, least := "", math.MaxInt
	for _, candidate := range n.declared {
		if d := distance(name, candidate); d < least || d == least && n.absent[candidate] && !n.absent[nearest] {
			nearest, least = candidate, d
		}
	}
	switch longer := max(len([]rune(name)), len([]rune(nearest))); {
	case nearest == "":
	case least <= longer/3:
		finding.Suggestion, finding.Detail = nearest, message.ExplainDidYouMean.With(finding.Detail, nearest)
	default:
		finding.Detail = message.ExplainNearest.With(finding.Detail, nearest)
	}
	return finding
}

// distance ignores case, and counts two swapped letters as the one slip that they are.
func distance(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	d := levenshtein.Distance(a, b, nil)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}
