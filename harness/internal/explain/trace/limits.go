package trace

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// The limits. A step is one expression evaluated, or one value copied or converted.
const (
	maxStepsPerExpression = 200_000
	maxSteps              = 1_000_000
	maxRecursion          = 10_000
	// maxValues limits one value with all its parts. Defaults inside defaults
	// multiply, so a short type can make a vast value.
	maxValues = 200_000
	// cty compares the types of a list's elements pair by pair.
	maxListLength  = 10_000
	maxComparisons = maxListLength * maxListLength
	// Each set inside a set doubles the time to sort the outer one.
	maxSetNesting = 8
	// cty's time to unify two types, or to word their mismatch, can double with each level.
	maxUnifiedDepth = 10
	maxUnifiedSize  = 2000

	// bytesPerValue is the length of string that counts as one value.
	bytesPerValue      = 8
	stepsToPrintNumber = 10
	// So many comparisons take about as long as converting one value.
	comparisonsPerValue = 500
)

var (
	errTooManyValues = message.ExplainTooManyValues.Err(strconv.Itoa(maxValues))
	errHugeNumber    = message.NumberOutOfRange.Err(strconv.Itoa(safehcl.MaxExponent))
)

// limitPassed unwinds from [stopAt] to the innermost [frame.withinLimits]. It is
// a panic, as in go/parser, so that no operation in between has to look for it.
type limitPassed struct{ error }

func stopAt(limit error) {
	if limit != nil {
		panic(limitPassed{limit})
	}
}

// withinLimits computes an expression, or gives an unknown with the limit that it passes.
func (f frame) withinLimits(expr hclsyntax.Expression) (result *Value) {
	f.recursion++
	defer func() {
		f.recursion--
		if stopped := recover(); stopped != nil {
			limit, isLimit := stopped.(limitPassed)
			if !isLimit {
				panic(stopped)
			}
			result = Unchecked(f.where, limit.error)
		}
	}()
	if f.recursion > maxRecursion {
		stopAt(message.NestedTooDeep.Err(strconv.Itoa(maxRecursion)))
	}
	f.charge(0)
	result = f.compute(expr)
	f.Spend(len(result.Alternatives)) // whatever uses the result goes through them
	stopAt(result.tooLarge())
	return result
}

// charge pays for work before it is done, or stops the expression that asks for too much.
func (e *Evaluator) charge(steps int) {
	if e.steps+steps > e.stepLimit {
		stopAt(message.ExplainTooManySteps.Err(strconv.Itoa(maxStepsPerExpression)))
	}
	e.Spend(steps)
	stopAt(e.Exhausted())
}

// Spend counts work that is done already, or that the size of a file bounds.
func (e *Evaluator) Spend(steps int) { e.steps += steps }

// Exhausted returns an error once the steps for the whole root module are used up.
// From then on only literals are evaluated.
func (e *Evaluator) Exhausted() error {
	if e.steps > maxSteps || e.ctx.Err() != nil {
		return message.ExplainTooManySteps.Err(strconv.Itoa(maxSteps))
	}
	return nil
}

// breadth is the steps to copy the outermost parts of values and of their alternatives.
func breadth(values ...*Value) (steps int) {
	for _, v := range values {
		steps += 1 + len(v.Parts) + len(v.KeyLosses) + breadth(v.Alternatives...)
	}
	return steps
}

// wideVerb matches a verb of format that pads to 100 characters or more, such as %500s.
var wideVerb = regexp.MustCompile(`%[^a-zA-Z]*\d{3}`)

// chargeGrowth pays for the functions whose work or result can be far larger than their arguments.
func (f frame) chargeGrowth(name string, args []*Value) {
	sum, product := 0, 1
	for _, arg := range args {
		sum, product = sum+arg.size, min(product*arg.size, maxSteps)
	}
	switch {
	case len(args) == 0:
	case strings.HasPrefix(name, "format") && wideVerb.MatchString(safehcl.Format(args[0].Cty)):
		f.charge(maxSteps)
	case name == "format":
		f.charge(args[0].size * sum)
	case name == "indent":
		spaces, _ := natural(args[0])
		f.charge(int(min(spaces, maxSteps)) * sum)
	case name == "distinct":
		f.charge(len(args[0].Parts) * sum / bytesPerValue)
	case slices.Contains([]string{"formatlist", "join", "regexall", "replace", "setproduct"}, name):
		f.charge(product)
	}
}

