package tip

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

var typeWords = vocabulary{
	"string": "str text char varchar rune tostring 文字列",
	"number": "int integer uint long short byte bigint float double decimal real num numeric tonumber 数値 整数 " +
		"int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 i32 i64 u16 u32 u64 usize f32 f64",
	"bool":     "boolean tobool 真偽値",
	"any":      "dynamic unknown variant",
	"list":     "array arr arraylist slice vec vector seq sequence tolist 配列 リスト",
	"set":      "sets hashset frozenset treeset toset セット 集合",
	"map":      "maps dict dictionary hash hashmap hashtable mapping tomap マップ 辞書",
	"tuple":    "pair タプル",
	"object":   "obj struct class interface オブジェクト",
	"optional": "opt option maybe",
}

// forType explains a variable's type that is no type. It looks only into the parts for which atFault is true.
func forType(constraint *config.Argument, atFault func(hcl.Range) bool) string {
	whole, _, err := constraint.TypeTree()
	switch {
	case err != nil: // a string in JSON
		written, _ := constraint.Text()
		return forSyntax([]byte("type = "+written), 1)
	case whole == nil:
		return message.TipJSONType.String()
	case isBareCollection(whole):
		return ""
	}
	return typeReader{atFault}.read(whole, false)
}

// isBareCollection is true of a whole type that is just list or map, which the engines allow.
func isBareCollection(whole hclsyntax.Expression) bool {
	word := hcl.ExprAsKeyword(whole)
	return word == "list" || word == "map"
}

type typeReader struct{ atFault func(hcl.Range) bool }

func (r typeReader) read(expr hclsyntax.Expression, isAttribute bool) string {
	if !r.atFault(expr.Range()) {
		return ""
	}
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		word := expr.Traversal.RootName()
		if len(expr.Traversal) > 1 {
			return cmp.Or(formOf(typeWords.meant(word)), message.TipTypeNames.String())
		}
		return cmp.Or(forTypeName(word), formOf(word))
	case *hclsyntax.FunctionCallExpr:
		return cmp.Or(forTypeName(expr.Name), r.readCall(expr, isAttribute))
	case *hclsyntax.IndexExpr:
		return cmp.Or(formOf(typeWords.meant(hcl.ExprAsKeyword(expr.Collection))), message.TipTypeNames.String())
	case *hclsyntax.TemplateExpr:
		if isQuotedType(expr) {
			return message.TipQuotedType.String()
		}
		return message.TipValueAsType.String()
	case *hclsyntax.TupleConsExpr:
		return message.TipBracketsAsType.String()
	case *hclsyntax.ObjectConsExpr:
		return message.TipObjectType.String()
	case *hclsyntax.ParenthesesExpr:
		return message.TipTypeNames.String()
	case *hclsyntax.LiteralValueExpr:
		return message.TipValueAsType.String()
	case *hclsyntax.BinaryOpExpr, *hclsyntax.ConditionalExpr:
		return message.TipNoUnion.String()
	}
	return ""
}

func (r typeReader) readCall(call *hclsyntax.FunctionCallExpr, isAttribute bool) string {
	form, args := formOf(call.Name), call.Args
	switch {
	case form == "":
		return message.TipPrimitiveAlone.With(call.Name)
	case call.Name == "optional" && !isAttribute:
		return message.TipOptionalPlace.String()
	case call.Name == "optional":
		return r.readOptional(args)
	case len(args) != 1:
		return form
	}
	elements, isSequence := args[0].(*hclsyntax.TupleConsExpr)
	attributes, isMapping := args[0].(*hclsyntax.ObjectConsExpr)
	switch {
	case call.Name == "tuple" && isSequence:
		return first(elements.Exprs, func(element hclsyntax.Expression) string { return r.read(element, false) })
	case call.Name == "object" && isMapping:
		return first(attributes.Items, r.readAttribute)
	case call.Name == "tuple", call.Name == "object", isSequence:
		return form
	}
	return r.read(args[0], false)
}

func (r typeReader) readAttribute(item hclsyntax.ObjectConsItem) string {
	if hcl.ExprAsKeyword(item.KeyExpr) != "" || !r.atFault(item.KeyExpr.Range()) {
		return r.read(item.ValueExpr, true)
	}
	if _, err := safehcl.Literal(item.KeyExpr); err == nil {
		return message.TipQuotedName.String()
	}
	return message.TipOptionalForm.String() // as in optional(name) = TYPE
}

func (r typeReader) readOptional(args []hclsyntax.Expression) string {
	if len(args) == 0 || len(args) > 2 {
		return message.TipOptionalForm.String()
	}
	if _, err := safehcl.Literal(args[0]); err == nil && !isQuotedType(args[0]) {
		return message.TipOptionalForm.String()
	}
	if inner, isCall := args[0].(*hclsyntax.FunctionCallExpr); isCall && len(inner.Args) == 2 {
		if _, err := safehcl.Literal(inner.Args[1]); err == nil {
			return message.TipDefaultInside.With(shown(inner.Name))
		}
	}
	if tip := r.read(args[0], false); tip != "" || len(args) == 1 || !r.atFault(args[1].Range()) {
		return tip
	}
	return forLiteral(args[1])
}

// isQuotedType tells "number" and "list(string)" from a string that is meant as a value.
func isQuotedType(expr hclsyntax.Expression) bool {
	written, _ := safehcl.Text(expr)
	outermost, _, _ := strings.Cut(written, "(")
	return typeWords.meant(outermost) != ""
}

// forTypeName explains a word that is not the name of a type.
func forTypeName(word string) string {
	meant := typeWords.meant(word)
	switch {
	case meant == word:
		return ""
	case meant == "":
		return message.TipTypeNames.String()
	case halfWidth(word) == meant:
		return respell(word, meant)
	case strings.EqualFold(halfWidth(word), meant):
		return message.TipLowerCaseType.With(shown(word), meant)
	case meant == "number" && !isSlip(strings.ToLower(word), meant):
		return message.TipOneNumberType.String()
	default:
		return message.TipTypeSpelling.With(shown(word), meant)
	}
}

// formOf says how a type constructor is written. It gives "" for any other word.
func formOf(constructor string) string {
	switch constructor {
	case "list", "set":
		return message.TipElementType.With(constructor)
	case "map":
		return message.TipMapType.String()
	case "tuple":
		return message.TipTupleType.String()
	case "object":
		return message.TipObjectType.String()
	case "optional":
		return message.TipOptionalForm.String()
	}
	return ""
}

// typeOf gives the syntax tree of a variable's type, or nil.
func typeOf(variable *config.Block) (tree hclsyntax.Expression) {
	if constraint := variable.Arguments["type"]; constraint != nil {
		tree, _, _ = constraint.TypeTree()
	}
	return tree
}

// ForVariable gives a tip on a variable whose type loads, but means something else than it seems to.
func ForVariable(variable *config.Block) string {
	whole := typeOf(variable)
	switch {
	case whole == nil:
		return ""
	case isBareCollection(whole):
		return message.TipBareCollection.With(hcl.ExprAsKeyword(whole))
	}
	return firstIn(whole, func(node hclsyntax.Node, _ ancestors) string {
		if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && call.Name == "object" && len(call.Args) == 1 {
			if attributes, ok := call.Args[0].(*hclsyntax.ObjectConsExpr); ok && len(attributes.Items) == 0 {
				return message.TipEmptyObject.String()
			}
		}
		return ""
	})
}
