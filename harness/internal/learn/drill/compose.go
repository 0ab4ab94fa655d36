package drill

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// The forms of an [expression].
const (
	conditional = "$1 ? $2 : $3"
	comparison  = "$1 $2 $3"
	contains    = "contains($1, $2)"
	merge       = "merge($1, $2)"
	lookup      = `lookup($1, "$2", $3)`
	try         = "try($1, $2)"
	coalesce    = "coalesce($1, $2)"
	can         = "can($1)"
)

func apply(form string, operands ...string) expression {
	e := expression{form: form}
	copy(e.operands[:], operands)
	return e
}

// plot is the heart of a hard question: a value, and what is done with it.
type plot struct {
	subject attribute
	use     expression
}

func (a attribute) in(form string, operands ...string) plot { return plot{a, apply(form, operands...)} }

// compose builds a module around one of the plots. How the value gets there,
// and where it goes afterwards, is drawn anew each time.
func (d *dice) compose(plots ...plot) module {
	p := pick(d, plots...)
	m := d.deliver(p.subject)
	if d.oneIn(5) {
		m.child.Type, m.last = pick(d, p.subject.constraint, "any"), p.use
		return m
	}
	m.first = p.use
	return d.carryOn(m)
}

// deliver draws a module whose variable is the value, or holds it.
func (d *dice) deliver(a attribute) module {
	m := module{name: d.fresh(objectNames), fromEnvironment: d.oneIn(4)}
	route := d.IntN(6)
	switch {
	case route > 3, strings.HasPrefix(a.constraint, "set(object"): // that type is too long to stand in another
		m.name, m.root = a.name, variable{Type: a.constraint, Input: a.input}
		if m.fromEnvironment {
			m.root.Input = strings.Trim(a.input, `"`)
		}
	case route == 0:
		key := d.fresh(mapKeys)
		m.root, m.path = variable{Type: "map(" + a.constraint + ")", Input: mapping(key + " = " + a.input)}, "."+key
	case route == 1:
		m.root, m.path = d.list(a.constraint, a.input), "[0]"
	default:
		omitted := a.withDefault(a.input).omitted()
		if a.input == "null" {
			omitted = a.optional().omitted()
		}
		m.root, m.path = d.object(pick(d, a, omitted), d.maybe(d.undeclared())), "."+a.name
	}
	return m
}

// carryOn may hand the module's result to a child, and may then use it once more.
func (d *dice) carryOn(m module) module {
	if !m.hasChild() && d.oneIn(3) {
		m.child = d.receiver(m.result())
	}
	if d.oneIn(2) {
		m.last = d.use(m.result())
	}
	if !m.hasChild() && m.first.form == "" { // it needs no local
		m.first, m.last = m.last, m.first
	}
	return m
}

// receiver draws a child's variable that suits the value, more or less.
func (d *dice) receiver(value cty.Value) variable {
	switch {
	case isBlocked(value), value.IsNull():
		return variable{Type: "string", Default: pick(d, "", d.word()), Nullable: pick(d, "", "false")}
	case value.Type().IsPrimitiveType():
		return variable{Type: pick(d, "string", "string", "number", "any")}
	case hasKeys(value):
		return variable{Type: pick(d, "map(string)", "map(any)", "any")}
	}
	return variable{Type: pick(d, "list(string)", "set(string)", "list(any)")}
}

// use draws an expression that suits the value.
func (d *dice) use(value cty.Value) expression {
	word, number := d.word(), d.number()
	orElse := pick(d, apply(coalesce, "@", word), apply(conditional, "@ != null", "@", word), apply(try, "@", word))
	switch {
	case isBlocked(value), value.IsNull():
		return orElse
	case value.Type() == cty.Bool:
		return apply(conditional, "@", number, pick(d, word, d.number()))
	case value.Type().IsPrimitiveType():
		twin := d.twin(value)
		return pick(d, orElse, apply(comparison, "@", pick(d, "==", "!="), twin), apply(contains, sequence(twin), "@"))
	case hasKeys(value):
		key := pick(d, append(slices.Sorted(maps.Keys(value.AsValueMap())), d.fresh(mapKeys))...)
		return pick(d, apply(lookup, "@", key, number), apply(try, "@."+key, word), apply(can, "@."+key),
			apply(merge, "@", mapping(key+" = "+number)))
	case value.LengthInt() > 0 && value.AsValueSlice()[0].Type().IsPrimitiveType():
		return pick(d, apply(contains, "@", d.twin(value.AsValueSlice()[0])), apply(try, "@[1]", word))
	}
	return apply("length(@)")
}

// twin writes a number or a bool, or a string that spells one, with or without quotes.
func (d *dice) twin(value cty.Value) string {
	bare := strings.Trim(formatAnswer(value), `"`)
	if _, isLiteral := readLiteral(bare); isLiteral && d.oneIn(2) {
		return bare
	}
	return strconv.Quote(bare)
}

// sequenceOf draws a list or a set, which is given one or two numbers.
func (d *dice) sequenceOf(kind string) attribute {
	numbers := d.values("number")
	return d.holding(pick(d, d.list(kind, numbers...), d.list(kind, numbers...), setOf(kind, numbers...)))
}
