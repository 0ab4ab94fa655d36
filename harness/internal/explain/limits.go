package explain

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// MaxFileBytes is the limit of one file or flag.
const MaxFileBytes = 1 << 20

const (
	// Defaults inside defaults multiply, so a short type can make a vast value.
	maxValues = 200_000
	// cty compares the types of a list's elements pair by pair.
	maxListLength  = 10_000
	maxComparisons = maxListLength * maxListLength
	// Each set inside a set doubles the time to sort the outer one.
	maxSetNesting = 8
	maxSeconds    = 20
)

// scale weighs a conversion before cty starts on it.
type scale struct {
	values, untyped, comparisons int64
	excess                       string // the limit that was passed
}

func checkLimits(g *given, to target) error {
	var s scale
	if s.weigh(g.knownPart(), to, 0); s.excess != "" {
		return safehcl.ProblemAt(g.where, s.excess)
	}
	return nil
}

// knownPart is the value with the literal keys of open objects, which the walk visits too.
func (g *given) knownPart() cty.Value {
	if g.shape == single {
		return g.value
	}
	elements, members := []cty.Value{}, map[string]cty.Value{}
	for _, part := range g.parts {
		members[part.key] = part.knownPart()
		elements = append(elements, members[part.key])
	}
	if g.shape == sequence {
		return cty.TupleVal(elements)
	}
	return cty.ObjectVal(members)
}

func (s *scale) weigh(v cty.Value, to target, sets int) {
	if to.declared.IsSetType() {
		sets++
	}
	if to.declared == anyType {
		s.untyped++
	}
	switch s.values++; {
	case s.excess != "":
	case s.values > maxValues:
		s.excess = message.ExplainTooManyValues.With(strconv.Itoa(maxValues))
	case sets > maxSetNesting:
		s.excess = message.ExplainSetsTooDeep.With(strconv.Itoa(maxSetNesting))
	case !v.IsKnown() || v.IsNull():
	case v.CanIterateElements():
		s.weighParts(v, to, sets)
	case v.Type() == cty.String && to.declared == cty.Number:
		if number, err := cty.ParseNumberVal(v.AsString()); err == nil && !safehcl.InRange(number) {
			s.excess = message.NumberOutOfRange.With(strconv.Itoa(safehcl.MaxExponent))
		}
	}
}

func (s *scale) weighParts(v cty.Value, to target, sets int) {
	before, present := *s, map[string]bool{}
	for i, it := 0, v.ElementIterator(); it.Next(); i++ {
		key, part := it.Element()
		name := strconv.Itoa(i)
		if v.Type().IsObjectType() || v.Type().IsMapType() {
			name = key.AsString()
			present[name] = !part.IsNull()
		}
		s.weigh(part, to.part(name), sets)
	}
	if to.declared.IsObjectType() {
		for name := range to.declared.AttributeTypes() {
			if !present[name] {
				s.weigh(to.defaultOf(name), to.part(name), sets)
			}
		}
	}
	if comparesElements(to.declared) {
		// To settle an any, cty may compare all that lies under it, at every depth.
		untyped := s.untyped - before.untyped
		s.comparisons += max(int64(v.LengthInt())*(s.values-before.values), untyped*untyped)
	}
	if s.comparisons > maxComparisons && s.excess == "" {
		s.excess = message.ExplainTooLong.With(strconv.Itoa(maxListLength))
	}
}

func comparesElements(t cty.Type) bool {
	return t.IsListType() || t.IsMapType() && !t.ElementType().IsPrimitiveType() || t.IsSetType() && t.ElementType() == cty.DynamicPseudoType
}
