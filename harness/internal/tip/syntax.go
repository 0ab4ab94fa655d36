package tip

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/message"
)

// forSyntax explains native syntax that does not parse at a line. It goes from
// characters to brackets to statements, since a mistake in one confuses the next.
func forSyntax(src []byte, line int) string {
	tokens, _ := hclsyntax.LexConfig(src, "", hcl.InitialPos)
	inStatements := first(statementsOn(tokens, line), func(s statement) string {
		specific := cmp.Or(match(statementHabits, s.outline), match(expressionHabits, s.code))
		if written, isType := strings.CutPrefix(s.code, "type = "); isType {
			specific = cmp.Or(match(typeHabits, written), match(statementHabits, s.outline))
		}
		return cmp.Or(specific, match(valueHabits, s.code), match(lastHabits, s.outline))
	})
	asTyped := match(lineHabits, lineOf(src, line))
	return cmp.Or(asTyped, forCharacters(tokens, line), forBrackets(tokens, line), inStatements)
}

// forCharacters explains a character on the line that HCL has no use for, or a string that is not closed.
func forCharacters(tokens hclsyntax.Tokens, line int) string {
	quotes, hasWideQuote := 0, false
	for _, token := range tokens {
		written := string(token.Bytes)
		narrow := halfWidth(written)
		switch {
		case token.Range.Start.Line != line:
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

// statement is an argument or a block's header, in a form for patterns to
// match: its tokens are joined by single spaces, comments are left out, and
// every string is "".
type statement struct {
	// code is all of it, with a line break inside brackets written as ¶.
	code string
	// outline leaves out what is inside brackets.
	outline string
}

// statementsOn gives the statements that reach a line, cut off at its end.
// The tokens need not parse.
func statementsOn(tokens hclsyntax.Tokens, line int) []statement {
	var found []statement
	var code, outline []string
	var inBrackets, inStrings int
	var isArgument bool
	end := func(at hclsyntax.Token) {
		if at.Range.Start.Line >= line && len(code) > 0 {
			found = append(found, statement{strings.Join(code, " "), strings.Join(outline, " ")})
		}
		code, outline, isArgument = nil, nil, false
	}
	for _, token := range tokens {
		word := string(token.Bytes)
		switch token.Type {
		case hclsyntax.TokenOQuote, hclsyntax.TokenOHeredoc:
			inStrings++
		case hclsyntax.TokenCQuote, hclsyntax.TokenCHeredoc:
			inStrings, word = inStrings-1, `""`
		}
		switch {
		case token.Range.Start.Line > line, token.Type == hclsyntax.TokenEOF:
			end(token)
			return found
		case inStrings > 0, token.Type == hclsyntax.TokenComment && !endsLine(token):
			continue
		case inBrackets == 0 && (endsLine(token) || word == "}"):
			end(token)
			continue
		case endsLine(token):
			word = "¶"
		case inBrackets > 0 && opening[word] != "":
			inBrackets--
		}
		code = append(code, word)
		if inBrackets == 0 {
			outline = append(outline, word)
		}
		isArgument = isArgument || word == "=" || word == ":"
		switch {
		case word == "{" && inBrackets == 0 && !isArgument: // it opens a block, not a value
			end(token)
		case closing[word] != "":
			inBrackets++
		}
	}
	return found
}

// endsLine is true of a line break, and of a comment that includes one.
func endsLine(token hclsyntax.Token) bool { return bytes.HasSuffix(token.Bytes, []byte("\n")) }
