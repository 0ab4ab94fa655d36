package drill

import (
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
)

var hard = topic{Hard, drawPlainModule, []*belief{{
	id: "conditional-keeps-branch",
	refutation: message.New(
		"You expected the chosen branch to stay as it is. "+
			"A conditional first gives both branches one type, which is often string. "+
			"If they share none, it is an error.",
		"選ばれた側の値がそのまま残る、と考えたようです。条件式はまず両側を共通の型に変換し、多くの場合は文字列になります。共通の型がなければエラーです。"),
	draw: func(d *dice) question {
		number, flag := d.attribute("number"), d.attribute("bool")
		pair := d.holding(d.object(number, pick(d, flag, d.attribute("string"))))
		return d.compose(
			number.in(conditional, "@ > 10", "@", d.word()),
			flag.in(conditional, "@", d.number(), pick(d, d.word(), d.boolean())),
			pair.in(conditional, "@ != null", "@", "{}"),
			d.sequenceOf("number").in(conditional, "length(@) > 0", "@", sequence(d.word())))
	},
	misreadings: []misreading{readAs(conditional, "[$2, $3][$1 ? 0 : 1]")},
}, {
	id: "loose-equality",
	refutation: message.New(
		`You expected the comparison to convert. ==, != and contains never do, so 7 is not "7". `+
			`What counts is the type that the value has by then.`,
		`比較のときに変換される、と考えたようです。==、!=、contains は変換しないため、7 と "7" は別の値です。結果は、その時点での値の型で決まります。`),
	draw: func(d *dice) question {
		a, list := pick(d, d.converted(), d.quoted()), d.sequenceOf("string")
		set := setOf(d.object(a).Type, d.object(a).Input)
		element, _, _ := strings.Cut(strings.Trim(list.input, "[]"), ",")
		return d.compose(
			a.in(comparison, "@", pick(d, "==", "!="), a.input),
			a.in(contains, sequence(a.input), "@"),
			list.in(contains, "@", element),
			d.holding(set).in(contains, "@[*]."+a.name, a.input))
	},
	misreadings: []misreading{func(m module) module {
		m = readAs(comparison, "try(tostring($1) $2 tostring($3), $1 $2 $3)")(m)
		return readAs(contains, "contains([for e in $1 : tostring(e)], tostring($2))")(m)
	}},
}, {
	id: "loose-equality",
	refutation: message.New(
		"You expected the same elements to be enough. "+
			"Brackets make a tuple, and a list or a set never equals a tuple, not even an empty one. "+
			"To test for no elements, use length.",
		"要素が同じなら等しい、と考えたようです。角かっこで書いた値は tuple で、list や set とは空どうしでも等しくなりません。空かどうかは length で調べます。"),
	draw: func(d *dice) question {
		list := d.sequenceOf("number")
		list = pick(d, list, list.given("[]"))
		return d.compose(list.in(comparison, "@", pick(d, "==", "!="), list.input))
	},
	misreadings: []misreading{readAs(comparison, "try([for e in $1 : e], $1) $2 $3")},
}, {
	id: "what-merge-keeps",
	refutation: message.New(
		"You expected merge to skip the null. The later argument wins every key that it has, even with null. "+
			"An optional attribute that is left out is such a key.",
		"merge は null を無視する、と考えたようです。同じキーがあれば、null でも後の引数が優先されます。省略した optional の属性も、null の入ったキーになります。"),
	draw: func(d *dice) question {
		a := d.fitting()
		override := pick(d,
			d.object(a.optional().omitted(), d.maybe(d.fitting())),
			variable{Type: "map(" + a.constraint + ")", Input: d.object(a.given("null")).Input})
		return d.compose(d.holding(override).in(merge, d.object(a, d.maybe(d.fitting())).Input, "@"))
	},
	misreadings: []misreading{readAs(merge, "merge($1, { for k, v in $2 : k => v if v != null })")},
}, {
	id: "what-merge-keeps",
	refutation: message.New(
		"You expected merge to join the inner objects. It looks only at the first level. "+
			"Under a key that both arguments have, the later value replaces the earlier one whole.",
		"merge は内側のオブジェクトもマージする、と考えたようです。対象は最上位のキーだけです。両方にあるキーの値は、後の引数の値で丸ごと置き換えられます。"),
	draw: func(d *dice) question {
		key := d.fresh(mapKeys)
		nested := func() string { return mapping(key + " = " + d.object(d.attribute("number")).Input) }
		a := d.holding(variable{Type: pick(d, "any", "map(any)", "map(map(string))"), Input: nested()})
		return d.compose(a.in(merge, shuffled(d, nested(), "@")...))
	},
	misreadings: []misreading{readAs(merge, "{ for k, v in merge($1, $2) : k => try(merge($1[k], $2[k]), v) }")},
}, {
	id: "what-falls-back",
	refutation: message.New(
		"You expected null to give the fallback. try falls back only on an error, and lookup only on a missing key. "+
			"To both, null is a value like any other.",
		"null なら代わりの値になる、と考えたようです。代わりの値を使うのは、try はエラーのとき、lookup はキーがないときだけです。どちらも null はそのまま返します。"),
	draw: func(d *dice) question {
		a := d.fitting()
		holder := d.holding(d.object(pick(d, a.optional().omitted(), a.given("null"))))
		return d.compose(holder.in(lookup, "@", a.name, a.input), a.given("null").in(try, "@", a.input))
	},
	misreadings: []misreading{
		readAs(try, "[for v in [try($1, $2), $2] : v if v != null][0]"),
		readAs(lookup, `[for v in [lookup($1, "$2", $3), $3] : v if v != null][0]`),
	},
}, {
	id: "what-falls-back",
	refutation: message.New(
		`You expected coalesce to give "" or null. `+
			`It passes over both, and gives the first argument that is neither. If there is none, it is an error.`,
		`coalesce が "" や null を返す、と考えたようです。coalesce はどちらも読み飛ばし、それ以外の最初の引数を返します。該当する引数がなければエラーです。`),
	draw: func(d *dice) question {
		a := d.attribute("string")
		return d.compose(
			a.given(`""`).in(coalesce, "@", a.input),
			a.given(pick(d, "null", `""`)).in(coalesce, "@", pick(d, "null", `""`)))
	},
	misreadings: []misreading{
		readAs(coalesce, "$1 != null ? $1 : $2"),
		readAs(coalesce, "try(coalesce($1, $2), null)"),
	},
}, {
	id: "can-gives-condition",
	refutation: message.New(
		"You expected can to give the value of its condition. "+
			"It tells only whether there was no error, so a condition that is false gives true. "+
			"For the value, write try(condition, false).",
		"can が条件の値を返す、と考えたようです。can はエラーにならないかだけを調べるため、条件が false でも true を返します。条件の値が必要なら try(条件, false) と書きます。"),
	draw: func(d *dice) question {
		return d.compose(
			pick(d, d.attribute("number"), d.quoted()).in(can, "@ < "+d.between(2, 10)),
			d.attribute("string").in(can, "@ == "+d.word()),
			d.sequenceOf("string").in(can, "length(@) > 2"))
	},
	misreadings: []misreading{readAs(can, "try($1, false) != false")},
}, {
	id: "environment-like-var-file",
	refutation: message.New(
		"You expected the text to be read as in a var file. With a primitive type or none, "+
			"it is a string, letter for letter, before any conversion. Only with other types is it read as HCL.",
		"環境変数も変数ファイルと同じように読まれる、と考えたようです。型が string、number、bool のときや型がないときは、書いたとおりの文字列として渡されてから変換されます。"+
			"HCL として読まれるのは、それ以外の型のときだけです。"),
	draw: func(d *dice) question {
		return d.exported(pick(d,
			variable{Type: "string", Input: pick(d, d.paddedNumber(), "null")},
			variable{Type: "bool", Input: pick(d, "0", "1")},
			variable{Default: d.boolean(), Input: d.boolean()},
			variable{Default: d.number(), Input: d.number()},
			variable{Default: "[]", Input: sequence(d.values("number")...)}))
	},
	misreadings: []misreading{func(m module) module {
		if _, isLiteral := readLiteral(m.root.Input); isLiteral {
			m.fromEnvironment = false
		}
		return m
	}},
}, {
	id: "environment-like-var-file",
	refutation: message.New(
		`You expected the default, since the environment variable is empty. It is still set, and so wins. `+
			`A string becomes "", and most other types block it.`,
		`環境変数が空ならデフォルト値になる、と考えたようです。空でも設定されていれば、デフォルト値より優先されます。string なら "" になり、ほかの型ではたいてい拒否されます。`),
	draw: func(d *dice) question {
		a := pick(d, d.attribute("string"), d.fitting())
		return d.exported(variable{Type: a.constraint, Default: a.input})
	},
	misreadings: []misreading{func(m module) module {
		if m.root.Input == "" && m.root.Default != "" {
			m.fromEnvironment = false
		}
		return m
	}},
}, {
	id: "wrapper-passes-through",
	refutation: message.New(
		"You expected the child to get the value as it is written. "+
			"It gets only what the caller's own type has made of it. "+
			"What that type drops or converts, no later type brings back.",
		"書いたとおりの値が子モジュールに届く、と考えたようです。届くのは、呼び出し側の型を通った後の値です。そこで捨てられた属性や変換された値は、後の型では元に戻りません。"),
	draw: func(d *dice) question {
		lost := d.undeclared()
		wanted := attribute{name: lost.name, constraint: "string"}
		m := d.deliver(pick(d, d.converted(), d.quoted(), d.sequenceOf("string"), d.holding(d.objectSet(lost))))
		m.child.Type = "any"
		if d.oneIn(2) {
			m = d.deliver(d.holding(d.object(d.fitting(), lost)))
			m.child.Type = d.object(pick(d, wanted, wanted.optional(), wanted.withDefault(d.word()))).Type
		}
		return d.carryOn(m)
	},
	misreadings: []misreading{func(m module) module {
		// Without its type, a variable would also lose its optional attributes, and read a TF_VAR_ in another way.
		isPlainWrapper := !m.fromEnvironment && !strings.Contains(m.root.Type, "optional")
		if m.hasChild() && m.first.form == "" && isPlainWrapper {
			m.root.Type = "any"
		}
		return m
	}},
}, {
	id: "omitted-takes-child-default",
	refutation: message.New(
		"You expected the child's default. "+
			"An optional attribute that is left out is null, and to pass null is not to leave the argument out. "+
			"Only with nullable = false does the default replace it.",
		"子モジュールのデフォルト値になる、と考えたようです。省略した optional の属性は null になり、null を渡すことは引数の省略とは違います。"+
			"デフォルト値になるのは nullable = false のときだけです。"),
	draw: func(d *dice) question {
		a := d.fitting()
		m := d.deliver(d.holding(d.object(a.optional().omitted(), d.maybe(d.fitting()))))
		m.path += "." + a.name
		m.child = variable{Type: a.constraint, Default: a.input}
		return d.carryOn(m)
	},
	misreadings: []misreading{func(m module) module {
		if m.child.Default != "" {
			m.child.Nullable = "false"
		}
		return m
	}},
}}}

// exported draws a module whose variable is set by the environment.
func (d *dice) exported(v variable) module {
	return d.carryOn(module{name: d.fresh(objectNames), root: v, fromEnvironment: true})
}

// drawPlainModule often asks what a belief's question asks, where the believer is right.
func drawPlainModule(d *dice) question {
	m := d.deliver(pick(d,
		d.quoted(), d.converted(), d.attribute("bool").given(strconv.Quote(d.boolean())), d.fitting().given("null"),
		d.sequenceOf("string"), d.holding(d.object(d.converted(), d.defaulted())),
		d.holding(d.objectSet(d.undeclared())), d.holding(d.objectSet(attribute{}))))
	m.first = d.use(m.result())
	return d.carryOn(m)
}
