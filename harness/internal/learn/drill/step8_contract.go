package drill

import (
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

var contract = topic{8, drawPlainContract, []*belief{{
	id: "first-level-only",
	refutation: message.New(
		"You expected the inner levels to arrive as written. A type applies at every depth. "+
			"It converts, drops and fills in defaults there just as it does at the top.",
		"内側の階層は書いたとおりに届く、と考えたようです。型はどの深さにも適用されます。変換も、型にない属性を捨てることも、デフォルト値の補完も、最上位と同じように行われます。"),
	draw: func(d *dice) question {
		// Two things happen at once, because a belief about either would explain one alone.
		return d.bury(d.object(d.converted(), pick(d, d.undeclared(), d.defaulted())))
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		isNested := !p.want.IsPrimitiveType() && p.given.CanIterateElements()
		return p.given, isNested && !p.isVariable() && !p.undeclared
	}},
}, {
	id: "required-cannot-be-null",
	refutation: message.New(
		"You expected a required attribute to block null. "+
			"Required means only that it must be written, and null fits every type. "+
			"It takes a validation to block it.",
		"必須の属性に null を渡すと拒否される、と考えたようです。必須とは省略できないという意味にすぎず、null はどの型にも合います。拒否するには validation が必要です。"),
	draw: func(d *dice) question {
		q := d.object(d.fitting().given("null"), pick(d, d.fitting(), d.converted(), d.defaulted()))
		return pick(d, q, d.nest(q))
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		return blocked, p.isAttribute() && !p.optional && !p.undeclared && p.explicitNull()
	}},
}}}

// bury puts a question one or two levels down.
func (d *dice) bury(inner variable) variable {
	return d.nest(pick(d, inner, d.list(inner.Type, inner.Input), d.keyed(inner.Type, inner.Input)))
}

func drawPlainContract(d *dice) question {
	return d.bury(d.object(d.fitting(), pick(d, d.fitting(), d.converted(), d.defaulted(), d.misfit())))
}
