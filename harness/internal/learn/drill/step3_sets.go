package drill

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/message"
)

var setsAndTuples = topic{3, drawPlainSequence, []*belief{{
	id: "set-keeps-order",
	refutation: message.New(
		"You expected the set to keep the written order. A set has no positions, and the engine lists it sorted. "+
			"Only a list or a tuple keeps the order.",
		"set が書いた順序を保つ、と考えたようです。set には位置がなく、エンジンは並べ替えて表示します。順序を保つのは list と tuple だけです。"),
	draw: func(d *dice) question {
		kind := pick(d, "string", "number")
		return setOf(kind, append(d.values(kind), d.value(kind), d.value(kind))...)
	},
	rules: []rule{inASequence(isSetOfPrimitives, func(p place) []cty.Value { return distinct(p.elements()) })},
}, {
	id: "set-keeps-repeats",
	refutation: message.New(
		"You expected a repeat to survive in the set. "+
			"A set first converts every element, and then keeps one of each value. "+
			"Elements that were written differently can therefore merge.",
		"set の中に重複が残る、と考えたようです。set はまずすべての要素を変換し、その後で同じ値を 1 つにまとめます。書き方の違う要素も、変換後に同じならまとめられます。"),
	draw: func(d *dice) question {
		// The elements are in order already, so that only the repeats matter.
		low, high := d.between(11, 49), d.between(50, 99)
		twins := shuffled(d, low, strconv.Quote(low))
		last := pick(d, nil, []string{high}, []string{high, high})
		return setOf(pick(d, "string", "number"), append(twins, last...)...)
	},
	rules: keepingRepeats(isSetOfPrimitives),
}, {
	id: "digit-strings-sort-by-value",
	refutation: message.New(
		`You expected strings of digits to sort as numbers. `+
			`Strings are compared character by character, so "20" comes before "3". `+
			`Only a set of numbers sorts by value.`,
		`数字の文字列が数の大きさの順に並ぶ、と考えたようです。文字列は先頭から 1 文字ずつ比べるため、"20" は "3" より前になります。大きさの順に並ぶのは数値の set だけです。`),
	draw: func(d *dice) question {
		quoted := func(low, high int) string { return strconv.Quote(d.between(low, high)) }
		return setOf("string", shuffled(d, quoted(2, 9), quoted(11, 99), quoted(100, 999))...)
	},
	rules: []rule{inASequence(isSetOfPrimitives, func(p place) []cty.Value {
		elements := sorted(distinct(p.elements()))
		numbers, err := convert.Convert(cty.TupleVal(elements), cty.Set(cty.Number))
		if err == nil && p.want.ElementType() == cty.String {
			p.given = numbers
			return p.elements()
		}
		return elements
	})},
}, {
	id: "tuple-forgives-length",
	refutation: message.New(
		"You expected the tuple to forgive a wrong length. It needs exactly as many elements as it has types. "+
			"Nothing is cut off, and nothing is filled in.",
		"tuple は長さが違っても受け入れる、と考えたようです。要素の数は、並べた型の数と一致しなければなりません。余りが切り捨てられることも、不足が補われることもありません。"),
	draw: func(d *dice) question {
		kinds := shuffled(d, "string", "number", "bool")
		inputs := []string{d.value(kinds[0]), d.value(kinds[1]), d.value(kinds[2])}
		tooLong := tupleOf(kinds[:2], inputs)
		return pick(d, tooLong, tooLong, tupleOf(kinds, inputs[:2]), tupleOf(kinds[:2], inputs[:1]))
	},
	rules: []rule{
		inASequence(cty.Type.IsTupleType, place.elements),
		inASequence(cty.Type.IsTupleType, func(p place) []cty.Value {
			length := p.want.Length()
			return append(p.elements(), slices.Repeat([]cty.Value{null}, length)...)[:length]
		}),
	},
}}}

// keepingRepeats are the rules of one whose sets merge nothing, and of one whose sets merge what is written alike.
func keepingRepeats(isKind func(cty.Type) bool) []rule {
	return []rule{
		inASequence(isKind, func(p place) []cty.Value { return sorted(p.elements()) }),
		inASequence(isKind, func(p place) []cty.Value {
			p.given = cty.TupleVal(distinct(p.given.AsValueSlice()))
			return sorted(p.elements())
		}),
	}
}

func isSetOfPrimitives(t cty.Type) bool { return t.IsSetType() && t.ElementType().IsPrimitiveType() }

// inASequence makes a rule from the elements that a believer expects of one kind of type.
func inASequence(isKind func(cty.Type) bool, elements func(place) []cty.Value) rule {
	return func(p place) (cty.Value, bool) {
		if isKind(p.want) && p.given.Type().IsTupleType() {
			return cty.TupleVal(elements(p)), true
		}
		return absent, false
	}
}

func setOf(kind string, elements ...string) variable {
	return variable{Type: "set(" + kind + ")", Input: sequence(elements...)}
}

func tupleOf(kinds, elements []string) variable {
	return variable{Type: "tuple(" + sequence(kinds...) + ")", Input: sequence(elements...)}
}

func drawPlainSequence(d *dice) question {
	kinds, repeated := shuffled(d, "string", "number", "bool"), d.word()
	return pick(d,
		d.list("string", repeated, repeated, d.word()),
		setOf("number", d.between(2, 9), d.between(11, 99), d.between(100, 999)),
		setOf("string", repeated, repeated, d.word()),
		tupleOf(kinds[:2], []string{d.value(kinds[0]), d.value(kinds[1])}),
		tupleOf([]string{"number", "string"}, []string{d.number(), d.number()}),
		tupleOf([]string{"number", "bool"}, []string{d.boolean(), d.number()}))
}
