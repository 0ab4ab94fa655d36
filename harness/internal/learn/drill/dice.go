package drill

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// dice draws the parts of questions, all as HCL.
type dice struct {
	*rand.Rand
	// used holds the words of the question being drawn, so that none repeats.
	used []string
}

func newDice(seed int64, stream uint64) *dice {
	return &dice{Rand: rand.New(rand.NewPCG(uint64(seed), stream))}
}

func (d *dice) roll(draw func(*dice) question) question {
	d.used = nil
	return draw(d)
}

func pick[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func shuffled[T any](d *dice, items ...T) []T {
	items = slices.Clone(items)
	d.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

// between draws from low to high, both included.
func (d *dice) between(low, high int) string { return strconv.Itoa(low + d.IntN(high-low+1)) }

// fresh draws one of the space-separated words that the question does not hold yet.
func (d *dice) fresh(words string) string {
	unused := slices.DeleteFunc(strings.Fields(words), func(word string) bool { return slices.Contains(d.used, word) })
	word := pick(d, unused...)
	d.used = append(d.used, word)
	return word
}

const (
	stringValues = "alpha amber basic beta blue bronze canary cold daily delta east edge fast gold gray green hot " +
		"hourly large local main micro nano north prod red silver slow small south stable stage warm weekly west"
	mapKeys     = "api app auth batch cron db dev docs jobs mail ops qa shop site web"
	objectNames = "alarm backup cache disk login network proxy queue scaling store"
	// These name strings that hold only digits, which callers tend to leave unquoted.
	digitNames  = "account build commit release serial ticket"
	stringNames = "channel cluster group label mode plan profile stack team tier zone"
	numberNames = "burst cores days delay limit memory quota shards size timeout ttl workers"
	boolNames   = "active audit debug locked managed public shared strict verbose"
)

func (d *dice) number() string  { return d.between(11, pick(d, 99, 99, 999)) }
func (d *dice) word() string    { return strconv.Quote(d.fresh(stringValues)) }
func (d *dice) boolean() string { return pick(d, "true", "false") }

// kind draws the name of a primitive type.
func (d *dice) kind() string { return pick(d, "string", "string", "number", "number", "bool") }

// value draws a value of the primitive type called kind.
func (d *dice) value(kind string) string {
	switch kind {
	case "string":
		return d.word()
	case "number":
		return d.number()
	default:
		return d.boolean()
	}
}

// values draws one or two values of a primitive type.
func (d *dice) values(kind string) []string {
	return []string{d.value(kind), d.value(kind)}[d.IntN(2):]
}

func sequence(elements ...string) string { return "[" + strings.Join(elements, ", ") + "]" }

func mapping(members ...string) string {
	if len(members) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

// list asks about a list of the elements, in a random order.
func (d *dice) list(elementType string, elements ...string) variable {
	return variable{Type: "list(" + elementType + ")", Input: sequence(shuffled(d, elements...)...)}
}

// keyed asks about a map of the elements, under random keys.
func (d *dice) keyed(elementType string, elements ...string) variable {
	members := shuffled(d, elements...)
	for i, element := range members {
		members[i] = d.fresh(mapKeys) + " = " + element
	}
	return variable{Type: "map(" + elementType + ")", Input: mapping(members...)}
}

// collection is either [dice.list] or [dice.keyed].
func (d *dice) collection(elementType string, elements ...string) variable {
	return pick(d, d.list, d.keyed)(elementType, elements...)
}

// nest puts a question inside a list, a map or an object.
func (d *dice) nest(inner variable) variable {
	if d.oneIn(3) {
		return d.object(d.holding(inner))
	}
	return d.collection(inner.Type, inner.Input)
}

// attribute is one attribute of an object. It is undeclared if constraint is
// empty, and omitted if input is.
type attribute struct{ name, constraint, input string }

// object asks about an object of the attributes, in a random order.
func (d *dice) object(attributes ...attribute) variable {
	var declared, given []string
	for _, a := range shuffled(d, attributes...) {
		if a.constraint != "" {
			declared = append(declared, a.name+" = "+a.constraint)
		}
		if a.input != "" {
			given = append(given, a.name+" = "+a.input)
		}
	}
	return variable{Type: "object(" + mapping(declared...) + ")", Input: mapping(given...)}
}

// attribute draws a required attribute of a primitive type, with an input that fits.
func (d *dice) attribute(kind string) attribute {
	names := map[string]string{"string": stringNames, "number": numberNames, "bool": boolNames}
	return attribute{d.fresh(names[kind]), kind, d.value(kind)}
}

// holding draws a required attribute with the type and the input of a question.
func (d *dice) holding(inner variable) attribute {
	return attribute{d.fresh(objectNames), inner.Type, inner.Input}
}

// fitting draws an attribute that arrives as it is written.
func (d *dice) fitting() attribute { return d.attribute(d.kind()) }

// converted draws a string attribute that is given a number.
func (d *dice) converted() attribute { return attribute{d.fresh(digitNames), "string", d.number()} }

// quoted draws a number attribute that is given a string of digits.
func (d *dice) quoted() attribute { return d.attribute("number").given(strconv.Quote(d.number())) }

// misfit draws a number attribute that is given a word.
func (d *dice) misfit() attribute { return d.attribute("number").given(d.word()) }

// undeclared draws an attribute that only the input has.
func (d *dice) undeclared() attribute {
	a := d.fitting()
	a.constraint = ""
	return a
}

// defaulted draws an optional attribute that has a default, and is omitted.
func (d *dice) defaulted() attribute {
	a := d.fitting()
	return a.withDefault(a.input).omitted()
}

func (a attribute) given(input string) attribute {
	a.input = input
	return a
}

func (a attribute) omitted() attribute { return a.given("") }

func (a attribute) optional() attribute {
	a.constraint = "optional(" + a.constraint + ")"
	return a
}

func (a attribute) withDefault(fallback string) attribute {
	a.constraint = fmt.Sprintf("optional(%s, %s)", a.constraint, fallback)
	return a
}

// maybe gives the attribute half of the time, and otherwise one that an object leaves out.
func (d *dice) maybe(a attribute) attribute { return pick(d, a, attribute{}) }
