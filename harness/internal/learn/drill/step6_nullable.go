package drill

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

var nullable = topic{6, drawPlainDefault, []*belief{{
	id: "null-takes-default",
	refutation: message.New(
		"You expected null to take the variable's default. Null is an input like any other, and wins over it. "+
			"Only with nullable = false does the default replace a null.",
		"null を渡すと入力変数のデフォルト値になる、と考えたようです。null も入力の 1 つで、デフォルト値より優先されます。デフォルト値に置き換わるのは nullable = false のときだけです。"),
	draw: func(d *dice) question { return drawNullInput(d, pick(d, "", "", "true")) },
	rules: []rule{func(p place) (cty.Value, bool) {
		return p.fallback, p.isVariable() && p.given.IsNull() && p.hasDefault()
	}},
}, {
	id: "nullable-blocks-every-null",
	refutation: message.New(
		"You expected nullable = false to block the null. It promises only that null never arrives. "+
			"Where the variable has a default, the default arrives instead.",
		"nullable = false なら null は拒否される、と考えたようです。保証されるのは null が届かないことだけです。デフォルト値があれば、代わりにそれが届きます。"),
	draw: func(d *dice) question { return drawNullInput(d, "false") },
	rules: []rule{func(p place) (cty.Value, bool) {
		return blocked, p.isVariable() && p.notNullable() && p.given.IsNull()
	}},
}, {
	id: "nullable-blocks-every-null",
	refutation: message.New(
		"You expected nullable = false to guard the elements too. It looks only at the input as a whole. "+
			"A null inside it arrives, unless a validation blocks it.",
		"nullable = false は要素の null も防ぐ、と考えたようです。調べられるのは入力全体が null かどうかだけです。中にある null は、validation で拒否しない限り届きます。"),
	draw: func(d *dice) question {
		q := d.collection("string", append(d.values(d.kind()), "null")...)
		q.Nullable = "false"
		return q
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		return blocked, !p.isVariable() && p.notNullable() && p.explicitNull()
	}},
}, {
	id: "merged-with-default",
	refutation: message.New(
		"You expected the input to be merged with the variable's default. An input replaces the default as a whole. "+
			"For a default of each attribute, use optional.",
		"入力が入力変数のデフォルト値とマージされる、と考えたようです。入力があれば、デフォルト値は丸ごと置き換えられます。属性ごとのデフォルト値には optional を使います。"),
	draw: func(d *dice) question {
		if d.oneIn(3) {
			changed, other := d.attribute("number"), d.fitting()
			q := d.object(changed.given(d.number()), pick(d, other, other.optional()).omitted())
			q.Default = d.object(changed, other).Input
			return q
		}
		q := d.keyed("string", d.value(d.kind()))
		q.Default = d.keyed("string", d.values("string")...).Input
		return q
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		if p.isVariable() && p.given.Type().IsObjectType() && p.fallback.Type().IsObjectType() {
			merged := map[string]cty.Value{}
			maps.Copy(merged, p.fallback.AsValueMap())
			maps.Copy(merged, p.given.AsValueMap())
			return p.usualFor(cty.ObjectVal(merged)), true
		}
		return absent, false
	}},
}, {
	id: "default-as-written",
	refutation: message.New(
		"You expected the default to arrive as it is written. The type converts and checks a default like an input. "+
			"If the default does not fit, the module does not even load.",
		"デフォルト値は書いたとおりに届く、と考えたようです。デフォルト値も、入力と同じように型で変換、検査されます。型に合わなければ、モジュールの読み込みがエラーになります。"),
	draw: func(d *dice) question {
		converted := d.object(d.converted(), d.maybe(d.fitting()))
		return pick(d,
			variable{Type: "string", Default: d.number()},
			variable{Type: converted.Type, Default: converted.Input},
			variable{Type: "list(string)", Default: d.word()})
	},
	rules: []rule{func(p place) (cty.Value, bool) { return p.given, p.variable.Input == "" }},
}, {
	id: "collection-drops-nulls",
	refutation: message.New(
		"You expected the null to be dropped from the collection. "+
			"Null fits every element type, and stays where it is. "+
			"A type drops only attributes that it does not declare.",
		"コレクション内の null は取り除かれる、と考えたようです。null はどの要素の型にも合い、そのまま残ります。型が捨てるのは、宣言にない属性だけです。"),
	draw:  func(d *dice) question { return d.collection("string", append(d.values(d.kind()), "null")...) },
	rules: []rule{func(p place) (cty.Value, bool) { return absent, p.parent.IsCollectionType() && p.given.IsNull() }},
}}}

func drawNullInput(d *dice, nullable string) variable {
	kind := pick(d, "string", "number")
	q := pick(d, variable{Type: kind, Input: d.value(kind)}, d.collection(kind, d.values(kind)...))
	return variable{Type: q.Type, Default: q.Input, Nullable: nullable, Input: "null"}
}

func drawPlainDefault(d *dice) question {
	q := drawNullInput(d, "false")
	q.Default = ""
	return pick(d, q,
		variable{"number", d.number(), pick(d, "", "false"), pick(d, d.number(), d.quoted().input)},
		variable{"string", d.word(), pick(d, "", "false"), pick(d, d.word(), d.number())})
}
