package constraint

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// MaxValues limits one value with all its parts. Defaults inside defaults
// multiply, so a short type can make a vast value.
const MaxValues = 200_000

// The errors of the limits that hold outside conversions too.
var (
	ErrTooManyValues = message.ExplainTooManyValues.Err(strconv.Itoa(MaxValues))
	ErrHugeNumber    = message.NumberOutOfRange.Err(strconv.Itoa(safehcl.MaxExponent))
)

const (
	// cty compares the types of a list's elements pair by pair.
	maxListLength  = 10_000
	maxComparisons = maxListLength * maxListLength
	// So many comparisons take about as long as converting one value.
	comparisonsPerValue = 500
	// Each set inside a set doubles the time to sort the outer one.
	maxSetNesting = 8
)

// Cost estimates the work of [Target.Convert], in values. Its error names the
// limit that the conversion would pass.
func (t Target) Cost(v cty.Value) (int, error) {
	var e estimate
	e.add(v, t, 0)
	return int(e.values + e.comparisons/comparisonsPerValue), e.err
}

// BecomesHugeNumber reports whether v is a string that converts to a number out of range.
func BecomesHugeNumber(v cty.Value) bool {
	if v.Type() != cty.String || !v.IsKnown() || v.IsNull() {
		return false
	}
	number, err := cty.ParseNumberVal(v.AsString())
	return err == nil && !safehcl.InRange(number)
}

type estimate struct {
	values, valuesUnderAny, comparisons int64
	err                                 error
}

func (e *estimate) add(v cty.Value, to Target, setNesting int) {
	if to.Declared.IsSetType() {
		setNesting++
	}
	if to.Declared == Any {
		e.valuesUnderAny++
	}
	e.values++
	switch {
	case e.err != nil:
	case e.values > MaxValues:
		e.err = ErrTooManyValues
	case setNesting > maxSetNesting:
		e.err = message.ExplainSetsTooDeep.Err(strconv.Itoa(maxSetNesting))
	case !v.IsKnown() || v.IsNull():
	case v.CanIterateElements():
		e.addParts(v, to, setNesting)
	case to.Declared == cty.Number && BecomesHugeNumber(v):
		e.err = ErrHugeNumber
	}
}

func (e *estimate) addParts(v cty.Value, to Target, setNesting int) {
	before, present := *e, map[string]bool{}
	for i, it := 0, v.ElementIterator(); e.err == nil && it.Next(); i++ {
		key, part := it.Element()
		name := strconv.Itoa(i)
		if hasKeys(v) {
			name = key.AsString()
			present[name] = !part.IsNull()
		}
		e.add(part, to.Part(name), setNesting)
	}
	if to.Declared.IsObjectType() {
		for name := range to.Declared.AttributeTypes() {
			fallback := to.DefaultOf(name)
			switch {
			case !present[name]:
				e.add(fallback, to.Part(name), setNesting)
			case e.err == nil && !fallback.IsNull() && hasKeys(fallback):
				for range cty.DeepValues(fallback) { // explain compares its keys with those of the value
					e.values++
				}
			}
		}
	}
	if comparesElements(to.Declared) {
		// To settle an any, cty may compare all that lies under it, at every depth.
		underAny := e.valuesUnderAny - before.valuesUnderAny
		e.comparisons += max(int64(v.LengthInt())*(e.values-before.values), underAny*underAny)
	}
	if e.comparisons > maxComparisons && e.err == nil {
		e.err = message.ExplainTooLong.Err(strconv.Itoa(maxListLength))
	}
}

func hasKeys(v cty.Value) bool { return v.Type().IsObjectType() || v.Type().IsMapType() }

func comparesElements(t cty.Type) bool {
	isMapOfStructures := t.IsMapType() && !t.ElementType().IsPrimitiveType()
	return t.IsListType() || isMapOfStructures || t.IsSetType() && t.ElementType() == Any
}
