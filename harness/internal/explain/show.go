package explain

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/safehcl"
)

// Every value and key reaches a finding through this file, which hides the sensitive ones.

const (
	hidden   = "(sensitive)"
	maxShown = 200
)

func (w *walk) add(where hcl.Range, finding Finding) {
	if finding.Sensitive = w.sensitive; w.sensitive {
		finding.From, finding.To = "", ""
	}
	w.report.add(where, finding)
}

func (w *walk) show(v cty.Value) string {
	if w.sensitive {
		return hidden
	}
	return console.Shorten(safehcl.Format(v), maxShown)
}

func (w *walk) showGiven(g *given) string {
	if g.spelling == "" || w.sensitive {
		return w.show(g.value)
	}
	return console.Shorten(g.spelling, maxShown)
}

// member is the path to a key. One that is not the type's own word is part of the value.
func (w *walk) member(path, key string, fromType bool) string {
	if w.sensitive && !fromType {
		return path + "[" + hidden + "]"
	}
	return member(path, key)
}

func member(path, key string) string { return safehcl.MemberPath(path, console.Shorten(key, maxShown)) }

func typed(shown string, t cty.Type) string { return shown + " (" + safehcl.TypeName(t) + ")" }
