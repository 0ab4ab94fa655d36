package drill

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

var collections = topic{2, drawPlainCollection, []*belief{{
	id: "elements-keep-types",
	refutation: message.New(
		"You expected each element to keep its own type. A collection has one element type. "+
			"Every element is converted to it, and one that cannot be blocks the whole input.",
		"要素がそれぞれの型のまま届く、と考えたようです。コレクション型の要素の型は 1 つだけです。すべての要素がその型に変換され、変換できない要素が 1 つでもあれば全体が拒否されます。"),
	draw: func(d *dice) question {
		return d.collection("string", append(d.values(d.kind()), d.value(pick(d, "number", "bool")))...)
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		return p.given, isCollectionOfAny(p) || p.parent.IsCollectionType() && p.want.IsPrimitiveType()
	}},
}, {
	id:            "any-changes-nothing",
	specialCaseOf: "elements-keep-types",
	refutation: message.New(
		"You expected any in a collection to take everything as it is. "+
			"It stands for one type that all elements must share. "+
			"Numbers and bools beside a string become strings, and elements with no common type are blocked.",
		"コレクション型の any は何でもそのまま受け入れる、と考えたようです。この any は、すべての要素に共通する 1 つの型を表します。文字列と並んだ数値や bool は文字列になり、共通の型がなければ拒否されます。"),
	draw: func(d *dice) question {
		return d.collection("any", pick(d,
			[]string{d.word(), d.number()},
			[]string{d.word(), d.boolean()},
			append(d.values("number"), d.word()),
			append(d.values("number"), d.boolean()),
			[]string{d.word(), sequence(d.word())})...)
	},
	rules: []rule{func(p place) (cty.Value, bool) { return p.given, isCollectionOfAny(p) }},
}, {
	id: "mixed-elements-blocked",
	refutation: message.New(
		"You expected elements of mixed types to be blocked. "+
			"Each element is converted on its own, and any number or bool can become a string. "+
			"Only an element that cannot be converted blocks the input.",
		"要素の型がそろっていないと拒否される、と考えたようです。要素は 1 つずつ変換され、数値も bool も文字列にできます。拒否されるのは、変換できない要素があるときだけです。"),
	draw: func(d *dice) question {
		return d.collection(pick(d, "string", "string", "any"), d.word(), d.value(pick(d, "number", "bool")))
	},
	rules: []rule{inACollection(func(p place) (cty.Value, bool) {
		types := map[string]bool{}
		for _, element := range p.given.Elements() {
			if !element.IsNull() {
				types[safehcl.TypeName(element.Type())] = true
			}
		}
		return blocked, len(types) > 1
	})},
}}}

// inACollection applies r only where a list, a set or a map is given elements.
func inACollection(r rule) rule {
	return func(p place) (cty.Value, bool) {
		if p.want.IsCollectionType() && p.given.CanIterateElements() {
			return r(p)
		}
		return absent, false
	}
}

func isCollectionOfAny(p place) bool {
	return p.want.IsCollectionType() && p.want.ElementType() == cty.DynamicPseudoType && p.given.CanIterateElements()
}

func drawPlainCollection(d *dice) question {
	kind := d.kind()
	switch d.IntN(4) {
	case 0:
		return d.collection(kind, append(d.values(kind), d.value(kind))...)
	case 1:
		return d.collection("any", d.value(kind), d.value(kind))
	case 2:
		return d.collection("number", append(d.values("number"), d.word())...)
	default:
		return d.collection("number", append(d.values("number"), strconv.Quote(d.number()))...)
	}
}