// tooLarge returns an error for a value that is not safe to walk.
func (v *Value) tooLarge() error {
	switch {
	case v.size > maxValues:
		return errTooManyValues
	case v.depth > safehcl.MaxNesting:
		return message.NestedTooDeep.Err(strconv.Itoa(safehcl.MaxNesting))
	}
	return nil
}

// becomesHugeNumber reports whether v is a string that converts to a number out of range.
func becomesHugeNumber(v cty.Value) bool {
	if v.Type() != cty.String || !v.IsKnown() || v.IsNull() {
		return false
	}
	number, err := cty.ParseNumberVal(v.AsString())
	return err == nil && !safehcl.InRange(number)
}

func holdsHugeNumber(v *Value) bool {
	return slices.ContainsFunc(v.primitives(), func(part *Value) bool { return becomesHugeNumber(part.Cty) })
}

// Cost estimates the steps of converting v and its alternatives, since cty cannot
// be interrupted. Its error names the limit that this would pass.
func (v *Value) Cost(to Target) (int, error) {
	e := estimate{err: v.tooLarge()}
	e.add(v, to, 0)
	if e.err != nil {
		return int(e.values), e.err
	}
	return max(int(e.values+e.comparisons/comparisonsPerValue), v.size) + e.ofAlternatives, nil
}

type estimate struct {
	values, valuesUnderAny, comparisons int64
	ofAlternatives                      int
	err                                 error
}

func (e *estimate) add(v *Value, to Target, setNesting int) {
	for i := 0; i < len(v.Alternatives) && e.err == nil; i++ {
		steps, err := v.Alternatives[i].Cost(to)
		e.ofAlternatives, e.err = e.ofAlternatives+steps, err
	}
	if to.Declared.IsSetType() {
		setNesting++
	}
	if to.Declared == Any {
		e.valuesUnderAny++
	}
	e.values++
	switch {
	case e.err != nil:
	case e.values > maxValues, e.ofAlternatives > maxValues:
		e.err = errTooManyValues
	case setNesting > maxSetNesting:
		e.err = message.ExplainSetsTooDeep.Err(strconv.Itoa(maxSetNesting))
	case v.Shape != Single:
		e.addParts(v, to, setNesting)
	case to.Declared == cty.Number && becomesHugeNumber(v.Cty):
		e.err = errHugeNumber
	}
}

func (e *estimate) addParts(v *Value, to Target, setNesting int) {
	before := *e
	for _, part := range v.Parts {
		e.add(part.Value, to.Part(part.Key), setNesting)
	}
	if to.Declared.IsObjectType() {
		for name := range to.Declared.AttributeTypes() {
			given, fallback := v.Member(name), to.DefaultOf(name)
			switch {
			case e.err != nil:
			case given == nil || given.Cty.IsNull():
				e.add(FromCty(fallback, v.Where, true), to.Part(name), setNesting)
			case ShapeOf(fallback.Type()) == Keyed: // explain compares its keys with those of the value
				e.values += int64(FromCty(fallback, v.Where, true).size)
			}
		}
	}
	if comparesElements(to.Declared) {
		// To settle an any, cty may compare all that lies under it, at every depth.
		underAny := e.valuesUnderAny - before.valuesUnderAny
		e.comparisons += max(int64(len(v.Parts))*(e.values-before.values), underAny*underAny)
	}
	if e.comparisons > maxComparisons && e.err == nil {
		e.err = message.ExplainTooLong.Err(strconv.Itoa(maxListLength))
	}
}

func comparesElements(t cty.Type) bool {
	isMapOfStructures := t.IsMapType() && !t.ElementType().IsPrimitiveType()
	return t.IsListType() || isMapOfStructures || t.IsSetType() && t.ElementType() == Any
}
