package drill

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// variable is the ordinary question: what arrives here? Its fields are HCL, and
// are empty where the variable has no such setting, or is given no input.
type variable struct {
	Type     string `json:"type"`
	Default  string `json:"default"`
	Nullable string `json:"nullable"`
	Input    string `json:"input"`
}

func (v variable) rows() [][]string {
	return append(v.settings(), []string{message.DrillInput.String(), cmp.Or(v.Input, message.DrillNoInput.String())})
}

func (v variable) settings() [][]string {
	rows := [][]string{{"type", v.Type}, {"default", v.Default}, {"nullable", v.Nullable}}
	return slices.DeleteFunc(rows, func(row []string) bool { return row[1] == "" })
}

func (v variable) trial() explain.Trial {
	return explain.Trial{Type: v.Type, Default: v.Default, Value: v.Input, NotNullable: v.Nullable == "false"}
}

func (v variable) solve() (*card, error) {
	trial := v.trial()
	if v.Input == "" { // the default passes through the type as an input would
		trial.Value, trial.Default = v.Default, ""
	}
	arrives, findings, err := evaluate(trial)
	if err != nil {
		return nil, err
	}
	p, err := v.place()
	expectedBy := func(b *belief) (expected []cty.Value) {
		for _, r := range b.rules {
			expected = append(expected, p.under(r))
		}
		return expected
	}
	return &card{given: p.given, want: p.want, arrives: arrives, findings: findings, expectedBy: expectedBy}, err
}

// evaluate asks explain what arrives, and fails unless explain is sure.
func evaluate(trial explain.Trial) (cty.Value, []explain.Finding, error) {
	report, err := explain.Value(context.Background(), trial)
	switch {
	case err != nil:
		return blocked, nil, err
	case report.Result != nil:
		return *report.Result, report.Findings, nil
	case report.Has(explain.Blocked):
		return blocked, report.Findings, nil
	}
	return blocked, nil, fmt.Errorf("no sure result for %s", trial.Value)
}

// place gives the place of the variable as a whole.
func (v variable) place() (place, error) {
	p := place{variable: v}
	constraint, err := safehcl.ParseExpression("", []byte(v.Type), maxAnswerBytes)
	if err != nil {
		return p, err
	}
	// explain has refused a question in which any of these is malformed.
	p.want, p.defaults, _ = typeexpr.TypeConstraintWithDefaults(constraint)
	p.given, _ = readLiteral(cmp.Or(v.Input, v.Default))
	p.fallback, _ = readLiteral(v.Default)
	return p, nil
}

// readLiteral gives null for a source that is no literal.
func readLiteral(source string) (value cty.Value, readable bool) {
	expr, err := safehcl.ParseExpression("", []byte(source), maxAnswerBytes)
	if err == nil {
		value, err = safehcl.Literal(expr)
	}
	if err != nil {
		return null, false
	}
	return value, true
}

// A rule is how a believer departs from the engines. It is asked at every place
// of an input, outermost first, and says whether it applies there, and if so
// what the believer expects: a value, blocked or absent.
type rule func(p place) (expected cty.Value, applies bool)

var (
	null = cty.NullVal(cty.DynamicPseudoType)
	// absent is an attribute or an element that is not in what arrives.
	absent = cty.NilVal
)

func isAbsent(value cty.Value) bool { return value == absent }

// place is the variable itself, or one element or attribute in it.
type place struct {
	variable variable
	// depth is 0 for the variable, 1 for its elements or attributes, and so on.
	depth int
	// want is the type at this place, and parent is the type around it.
	want, parent cty.Type
	// given is the input at this place. It is null where the input omits it.
	given cty.Value
	// fallback is the default of the variable or the attribute, or null.
	fallback cty.Value
	// defaults are those inside want, or nil.
	defaults *typeexpr.Defaults

	// Only an attribute has these.
	name                          string
	optional, omitted, undeclared bool

	rule rule
}

// holds reports whether the input here is a value of this primitive type.
func (p place) holds(primitive cty.Type) bool { return p.given.Type() == primitive }

func (p place) isVariable() bool   { return p.depth == 0 }
func (p place) isAttribute() bool  { return p.name != "" }
func (p place) hasDefault() bool   { return !p.fallback.IsNull() }
func (p place) notNullable() bool  { return p.variable.Nullable == "false" }
func (p place) explicitNull() bool { return p.given.IsNull() && !p.omitted }

// under gives what someone expects here who follows r, and is right in all else.
func (p place) under(r rule) cty.Value {
	p.rule = r
	if expected, applies := r(p); applies {
		return expected
	}
	return p.usual()
}

