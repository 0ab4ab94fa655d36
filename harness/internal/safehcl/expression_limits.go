package safehcl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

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
