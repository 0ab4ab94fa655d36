package console

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Printable makes someone else's text safe for a terminal: it spells out control
// and formatting characters, and keeps line breaks.
func Printable(s string) string {
	var plain strings.Builder
	for _, r := range strings.ToValidUTF8(strings.ReplaceAll(s, "\r\n", "\n"), "\uFFFD") {
		if r == '\n' || r == '\t' || unicode.IsGraphic(r) {
			plain.WriteRune(r)
		} else {
			fmt.Fprintf(&plain, `\u%04x`, r)
		}
	}
	return plain.String()
}

// PrintableLine is [Printable] for text that must stay on one line, such as a name.
func PrintableLine(s string) string { return lineEscapes.Replace(Printable(s)) }

var lineEscapes = strings.NewReplacer("\n", `\n`, "\t", `\t`)

// Shorten cuts s to at most limit characters, and marks the cut.
func Shorten(s string, limit int) string {
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit-3]) + "..."
	}
	return s
}

// Characters of ambiguous width count as narrow in every locale, so that output is the same everywhere.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of terminal columns that s fills.
func Width(s string) int { return widths.StringWidth(s) }

// Pad fills s with spaces up to the given number of terminal columns.
func Pad(s string, columns int) string { return widths.FillRight(s, columns) }
