package report

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf16"

	"tfkata/harness/internal/console"
)

// An Actions runner obeys "::" at the start of a line, as in "::error::", and "##[" anywhere.
var commandStart = regexp.MustCompile(`(?m)^([\s\p{Z}\p{M}]*)::`)

// Inert makes text safe for a terminal and for an Actions log. It spells out
// the characters that either would act on.
func Inert(text string) string {
	text = strings.ReplaceAll(console.Printable(text), "##[", `##\u005b`)
	return commandStart.ReplaceAllString(text, `${1}\u003a:`)
}

func inertLine(text string) string { return Inert(console.PrintableLine(text)) }

// Go's encoder leaves these, such as U+202E, as they are. Outside a string JSON has none of them.
var activeInJSON = regexp.MustCompile(`##\[|[\x7f-\x9f\p{Cf}]`)

// inertJSON is [Inert] by JSON's own escapes, so a decoder gets the text unchanged.
func inertJSON(encoded []byte) []byte {
	return activeInJSON.ReplaceAllFunc(encoded, func(active []byte) (escaped []byte) {
		for _, unit := range utf16.Encode([]rune(string(active))) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
		return escaped
	})
}

// "=1+1", or "a;=1": where the list separator is a semicolon, Excel starts a cell after one too.
var formulaStart = regexp.MustCompile(`(^|;)([\s\p{Z}"]*[-=+@－＝＋＠])`)

// inertCell keeps a spreadsheet from taking text for a formula.
func inertCell(text string) string { return formulaStart.ReplaceAllString(inertLine(text), `$1'$2`) }

var backticks = regexp.MustCompile("`+")

// fence gives a run of backticks that nothing in text can close. Code is the
// one place in GitHub's Markdown where even links and @mentions stay text.
func fence(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}
