package drill

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

var boundary = topic{7, drawPlainBoundary, []*belief{{
	id: "single-value-wrapped",
	refutation: message.New(
		"You expected the single value to be wrapped into a list. "+
			"A conversion never adds brackets, so the input is blocked. The caller must write a list of one.",
		"単独の値は list に包まれる、と考えたようです。変換で角かっこが補われることはなく、入力は拒否されます。要素が 1 つでも、呼び出し側が list として書く必要があります。"),
	draw: func(d *dice) question {
		kind := pick(d, "string", "number", "number")
		q := variable{Type: "list(" + kind + ")", Input: d.value(kind)}
		return pick(d, q, q, q, d.nest(q))
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		if (p.want.IsListType() || p.want.IsSetType()) && p.given.Type().IsPrimitiveType() {
			return p.usualFor(cty.TupleVal([]cty.Value{p.given})), true
		}
		return absent, false
	}},
}, {
	id: "bare-any-converts",
	refutation: message.New(
		"You expected any to give the elements one type. Only a collection of any does that. "+
			"On its own, any checks and converts nothing, so a bad value travels on into the module.",
		"any が要素の型を 1 つにそろえる、と考えたようです。そうなるのは list(any) などのコレクション型だけです。単独の any は検査も変換もしないため、誤った値もモジュールの奥まで届きます。"),
	draw: func(d *dice) question {
		return variable{Type: "any", Input: d.collection("any", append(d.values("number"), d.word())...).Input}
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		if p.isVariable() && p.want == cty.DynamicPseudoType && p.given.CanIterateElements() {
			p.want = cty.Map(cty.DynamicPseudoType)
			if p.given.Type().IsTupleType() {
				p.want = cty.List(cty.DynamicPseudoType)
			}
			return p.usual(), true
		}
		return absent, false
	}},
}}}

func drawPlainBoundary(d *dice) question {
	ofOne := d.list("string", d.number())
	return pick(d, ofOne, d.nest(ofOne),
		d.list("number", d.number()),
		d.list("number", append(d.values("number"), strconv.Quote(d.number()))...),
		d.collection("any", d.word(), d.number()),
		d.object(d.quoted(), d.maybe(d.fitting())))
}
