package tip

import (
	"slices"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/typo"
)

// vocabulary maps each word that may stand in some place to what people write
// for it, in lower case and separated by spaces.
type vocabulary map[string]string

// meant gives the word that was most likely meant, or "". It sees through
// case, full-width letters, another language's word and a slip of the finger.
func (v vocabulary) meant(written string) string {
	written = strings.ToLower(halfWidth(written))
	var near []string
	for word, synonyms := range v {
		if written == word || slices.Contains(strings.Fields(synonyms), written) {
			return word
		}
		if isSlip(written, word) {
			near = append(near, word)
		}
	}
	if len(near) != 1 {
		return ""
	}
	return near[0]
}

// isSlip allows one slip after the first letter, or two in a long word. That is
// stricter than [typo.Slips], since a tip must be sure: a word of three letters,
// for one, is that close to too many others.
func isSlip(written, word string) bool {
	const short, long = 3, 8
	slips, near := typo.Slips(written, word)
	return near && len(word) > short && strings.HasPrefix(written, word[:1]) &&
		(slips <= 1 || slips == 2 && len(word) >= long)
}

// respell is the tip for a word that stands in the place of another.
func respell(written, meant string) string {
	if halfWidth(written) == meant {
		return message.TipHalfWidth.With(shown(written), meant)
	}
	return message.TipSpelling.With(shown(written), meant)
}

// halfWidth replaces every character that stands for an ASCII one.
func halfWidth(s string) string {
	var narrow strings.Builder
	for _, r := range s {
		if ascii := safehcl.HalfWidth(r); ascii != "" {
			narrow.WriteString(ascii)
		} else {
			narrow.WriteRune(r)
		}
	}
	return narrow.String()
}

// shown makes a piece of the learner's source fit to stand in a tip.
func shown(source string) string {
	const limit = 40
	return console.Shorten(console.PrintableLine(source), limit)
}

// first gives the first tip that an item earns.
func first[Item any](items []Item, tipFor func(Item) string) string {
	for _, item := range items {
		if tip := tipFor(item); tip != "" {
			return tip
		}
	}
	return ""
}

// ForName gives a tip where a name is missing, and one of those present looks meant for it.
func ForName(missing string, present []string) string {
	return first(present, func(name string) string {
		if (vocabulary{missing: ""}).meant(name) == "" {
			return ""
		}
		return message.TipNameSpelling.With(shown(name), missing)
	})
}
