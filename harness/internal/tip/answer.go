package tip

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/width"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

var (
	refusalWords = vocabulary{"blocked": "block blocks reject rejects rejected refuse refused deny denied " +
		"error err fail fails failed failure invalid ng"}
	// refusalStems begin a Japanese phrase, whose ending varies.
	refusalStems = []string{"拒否", "ブロック", "エラー", "失敗", "無効"}
)

// ForAnswer gives a tip on a prediction or a drill's answer that is in the
// wrong form, and "" for one that is well formed, right or wrong. The source is
// the answer alone, without "name =". Where the variable's type is not known,
// pass cty.DynamicPseudoType.
func ForAnswer(source string, variableType cty.Type) string {
	source = strings.Trim(source, " \t\r\n")
	if source == "" || source == "blocked" || strings.EqualFold(source, "todo") || len(source) > kata.MaxFileBytes {
		return ""
	}
	if tip := forRefusal(source); tip != "" {
		return tip
	}
	expr, err := safehcl.ParseExpression("", []byte(source), kata.MaxFileBytes)
	if err != nil {
		return forSyntax([]byte("answer = "+source), 1+strings.Count(source, "\n"))
	}
	value, err := safehcl.Literal(expr)
	if err != nil {
		return termOf(expr, []byte(source)).first(anyLine, forAnswerPart)
	}
	return cmp.Or(forShape(value, variableType), forWideStrings(value))
}

// forRefusal recognises other ways to say blocked. In quotes only that word
// counts, since any other may be meant as a string.
func forRefusal(source string) string {
	narrow := strings.TrimSpace(halfWidth(source))
	word := strings.Trim(narrow, "\"'`<>")
	isSynonym := word == narrow && refusalWords.meant(word) != ""
	isStem := func(stem string) bool { return strings.HasPrefix(narrow, halfWidth(stem)) }
	switch {
	case narrow == "blocked" && strings.TrimSpace(source) != narrow:
		return respell(source, narrow)
	case strings.EqualFold(word, "blocked"), isSynonym, slices.ContainsFunc(refusalStems, isStem):
		return message.TipBlockedWord.String()
	}
	return ""
}

// forAnswerPart explains one part of an answer that is no literal.
func forAnswerPart(t *term) string {
	switch hcl.ExprAsKeyword(t.Expression) {
	case "string", "number", "bool", "list", "set", "map", "tuple", "object":
		return message.TipValueAlone.String()
	case "blocked":
		return message.TipBlockedWord.String()
	case "todo":
		return ""
	}
	return forLiteralPart(t)
}

// forShape explains a value that lacks the brackets which every value of its type has.
func forShape(value cty.Value, wanted cty.Type) string {
	got := value.Type()
	switch {
	case value.IsNull():
		return ""
	case (wanted.IsMapType() || wanted.IsObjectType()) && !got.IsObjectType():
		return message.TipWholeValue.With(message.TipMapping.String())
	case (wanted.IsListType() || wanted.IsSetType() || wanted.IsTupleType()) && !got.IsTupleType():
		return message.TipWholeValue.With(message.TipSequence.String())
	case wanted.IsCollectionType():
		return first(value.AsValueSlice(), func(element cty.Value) string {
			return forShape(element, wanted.ElementType())
		})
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
