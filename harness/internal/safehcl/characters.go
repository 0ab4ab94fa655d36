package safehcl

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/text/width"

	"tfkata/harness/internal/message"
)

// checkCharacters names the character that the engine would only call invalid.
// Comments and strings are tokens of their own, so they may hold anything.
func checkCharacters(tokens hclsyntax.Tokens) *Problem {
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenQuotedNewline:
			return curlyClosingQuote(tokens, token)
		case hclsyntax.TokenInvalid, hclsyntax.TokenBadUTF8:
			if first := token.Bytes[0]; first < ' ' || first > '~' {
				return ProblemAt(token.Range, describeCharacter(token.Bytes))
			}
		}
	}
	return nil
}

// curlyClosingQuote finds the cause of a string that runs past its line, as in "name”.
func curlyClosingQuote(tokens hclsyntax.Tokens, lineBreak hclsyntax.Token) *Problem {
	for _, token := range tokens {
		if token.Type == hclsyntax.TokenQuotedLit && token.Range.Start.Line == lineBreak.Range.Start.Line {
			if at := bytes.IndexAny(token.Bytes, curlyQuotes+wideQuotes); at >= 0 {
				return ProblemAt(token.Range, describeCharacter(token.Bytes[at:]))
			}
		}
	}
	return nil
}

const (
	curlyQuotes = "“”‘’„"
	wideQuotes  = "＂＇「」『』｢｣〝〞〟"
)

// lookalikes are what an input method types for a key, where that is not just the key's wide form.
var lookalikes = map[string]string{
	curlyQuotes + wideQuotes: `"`,
	"、､":                     ",",
	"。｡":                     ".",
	"【〔":                     "[",
	"】〕":                     "]",
	"〈《":                     "<",
	"〉》":                     ">",
	"ー−‐–—―":                 "-",
	"・":                      "/",
	"≦≤":                     "<=",
	"≧≥":                     ">=",
	"≠":                      "!=",
}

// HalfWidth returns the ASCII that a full-width or typographic character stands for, or "".
func HalfWidth(r rune) string {
	for typed, meant := range lookalikes {
		if strings.ContainsRune(typed, r) {
			return meant
		}
	}
	if narrow := width.LookupRune(r).Narrow(); narrow != 0 && narrow < utf8.RuneSelf {
		return string(narrow)
	}
	return ""
}

// describeCharacter says what the first character of src is, and what to do.
func describeCharacter(src []byte) string {
	r, _ := utf8.DecodeRune(src)
	code := fmt.Sprintf("%U", r)
	shown := fmt.Sprintf("%c (%s)", r, code)
	switch {
	case r == utf8.RuneError:
		return message.NotUTF8.String()
	case r == '\r':
		return message.CROnly.String()
	case r == '\u3000':
		return message.FullWidthSpace.String()
	case r == '\u00A0', r == '\u202F', r == '\u2007':
		return message.NoBreakSpace.With(code)
	case strings.ContainsRune(curlyQuotes, r):
		return message.CurlyQuote.With(shown)
	case r == '「':
		return message.CornerBracket.With(shown, "[")
	case r == '」':
		return message.CornerBracket.With(shown, "]")
	case HalfWidth(r) != "":
		return message.FullWidthCharacter.With(shown, HalfWidth(r))
	default:
		return message.StrayCharacter.With(shown)
	}
}
