package tip

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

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

// forType explains the part on a line of a variable's type that is no type.
func forType(constraint *config.Argument, line int) string {
	tree, source, err := constraint.TypeTree()
	switch {
	case err != nil: // a string in JSON
		written, _ := constraint.Text()
		return forSyntax([]byte("type = "+written), 1)
	case tree == nil, isBareCollection(tree):
		return ""
	}
	return forTypePart(termOf(tree, source), line)
}

// isBareCollection is true of a whole type that is just list or map, which the engines allow.
func isBareCollection(whole hcl.Expression) bool {
	word := hcl.ExprAsKeyword(whole)
	return word == "list" || word == "map"
}

func forTypePart(t *term, line int) string {
	switch {
	case !reaches(t.Range(), line):
	case t.inParentheses:
		return message.TipTypeNames.String()
	case t.is(aCall):
		return cmp.Or(forTypeName(t.name), forConstructor(t, line))
	case len(t.path) == 1:
		return cmp.Or(forTypeName(t.root), formOf(t.root))
	case t.is(aReference, anIndex): // list.string or list[string]
		return cmp.Or(formOf(typeWords.meant(cmp.Or(t.root, t.part(0).root))), message.TipTypeNames.String())
	case isQuotedType(t):
		return message.TipQuotedType.String()
	case t.is(aString, aLiteral):
		return message.TipValueAsType.String()
	case t.is(aTuple):
		return formOf("list") + "\n" + formOf("tuple")
	case t.is(anObject):
		return message.TipObjectType.String()
	case t.is(anOperation, aChoice):
		return message.TipNoUnion.String()
	}
	return ""
}

func forConstructor(call *term, line int) string {
	form, inside := formOf(call.name), call.part(0)
	switch {
	case form == "":
		return respell(call.text(), call.name)
	case call.is("optional"):
		return forOptional(call, line)
	case len(call.parts) != 1:
		return form
	case call.is("tuple") && inside.is(aTuple):
		return first(inside.parts, func(element *term) string { return forTypePart(element, line) })
	case call.is("object") && inside.is(anObject):
		return first(slices.Collect(slices.Chunk(inside.parts, 2)), func(pair []*term) string {
			return cmp.Or(forAttributeName(pair[0], line), forTypePart(pair[1], line))
		})
	case call.is("tuple", "object"), inside.is(aTuple):
		return form
	}
	return forTypePart(inside, line)
}

func forAttributeName(key *term, line int) string {
	switch {
	case hcl.ExprAsKeyword(key.Expression) != "", !reaches(key.Range(), line):
		return ""
	case key.literal().IsKnown():
		return message.TipQuotedType.String()
	}
	return message.TipOptionalForm.String() // as in optional(name) = TYPE
}

func forOptional(call *term, line int) string {
	inside, fallback := call.part(0), call.part(1)
	switch {
	case !call.outer.is(anObject):
		return message.TipOptionalPlace.String()
	case len(call.parts) == 0, len(call.parts) > 2, inside.literal().IsKnown() && !isQuotedType(inside):
		return message.TipOptionalForm.String()
	case inside.is(aCall) && len(inside.parts) == 2 && inside.part(1).literal().IsKnown():
		return message.TipDefaultInside.With(shown(inside.name))
	case reaches(fallback.Range(), line):
		return cmp.Or(forTypePart(inside, line), forLiteral(fallback))
	}
	return forTypePart(inside, line)
}

// isQuotedType tells "number" and "list(string)" from a string that is meant as a value.
func isQuotedType(t *term) bool {
	written, _ := safehcl.Text(t.Expression)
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
	case meant == "number" && !isSlip(strings.ToLower(halfWidth(word)), meant):
		return message.TipOneNumberType.String()
	}
	return respell(word, meant)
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

// constraintOf gives a variable's type as it is written.
func constraintOf(variable *config.Block) *term {
	constraint := variable.Arguments["type"]
	if constraint == nil {
		return termOf(nil, nil)
	}
	tree, source, _ := constraint.TypeTree()
	return termOf(tree, source)
}

// ForVariable gives a tip on a variable whose type loads, but means something else than it seems to.
func ForVariable(variable *config.Block) string {
	switch whole := constraintOf(variable); {
	case isBareCollection(whole.Expression):
		return message.TipBareCollection.With(whole.root)
	case whole.has(func(t *term) bool { return t.is(anObject) && t.parts == nil && t.outer.is("object") }):
		return message.TipEmptyObject.String()
	}
	return ""
}
