package trace

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// The limits. A step is one expression evaluated, or one value copied or converted.
const (
	maxStepsPerExpression = 200_000
	maxSteps              = 1_000_000
	maxRecursion          = 10_000
	// cty's time to unify two types, or to word their mismatch, can double with each level.
	maxUnifiedDepth = 10
	maxUnifiedSize  = 2000

	// bytesPerValue is the length of string that counts as one value.
	bytesPerValue      = 8
	stepsToPrintNumber = 10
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

// Exhausted gives an error once the steps for the whole root module are used up.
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

// tooLarge gives an error for a value that is not safe to walk.
func (v *Value) tooLarge() error {
	switch {
	case v.size > constraint.MaxValues:
		return constraint.ErrTooManyValues
	case v.depth > safehcl.MaxNesting:
		return message.NestedTooDeep.Err(strconv.Itoa(safehcl.MaxNesting))
	}
	return nil
}

// Cost estimates the steps of converting v and its alternatives. Its error
// names the limit that this would pass.
func (v *Value) Cost(to constraint.Target) (int, error) {
	if err := v.tooLarge(); err != nil {
		return 0, err
	}
	own, err := to.Cost(v.knownParts())
	if err != nil {
		return own, err
	}
	others, err := v.costOfAlternatives(to)
	return max(own, v.size) + others, err
}

func (v *Value) costOfAlternatives(to constraint.Target) (total int, err error) {
	add := func(steps int, failed error) {
		total, err = total+steps, failed
		if err == nil && total > constraint.MaxValues {
			err = constraint.ErrTooManyValues
		}
	}
	for i := 0; i < len(v.Alternatives) && err == nil; i++ {
		add(v.Alternatives[i].Cost(to))
	}
	for i := 0; v.hasAlternatives && i < len(v.Parts) && err == nil; i++ {
		add(v.Parts[i].Value.costOfAlternatives(v.TargetOfPart(i, to)))
	}
	return total, err
}
