package drill

import (
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

var objects = topic{4, drawPlainObject, []*belief{{
	id: "undeclared-kept",
	refutation: message.New(
		"You expected the undeclared attribute to arrive. An object has exactly the attributes that its type names. "+
			"Any other is dropped, without an error.",
		"型にない属性も届く、と考えたようです。オブジェクトが持つのは、型に書かれた属性だけです。それ以外はエラーにならずに捨てられます。"),
	draw:  drawUndeclared,
	rules: []rule{func(p place) (cty.Value, bool) { return p.given, p.undeclared }},
}, {
	id: "undeclared-blocked",
	refutation: message.New(
		"You expected the undeclared attribute to be blocked. "+
			"An object type asks only that its own attributes are there. Any other is dropped, without an error.",
		"型にない属性があると拒否される、と考えたようです。オブジェクトの型が求めるのは、宣言した属性がそろっていることだけです。それ以外はエラーにならずに捨てられます。"),
	draw:  drawUndeclared,
	rules: []rule{func(p place) (cty.Value, bool) { return blocked, p.undeclared }},
}, {
	id: "missing-becomes-null",
	refutation: message.New(
		"You expected the missing attribute to become null. An attribute is required unless its type says optional. "+
			"Without it, the whole input is blocked.",
		"足りない属性は null になる、と考えたようです。optional と書かれていない属性は必須です。1 つでも欠けていれば、入力全体が拒否されます。"),
	draw: func(d *dice) question {
		q := d.object(d.fitting(), d.fitting().omitted())
		return pick(d, q, q, d.nest(q))
	},
	rules: []rule{func(p place) (cty.Value, bool) { return null, p.omitted && !p.optional }},
}, {
	id: "object-set-keeps-twins",
	refutation: message.New(
		"You expected both objects to stay in the set. "+
			"A set compares its objects after the type has dropped attributes and filled in defaults. "+
			"Those that are equal by then merge into one.",
		"両方のオブジェクトが set に残る、と考えたようです。set が比べるのは、型にない属性を捨て、デフォルト値を補った後の値です。その時点で同じものは 1 つにまとめられます。"),
	draw:  func(d *dice) question { return d.objectSet(d.undeclared()) },
	rules: keepingRepeats(isSetOfObjects),
}}}

func drawUndeclared(d *dice) question {
	if d.oneIn(4) {
		return d.nest(d.object(d.converted(), d.undeclared()))
	}
	return d.object(d.fitting(), d.maybe(d.fitting()), d.undeclared())
}

// objectSet asks about a set of two objects, of which one has the extra attribute, and maybe a third.
func (d *dice) objectSet(extra attribute) variable {
	a := d.attribute("string")
	full := d.object(a, extra)
	elements := []string{full.Input, d.object(a).Input, d.object(a.given(d.word())).Input}
	return setOf(full.Type, shuffled(d, elements[:pick(d, 2, 2, 3)]...)...)
}

func drawPlainObject(d *dice) question {
	return d.object(d.fitting(), pick(d, d.fitting(), d.fitting(), d.quoted(), d.converted(), d.misfit()))
}
