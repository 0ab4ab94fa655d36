package explain

import (
	"math"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/typo"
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

// stray starts the finding for a name that is not declared. It suggests a declared one that is near.
func (n names) stray(kind Kind, name string, why message.Text) Finding {
	finding := Finding{Kind: kind, Weight: Loss, Detail: why.String()}
	if kind == Blocked {
		finding.Weight = Fault
	}
	name, fewest := console.Shorten(name, maxShown), math.MaxInt
	for _, candidate := range n.declared {
		slips, near := typo.Slips(name, candidate)
		// A name that is given as well is seldom the one that was meant.
		isLikely := near && (n.absent[candidate] || slips <= 1)
		winsTie := slips == fewest && n.absent[candidate] && !n.absent[finding.Suggestion]
		if isLikely && (slips < fewest || winsTie) {
			finding.Suggestion, fewest = candidate, slips
		}
	}
	if finding.Suggestion != "" {
		finding.Detail = message.ExplainDidYouMean.With(finding.Detail, finding.Suggestion)
	}
	return finding
}