// usualFor is [place.usual] for another input.
func (p place) usualFor(given cty.Value) cty.Value {
	p.given = given
	return p.usual()
}

// usual does at this place what the engines do, and asks the rule again further
// in. It covers only the shapes that questions have.
func (p place) usual() cty.Value {
	refusesNull := p.isVariable() && p.notNullable()
	fitsTuple := isSequence(p.given) && p.want.IsTupleType() && p.given.LengthInt() == p.want.Length()
	switch {
	case p.undeclared:
		return absent
	case p.given.IsNull() && p.hasDefault() && (p.optional || refusesNull):
		return p.usualFor(p.fallback)
	case p.given.IsNull() && (refusesNull || p.omitted && !p.optional):
		return blocked
	case p.given.IsNull(), p.want == cty.DynamicPseudoType:
		return p.given
	case p.want.IsPrimitiveType():
		if converted, err := convert.Convert(p.given, p.want); err == nil {
			return converted
		}
	case p.want.IsObjectType() && p.given.Type().IsObjectType():
		return cty.ObjectVal(p.attributes())
	case p.want.IsMapType() && p.given.Type().IsObjectType():
		members := p.given.AsValueMap()
		for key, member := range members {
			members[key] = p.inner("", p.elementType(), member).under(p.rule)
		}
		maps.DeleteFunc(members, func(_ string, member cty.Value) bool { return isAbsent(member) })
		return cty.ObjectVal(members)
	case p.want.IsSetType() && isSequence(p.given):
		return cty.TupleVal(sorted(distinct(p.elements())))
	case p.want.IsListType() && isSequence(p.given), fitsTuple:
		return cty.TupleVal(p.elements())
	}
	return blocked
}

// inner is the place one level further in. key names it in [typeexpr.Defaults].
func (p place) inner(key string, want cty.Type, given cty.Value) place {
	inner := place{variable: p.variable, depth: p.depth + 1, want: want, parent: p.want, given: given, fallback: null}
	if p.defaults != nil {
		inner.defaults = p.defaults.Children[key]
		if fallback, has := p.defaults.DefaultValues[key]; has {
			inner.fallback = fallback
		}
	}
	return inner
}

func (p place) attributes() map[string]cty.Value {
	places := map[string]place{}
	for name, want := range p.want.AttributeTypes() {
		at := p.inner(name, want, null)
		at.optional, at.omitted = p.want.AttributeOptional(name), true
		places[name] = at
	}
	for name, given := range p.given.AsValueMap() {
		at, declared := places[name]
		if !declared {
			at = p.inner(name, cty.DynamicPseudoType, given)
		}
		at.given, at.omitted, at.undeclared = given, false, !declared
		places[name] = at
	}
	expected := map[string]cty.Value{}
	for name, at := range places {
		at.name = name
		if value := at.under(p.rule); !isAbsent(value) {
			expected[name] = value
		}
	}
	return expected
}

// elements converts each element of a list, set or tuple, in the written order.
// An element past the end of a tuple stays as it is.
func (p place) elements() []cty.Value {
	elements := p.given.AsValueSlice()
	for i, element := range elements {
		if !p.want.IsTupleType() {
			elements[i] = p.inner("", p.elementType(), element).under(p.rule)
		} else if i < p.want.Length() {
			elements[i] = p.inner(strconv.Itoa(i), p.want.TupleElementType(i), element).under(p.rule)
		}
	}
	return slices.DeleteFunc(elements, isAbsent)
}

// elementType is a collection's element type, where any has become the type
// that all elements share. If they share none, no element fits it.
func (p place) elementType() cty.Type {
	if p.want.ElementType() != cty.DynamicPseudoType {
		return p.want.ElementType()
	}
	if converted, err := convert.Convert(p.given, p.want); err == nil {
		return converted.Type().ElementType()
	}
	return cty.EmptyTuple
}

// distinct keeps the first of each repeated value.
func distinct(values []cty.Value) []cty.Value {
	var kept []cty.Value
	for _, value := range values {
		if !slices.ContainsFunc(kept, value.RawEquals) {
			kept = append(kept, value)
		}
	}
	return kept
}

// sorted orders values as a set does: numbers by value, the rest by character.
func sorted(values []cty.Value) []cty.Value {
	characters := func(value cty.Value) string { return strings.Trim(safehcl.Format(value), `"`) }
	return slices.SortedStableFunc(slices.Values(values), func(a, b cty.Value) int {
		if a.Type() == cty.Number && b.Type() == cty.Number {
			return a.AsBigFloat().Cmp(b.AsBigFloat())
		}
		return strings.Compare(characters(a), characters(b))
	})
}
