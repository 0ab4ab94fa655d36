package tip

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/width"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

var refusalWords = vocabulary{
	"blocked": "block blocks reject rejects rejected refuse refused deny denied error err fail fails failed failure invalid ng " +
		"拒否 拒否する 拒否される ブロック ブロックする ブロックされる " + halfWidth("エラー"),
}

// ForAnswer gives a tip on a prediction or a drill's answer that is in the
// wrong form, and "" for one that is well formed, right or wrong. The source is
// the answer alone, without "name =". Where the variable's type is not known,
// pass cty.DynamicPseudoType.
func ForAnswer(source string, variableType cty.Type) string {
	source = strings.Trim(source, " \t\r\n")
	if source == "blocked" || source == "todo" || len(source) > kata.MaxFileBytes {
		return ""
	}
	if tip := forRefusal(source); tip != "" {
		return tip
	}
	expr, err := safehcl.ParseExpression("", []byte(source), kata.MaxFileBytes)
	if err != nil {
		return forBrokenValue(source)
	}
	value, err := safehcl.Literal(expr)
	if err != nil {
		return firstIn(expr, forAnswerPart)
	}
	return cmp.Or(forShape(value, variableType), forWideStrings(value))
}

// forRefusal recognises other ways to say blocked. In quotes only that word
// counts, since any other may be meant as a string.
func forRefusal(source string) string {
	narrow := strings.TrimSpace(halfWidth(source))
	word := strings.Trim(narrow, "\"'`")
	switch {
	case narrow == "blocked" && strings.TrimSpace(source) != narrow:
		return respell(source, narrow)
	case strings.EqualFold(word, "blocked"), word == narrow && refusalWords.meant(word) != "":
		return message.TipBlockedWord.String()
	}
	return ""
}

// forAnswerPart explains one part of an answer that is no literal.
func forAnswerPart(node hclsyntax.Node) string {
	switch node := node.(type) {
	case *hclsyntax.FunctionCallExpr:
		return message.TipValueNotCall.With(shown(node.Name))
	case *hclsyntax.ScopeTraversalExpr:
		switch word := hcl.ExprAsKeyword(node); word {
		case "string", "number", "bool", "list", "set", "map", "tuple", "object":
			return message.TipValueNotType.With(word)
		case "blocked", "todo":
			return ""
		}
	}
	return forBareWord(node)
}

// forBareWord explains a name that stands where only a value can.
func forBareWord(node hclsyntax.Node) string {
	name, ok := node.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(name.Traversal) > 1 {
		return ""
	}
	word := name.Traversal.RootName()
	if meant := valueWords.meant(word); meant != "" {
		return respell(word, meant)
	}
	return message.TipBareWord.With(shown(word))
}

// forShape explains a value that lacks the brackets which every value of its type has.
func forShape(value cty.Value, wanted cty.Type) string {
	got := value.Type()
	switch {
	case value.IsNull():
		return ""
	case (wanted.IsMapType() || wanted.IsObjectType()) && !got.IsObjectType():
		return message.TipWholeMapping.String()
	case (wanted.IsListType() || wanted.IsSetType() || wanted.IsTupleType()) && !got.IsTupleType():
		return message.TipWholeSequence.String()
	case wanted.IsCollectionType():
		return first(value.AsValueSlice(), func(element cty.Value) string { return forShape(element, wanted.ElementType()) })
	case wanted.IsObjectType():
		return first(slices.Sorted(maps.Keys(wanted.AttributeTypes())), func(name string) string {
			if !got.HasAttribute(name) {
				return ""
			}
			return forShape(value.GetAttr(name), wanted.AttributeType(name))
		})
	}
	return ""
}

// forWideStrings finds a full-width letter, digit or sign in a string or a key.
func forWideStrings(value cty.Value) string {
	for _, r := range safehcl.Format(value) {
		if narrow := safehcl.HalfWidth(r); narrow != "" && width.LookupRune(r).Kind() == width.EastAsianFullwidth {
			return message.TipWideInString.With(string(r), narrow)
		}
	}
	return ""
}

// forBrokenValue explains a value that does not parse.
func forBrokenValue(source string) string {
	tokens, _ := hclsyntax.LexExpression([]byte(source), "", hcl.InitialPos)
	if tip := first(tokens, forCharacter); tip != "" {
		return tip
	}
	switch {
	case strings.Count(source, `"`)%2 == 1:
		return message.TipUnclosedString.String()
	case regexp.MustCompile(`^\{?\s*"?[\w-]+"?\s*[=:]`).MatchString(source):
		return message.TipMapping.String()
	case strings.Contains(source, ","):
		return message.TipSequence.String()
	}
	return ""
}

// forCharacter explains a character that HCL has no use for.
func forCharacter(token hclsyntax.Token) string {
	written := string(token.Bytes)
	switch narrow := halfWidth(written); {
	case token.Type == hclsyntax.TokenApostrophe, token.Type == hclsyntax.TokenBacktick:
		return message.TipDoubleQuotes.String()
	case token.Type != hclsyntax.TokenInvalid, narrow == written:
		return ""
	case narrow == " ":
		return message.TipWideSpace.String()
	case narrow == `"`:
		return message.TipDoubleQuotes.String()
	default:
		return respell(written, narrow)
	}
}

// firstIn gives the first tip that a part of an expression earns.
func firstIn(expr hclsyntax.Expression, tipFor func(hclsyntax.Node) string) string {
	var tip string
	visit(expr, func(node hclsyntax.Node, _ []hclsyntax.Node) {
		if tip == "" {
			tip = tipFor(node)
		}
	})
	return tip
}
