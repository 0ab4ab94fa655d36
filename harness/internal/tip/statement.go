package tip

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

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
		case word == "{" && inBrackets == 0 && !isArgument:
			end(token)
		case closing[word] != "":
			inBrackets++
		}
	}
	return found
}

// endsLine is true of a line break, and of a comment that includes one.
func endsLine(token hclsyntax.Token) bool { return bytes.HasSuffix(token.Bytes, []byte("\n")) }
