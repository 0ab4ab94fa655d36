package tip

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/message"
)

var (
	valueWords = vocabulary{"true": "", "false": "", "null": "none nil undefined"}
	rootWords  = vocabulary{"var": "vars variable variables input inputs", "local": "", "module": ""}
	// No synonym here, and no slip of one of these names, is a function of an engine.
	functionWords = vocabulary{
		"length": "len size count", "contains": "includes include has", "alltrue": "all every", "anytrue": "any some",
		"startswith": "hasprefix beginswith", "endswith": "hassuffix", "regex": "match matches", "floor": "trunc",
		"lower": "tolower lowercase tolowercase", "upper": "toupper uppercase touppercase", "sort": "sorted",
		"tostring": "str string", "tonumber": "number float parsefloat", "tobool": "bool boolean",
		"tolist": "list", "toset": "set", "flatten": "flat", "distinct": "unique uniq", "jsonencode": "tojson",
		"keys": "", "values": "", "can": "", "try": "", "sum": "",
	}
)

// forLiteral explains an expression that stands where only a literal can.
func forLiteral(whole *term) string { return whole.first(anyLine, forLiteralPart) }

func forLiteralPart(t *term) string {
	if _, isKnownRoot := rootWords[t.root]; isKnownRoot || t.is(aCall) {
		return message.TipLiteralsOnly.String()
	}
	if !t.is(aReference) {
		return ""
	}
	if meant := valueWords.meant(t.root); meant != "" {
		return respell(t.root, meant)
	}
	return message.TipBareWord.With(shown(t.root))
}

// forCondition explains a validation's condition that cannot give true or false.
func forCondition(condition *term) string {
	switch {
	case condition.is(aString):
		return message.TipQuotedCondition.String()
	case condition.is(aLoop, "flatten"):
		return message.TipOneResult.String()
	}
	return ""
}

// forExpression explains the part of an expression that is on a line.
func forExpression(whole *term, line int) string {
	return cmp.Or(whole.first(line, forReference), whole.first(line, forOperation))
}

// enginesOwnNames may begin a reference, although no block or loop declares them.
var enginesOwnNames = []string{"count", "each", "path", "self", "terraform", "terraform_data", "tofu"}

// forReference explains a reference that no loop has declared.
func forReference(t *term) string {
	if loop, _ := t.declaredBy(); loop != nil || !t.is(aReference) {
		return ""
	}
	meant := cmp.Or(rootWords.meant(t.root), valueWords.meant(t.root))
	last, _ := t.path[len(t.path)-1].(hcl.TraverseAttr)
	switch {
	case meant == "" && functionWords.meant(t.root) == t.root:
		return message.TipCallForm.String()
	case meant == "" && !slices.Contains(enginesOwnNames, t.root):
		return message.TipUnknownName.With(shown(t.root))
	case meant != "" && meant != t.root:
		return respell(t.root, meant)
	case last.Name == "length" && len(t.path) > 2:
		return message.TipCallForm.String()
	}
	return ""
}

func forOperation(t *term) string {
	left, right := t.part(0), t.part(1)
	if call, isCall := t.Expression.(*hclsyntax.FunctionCallExpr); isCall {
		if meant := functionWords.meant(t.name); meant != "" && meant != t.name {
			return respell(t.name, meant)
		}
		isMisused := len(t.parts) != 2 || !left.is(aTuple) && right.is(aTuple)
		if t.is("contains") && isMisused && !call.ExpandFinal {
			return message.TipMembership.String()
		}
	}
	switch {
	case t.is("||") && right.is(aString):
		return message.TipMembership.String()
	case t.isOrdering() && left.isOrdering():
		return message.TipChainedComparison.String()
	case t.is("+") && (left.is(aString) || right.is(aString)):
		return message.TipJoinStrings.String()
	}
	return ""
}
