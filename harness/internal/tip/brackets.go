package tip

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/message"
)

var (
	closing = map[string]string{"(": ")", "[": "]", "{": "}"}
	opening = map[string]string{")": "(", "]": "[", "}": "{"}
)

// bracket is a bracket outside strings and comments.
type bracket struct {
	sign string
	line int
	// indent is the column at which its line begins, and leads is true if it stands there.
	indent int
	leads  bool
}

// forBrackets explains brackets that do not pair up, if the first of them stands on or before line.
func forBrackets(tokens hclsyntax.Tokens, line int) string {
	brackets, unclosed := bracketsIn(tokens)
	say := func(tip message.Text, opener, closer string, at bracket) string {
		if at.line > line {
			return ""
		}
		return tip.With(opener, closer, strconv.Itoa(at.line))
	}
	var open []bracket
	// A lost } makes the next one close its block, which shows in the indentation.
	var outdented *bracket
	lost := func(b bracket) string {
		if b.line > line {
			return ""
		}
		if outdented != nil && unclosed[outdented.sign] > 0 && outdented.line >= b.line {
			b = *outdented
		}
		return message.TipUnclosedBracket.With(b.sign, closing[b.sign], strconv.Itoa(b.line))
	}
	for _, b := range brackets {
		if closing[b.sign] != "" {
			open = append(open, b)
			continue
		}
		if len(open) == 0 {
			return say(message.TipExtraBracket, opening[b.sign], b.sign, b)
		}
		innermost := open[len(open)-1]
		isLost, isExtra := unclosed[innermost.sign] > 0, unclosed[opening[b.sign]] < 0
		switch {
		case closing[innermost.sign] == b.sign:
			if outdented == nil && b.leads && b.indent < innermost.indent {
				outdented = &innermost
			}
			open = open[:len(open)-1]
		case isLost == isExtra:
			return say(message.TipWrongBracket, innermost.sign, b.sign, innermost)
		case isLost:
			return lost(innermost)
		default:
			return say(message.TipExtraBracket, opening[b.sign], b.sign, b)
		}
	}
	if len(open) > 0 {
		return lost(open[len(open)-1])
	}
	return ""
}

// bracketsIn also counts, for each opening sign, how many more there are of it than of its closing sign.
func bracketsIn(tokens hclsyntax.Tokens) (brackets []bracket, unclosed map[string]int) {
	unclosed = map[string]int{}
	var line, indent int
	for _, token := range tokens {
		start, sign := token.Range.Start, string(token.Bytes)
		if start.Line != line {
			line, indent = start.Line, start.Column
		}
		switch token.Type {
		case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace:
			unclosed[sign]++
		case hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace:
			unclosed[opening[sign]]--
		default:
			continue
		}
		brackets = append(brackets, bracket{sign, line, indent, start.Column == indent})
	}
	return brackets, unclosed
}
