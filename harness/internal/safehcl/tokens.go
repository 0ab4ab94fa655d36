package safehcl

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

// level is one open bracket.
type level struct {
	// operatorsOutside is the count at the bracket, to which each new element inside returns.
	operatorsOutside int
	// newlineSeparates is true in a body or an object, where a line break ends an element as a comma does.
	newlineSeparates bool
}

// checkLimits bounds the two things that make the parser recurse: open brackets, and
// the operators on the way from the whole expression down to a token.
func checkLimits(tokens hclsyntax.Tokens, isBody bool) *Problem {
	levels := []level{{newlineSeparates: isBody}}
	operators := 0
	for i, token := range tokens {
		innermost := levels[len(levels)-1]
		switch token.Type {
		case hclsyntax.TokenTemplateControl:
			operators++ // %{if} and %{for} nest without a bracket that stays open
			fallthrough
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp:
			separates := token.Type == hclsyntax.TokenOBrace && string(next(tokens, i).Bytes) != "for"
			levels = append(levels, level{operators, separates})
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			levels = levels[:max(1, len(levels)-1)]
		case hclsyntax.TokenComma:
			operators = innermost.operatorsOutside
		case hclsyntax.TokenNewline, hclsyntax.TokenComment:
			if innermost.newlineSeparates && bytes.HasSuffix(token.Bytes, newline) {
				operators = innermost.operatorsOutside
			}
		default:
			if slices.Contains(operatorTokens, token.Type) {
				operators++
			}
		}
		if len(levels)-1 > MaxNesting {
			return ProblemAt(token.Range, message.NestedTooDeep.With(strconv.Itoa(MaxNesting)))
		}
		if operators > maxOperators {
			return ProblemAt(token.Range, message.TooManyOperators.With(strconv.Itoa(maxOperators)))
		}
	}
	return nil
}

var operatorTokens = []hclsyntax.TokenType{
	hclsyntax.TokenPlus, hclsyntax.TokenMinus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
	hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
	hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq,
	hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenBang, hclsyntax.TokenQuestion,
}

func calls(tokens hclsyntax.Tokens) []Call {
	var found []Call
	for i, token := range tokens {
		isAttribute := i > 0 && tokens[i-1].Type == hclsyntax.TokenDot
		if token.Type == hclsyntax.TokenIdent && !isAttribute && next(tokens, i).Type == hclsyntax.TokenOParen {
			found = append(found, Call{Name: string(token.Bytes), Line: token.Range.Start.Line})
		}
	}
	return found
}

// next is the first token after position i that is neither a comment nor a line break.
func next(tokens hclsyntax.Tokens, i int) hclsyntax.Token {
	for _, token := range tokens[i+1:] {
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			return token
		}
	}
	return hclsyntax.Token{Type: hclsyntax.TokenEOF}
}

// CheckExpressionLimits tells an expression that is past a limit from one that
// is only malformed, for which it gives nil. Its error is a [*Problem].
func CheckExpressionLimits(name string, src []byte, maxBytes int) error {
	if len(src) > maxBytes {
		return TooLarge(name, maxBytes)
	}
	tokens, _ := hclsyntax.LexExpression(src, name, hcl.InitialPos)
	if problem := checkLimits(tokens, false); problem != nil {
		return problem
	}
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenNumberLit {
			continue
		}
		if number, err := cty.ParseNumberVal(string(token.Bytes)); err == nil && !InRange(number) {
			return outOfRange(token.Range)
		}
	}
	return nil
}
