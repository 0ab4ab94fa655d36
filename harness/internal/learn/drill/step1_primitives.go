package drill

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
)

var primitives = topic{1, drawPlainPrimitive, []*belief{{
	id: "quoted-not-converted",
	refutation: message.New(
		"You expected the quotes to get the input blocked. "+
			"A type first tries to convert, and a string that spells a number or a bool becomes one.",
		"引用符があるので拒否される、と考えたようです。型はまず変換を試みます。数値や bool として読める文字列は、その値に変換されます。"),
	draw:  drawQuoted,
	rules: []rule{func(p place) (cty.Value, bool) { return blocked, isQuoted(p) }},
}, {
	id: "quoted-not-converted",
	refutation: message.New(
		"You expected a quoted value to stay a string. "+
			"What arrives always has the declared type: the string is converted, or else blocked.",
		"引用符で囲んだ値は文字列のまま届く、と考えたようです。届く値は必ず宣言した型になります。文字列は変換され、変換できなければ拒否されます。"),
	draw:  drawQuoted,
	rules: []rule{func(p place) (cty.Value, bool) { return p.given, isQuoted(p) }},
}, {
	id: "number-keeps-spelling",
	refutation: message.New(
		"You expected the number to keep its spelling. "+
			"It is read as a number first, which has no leading or trailing zeros, and only then becomes a string. "+
			"Quotes would have kept them.",
		"数値が書いたとおりの表記で文字列になる、と考えたようです。先に数値として読まれるため、先頭や小数の末尾の 0 は文字列になる前に消えます。残すには引用符で囲みます。"),
	draw: func(d *dice) question { return variable{Type: "string", Input: d.paddedNumber()} },
	rules: []rule{func(p place) (cty.Value, bool) {
		if p.want == cty.String && p.holds(cty.Number) {
			for _, spelling := range digits.FindAllString(p.variable.Input, -1) {
				if cty.MustParseNumberVal(spelling).RawEquals(p.given) {
					return cty.StringVal(spelling), true
				}
			}
		}
		return absent, false
	}},
}, {
	id: "loose-bool",
	refutation: message.New(
		`You expected anything that suggests true or false to be a bool. `+
			`Only the strings "true", "false", "1" and "0" convert. `+
			`Numbers, other words and capital letters are blocked.`,
		`真偽を表していそうな値なら bool になる、と考えたようです。変換されるのは文字列の "true"、"false"、"1"、"0" だけです。数値、ほかの言い方、大文字を含むものは拒否されます。`),
	draw: func(d *dice) question {
		return pick(d,
			variable{Type: "bool", Default: d.boolean(), Input: "1"},
			variable{Type: "bool", Default: pick(d, "", "false"), Input: "0"},
			variable{Type: "bool", Default: pick(d, "", "true", "false"), Input: pick(d, `"yes"`, `"no"`)},
			variable{Type: "bool", Default: pick(d, "", "true", "false"), Input: pick(d, `"True"`, `"False"`)})
	},
	rules: []rule{func(p place) (cty.Value, bool) {
		if p.want != cty.Bool {
			return absent, false
		}
		meanings := map[string]bool{
			`1`: true, `"yes"`: true, `"true"`: true,
			`0`: false, `"no"`: false, `"false"`: false,
		}
		meaning, known := meanings[strings.ToLower(formatAnswer(p.given))]
		return cty.BoolVal(meaning), known
	}},
}}}

// digits matches a number as it is written, such as 007 or 1.10.
var digits = regexp.MustCompile(`\d+(\.\d+)?`)

func isQuoted(p place) bool {
	return p.holds(cty.String) && (p.want == cty.Number || p.want == cty.Bool)
}

func drawQuoted(d *dice) question {
	if d.oneIn(8) {
		return variable{Type: "bool", Default: pick(d, "", "true", "false"), Input: strconv.Quote(d.boolean())}
	}
	number := pick(d, d.number(), d.between(1000, 9999), d.number()+".5", "-"+d.number())
	return variable{Type: "number", Input: strconv.Quote(number)}
}

// paddedNumber draws a number with zeros that do not change its value.
func (d *dice) paddedNumber() string {
	return pick(d, d.between(2, 29)+"."+d.between(1, 9)+"0", d.number()+".0", pick(d, "0", "00")+d.number())
}

func drawPlainPrimitive(d *dice) question {
	return pick(d,
		variable{Type: "number", Input: d.number() + pick(d, "", ".25")},
		variable{Type: "string", Input: strconv.Quote(d.paddedNumber())},
		variable{Type: "string", Input: d.number()},
		variable{Type: "number", Input: strconv.Quote(d.number() + pick(d, "s", "GB", "%", " days"))})
}
