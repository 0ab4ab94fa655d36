package drill

import (
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/typo"
)

var optionals = topic{5, drawPlainOptional, []*belief{{
	id: "omitted-is-absent",
	refutation: message.New(
		"You expected the omitted attribute to be absent. Every attribute of the type is in what arrives. "+
			"An omitted one holds its default, or null if it has none.",
		"省略した属性は存在しなくなる、と考えたようです。型にある属性は、届く値に必ず含まれます。省略した属性にはデフォルト値が入り、デフォルト値がなければ null が入ります。"),
	draw: drawOmitted,
	rules: []rule{
		func(p place) (cty.Value, bool) { return absent, p.optional && p.omitted && !p.hasDefault() },
		func(p place) (cty.Value, bool) { return absent, p.optional && p.omitted },
	},
}, {
	id: "inner-default-without-parent",
	refutation: message.New(
		"You expected the inner default to apply. "+
			"It does only once the parent is there, and an omitted parent with no default is null. "+
			"Give the parent the default {} to have it filled in.",
		"内側のデフォルト値が使われる、と考えたようです。それは親があるときだけで、デフォルト値のない親を省略すると親ごと null になります。内側を埋めるには、親のデフォルト値を {} にします。"),
	draw: func(d *dice) question {
		return d.object(d.holding(d.object(d.defaulted())).optional().omitted(), d.maybe(d.fitting()))
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		if p.optional && p.given.IsNull() && !p.hasDefault() && p.defaults != nil {
			return p.usualFor(cty.EmptyObjectVal), true
		}
		return absent, false
	}},
}, {
	id: "what-takes-the-default",
	refutation: message.New(
		`You expected an empty value to take the default. 0, false and "" are values like any other, and are kept. `+
			`Only an omission or a null takes an attribute's default.`,
		`空の値はデフォルト値に置き換わる、と考えたようです。0、false、"" もふつうの値なので、そのまま届きます。属性のデフォルト値が使われるのは、省略したときと null のときだけです。`),
	draw: func(d *dice) question {
		return d.object(d.maybe(d.defaulted()), pick(d,
			d.attribute("number").withDefault(d.number()).given("0"),
			d.attribute("bool").withDefault("true").given("false"),
			d.attribute("string").withDefault(d.word()).given(`""`)))
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		isEmpty := p.want.IsPrimitiveType() && p.given.RawEquals(emptyValues[p.want])
		return p.fallback, p.optional && p.hasDefault() && isEmpty
	}},
}, {
	id: "what-takes-the-default",
	refutation: message.New(
		"You expected the explicit null to stay. "+
			"For an optional attribute, null is the same as leaving it out, so the default replaces it.",
		"明示した null はそのまま残る、と考えたようです。省略できる属性では null は省略と同じ扱いなので、デフォルト値に置き換わります。"),
	draw:  func(d *dice) question { return d.object(d.defaulted().given("null"), d.maybe(d.fitting())) },
	rules: []rule{func(p place) (cty.Value, bool) { return null, p.optional && p.explicitNull() }},
}, {
	id:            "misspelt-optional-blocked",
	specialCaseOf: "undeclared-blocked",
	refutation: message.New(
		"You expected the misspelt name to be an error. "+
			"To the type it is just an undeclared attribute, and is dropped. "+
			"The real one is optional, so it counts as omitted and nothing complains.",
		"名前の打ち間違いはエラーになる、と考えたようです。型から見れば宣言にない属性にすぎず、捨てられます。本来の属性は省略できるため、省略したものとして扱われ、エラーになりません。"),
	draw: func(d *dice) question {
		meant := d.attribute(pick(d, "string", "number"))
		doubled := 1 + d.IntN(len(meant.name)-1)
		misspelt := attribute{name: meant.name[:doubled+1] + meant.name[doubled:], input: d.value(meant.constraint)}
		return d.object(meant.withDefault(meant.input).omitted(), misspelt, d.maybe(d.fitting()))
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		if p.undeclared {
			for name := range p.parent.OptionalAttributes() {
				if _, near := typo.Slips(name, p.name); near {
					return blocked, true
				}
			}
		}
		return absent, false
	}},
}, {
	id: "omitted-is-zero",
	refutation: message.New(
		`You expected what is left out to be false, 0 or "". No type has a default of its own. `+
			`An optional attribute without one is null, and a required one cannot be left out.`,
		`省略した属性は false、0、"" になる、と考えたようです。型ごとのデフォルト値はありません。デフォルト値のない optional の属性は null になり、必須の属性は省略できません。`),
	draw: drawOmitted,
	rules: []rule{func(p place) (cty.Value, bool) {
		if p.omitted && !p.hasDefault() && p.want.IsPrimitiveType() {
			return emptyValues[p.want], true
		}
		return absent, false
	}},
}}}

var emptyValues = map[cty.Type]cty.Value{cty.Number: cty.Zero, cty.Bool: cty.False, cty.String: cty.StringVal("")}

func drawOmitted(d *dice) question { return d.object(d.fitting(), d.fitting().optional().omitted()) }

func drawPlainOptional(d *dice) question {
	switch d.IntN(5) {
	case 0:
		return d.object(d.attribute("string").withDefault(d.word()), d.maybe(d.fitting()))
	case 1:
		return d.object(d.defaulted(), d.fitting())
	case 2:
		return d.object(d.defaulted(), d.fitting().omitted())
	case 3: // the objects are equal if the one that is given is the default
		a := d.attribute("number")
		return d.objectSet(a.withDefault(pick(d, a.input, a.input, d.number())))
	default:
		parent := d.holding(d.object(d.defaulted()))
		return d.object(pick(d, parent.optional(), parent.withDefault("{}").omitted()))
	}
}
