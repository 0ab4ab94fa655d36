package tip

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/message"
)

// forSyntax explains native syntax that does not parse at a line. It goes from
// characters to brackets to statements, since a mistake in one confuses the next.
func forSyntax(src []byte, line int) string {
	tokens, _ := hclsyntax.LexConfig(src, "", hcl.InitialPos)
	if tip := cmp.Or(match(lineHabits, lineOf(src, line)), forCharacters(tokens, line), forBrackets(tokens, line)); tip != "" {
		return tip
	}
	return first(statementsOn(tokens, line), func(s statement) string {
		if written, isType := strings.CutPrefix(s.code, "type = "); isType {
			return cmp.Or(match(typeHabits, written), match(statementHabits, s.outline), match(valueHabits, s.code), match(lastHabits, s.outline))
		}
		return cmp.Or(match(statementHabits, s.outline), match(expressionHabits, s.code), match(valueHabits, s.code), match(lastHabits, s.outline))
	})
}

// forCharacters explains a character on the line that HCL has no use for, or a string that is not closed.
func forCharacters(tokens hclsyntax.Tokens, line int) string {
	tokens = slices.DeleteFunc(slices.Clone(tokens), func(token hclsyntax.Token) bool { return token.Range.Start.Line != line })
	quotes, hasWideQuote := 0, false
	for _, token := range tokens {
		written := string(token.Bytes)
		narrow := halfWidth(written)
		switch {
		case token.Type == hclsyntax.TokenApostrophe, token.Type == hclsyntax.TokenBacktick:
			return message.TipDoubleQuotes.String()
		case token.Type == hclsyntax.TokenOQuote, token.Type == hclsyntax.TokenCQuote:
			quotes++
		case token.Type == hclsyntax.TokenQuotedLit:
			hasWideQuote = strings.Count(narrow, `"`) > strings.Count(written, `"`)
		case token.Type != hclsyntax.TokenInvalid, narrow == written:
		case written == "「", written == "」":
			return message.TipCornerBrackets.String()
		case narrow == " ":
			return message.TipWideSpace.String()
		case narrow == `"`:
			return message.TipDoubleQuotes.String()
		default:
			return respell(written, narrow)
		}
	}
	switch {
	case quotes%2 == 0:
		return ""
	case hasWideQuote:
		return message.TipDoubleQuotes.String()
	}
	return message.TipUnclosedString.String()
}

func lineOf(src []byte, line int) string {
	if lines := bytes.Split(src, []byte("\n")); 1 <= line && line <= len(lines) {
		return string(lines[line-1])
	}
	return ""
}
