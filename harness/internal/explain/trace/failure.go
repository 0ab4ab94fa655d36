package trace

import (
	"errors"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Failure is an expression that is an error to the engine. Its sentence quotes no value.
type Failure struct {
	error
	Where hcl.Range
	// Marks has [Uncertain] if other inputs may not fail, or may not get here.
	Marks Marks
}

// Failure returns the error that left v unknown, or nil.
func (v *Value) Failure() *Failure {
	failure, _ := errors.AsType[*Failure](v.Problem)
	return failure
}

func failed(v *Value) bool { return v.Failure() != nil }

// attempt collects what goes wrong in an expression, as hcl's diagnostics do:
// an error counts even in a part that the result does not keep.
type attempt struct {
	failures []*Failure
	// doubts counts the unknown results, each of which may yet be an error.
	doubts int
}

// fail records that the current expression is an error, and gives an unknown in its place.
func (f frame) fail(why error) *Value {
	failure := &Failure{error: why, Where: f.where, Marks: f.marks}
	f.attempt.failures = append(f.attempt.failures, failure)
	return Unchecked(f.where, failure).Marked(f.marks)
}

// cannotTake fails an operation, and names the types of its operands.
func (f frame) cannotTake(operation string, operands ...*Value) *Value {
	types := make([]string, len(operands))
	for i, operand := range operands {
		f, types[i] = f.given(operand.Marks), operand.typeName()
	}
	return f.fail(message.ExplainCannotTake.Err(operation, strings.Join(types, ", ")))
}

func (v *Value) typeName() string {
	switch {
	case v.Cty.IsNull():
		return "null"
	case v.Open:
		return v.Shape.String()
	default:
		return safehcl.TypeName(v.Cty.Type())
	}
}

// given is the frame for what depends on a value with these marks.
func (f frame) given(marks Marks) frame {
	f.marks |= marks & (Hidden | Uncertain | Unused)
	return f
}

// apart is the frame for an expression whose errors do not end the one around it.
func (f frame) apart() frame {
	f.attempt = &attempt{}
	return f
}

// aside is the frame for an expression that the engine may never evaluate.
func (f frame) aside() frame { return f.apart().given(Uncertain) }

// unused is the frame for an expression that the known inputs do not select.
func (f frame) unused() frame { return f.aside().given(Unused) }

// tryOut evaluates an argument of try or can. If it fails, the result is nil, and
// marks say what that depends on. One that uses anything unknown may yet fail.
func (f frame) tryOut(arg hclsyntax.Expression) (result *Value, marks Marks, mayFail bool) {
	outer, recorded := f, []Conversion{}
	f = f.apart()
	f.marks, f.recorded = f.marks&^Uncertain, &recorded
	result = f.eval(arg)
	if len(f.attempt.failures) > 0 {
		return nil, f.attempt.failures[0].Marks, true
	}
	for _, conversion := range recorded {
		conversion.Value = conversion.Value.Marked(Uncertain) // try catches what the type blocks
		*outer.recorded = append(*outer.recorded, conversion)
	}
	return result, 0, f.attempt.doubts > 0 || result.partlyUnknown
}

func (f frame) try(args []hclsyntax.Expression) *Value {
	var candidates []*Value
	var marks Marks
	for _, arg := range args {
		result, dependsOn, mayFail := f.tryOut(arg)
		marks |= dependsOn
		if !mayFail && len(candidates) == 0 {
			return result.Marked(marks)
		}
		if result != nil {
			candidates = append(candidates, result)
		}
		if !mayFail {
			break
		}
	}
	if len(candidates) == 0 {
		return f.given(marks).fail(message.ExplainEveryTryFails.Err())
	}
	return f.firstOf(candidates...).Marked(marks)
}

func (f frame) can(arg hclsyntax.Expression) *Value {
	f.recorded = new([]Conversion) // no value leaves can
	result, marks, mayFail := f.tryOut(arg)
	switch {
	case result == nil:
		return single(cty.False, f.where).Marked(marks)
	case mayFail:
		return Unknown(f.where).Marked(result.Marks & Uncomputed)
	default:
		return single(cty.True, f.where).Marked(result.AllMarks() &^ engineMarks)
	}
}

// firstOf is whichever candidate the engine can use first. Where the files decide that in
// a way that is [Uncomputed], the later ones may never arrive, whatever the inputs are.
func (f frame) firstOf(candidates ...*Value) *Value {
	for i, candidate := range candidates {
		if candidate.IsUnknown() && candidate.Marks.Has(Uncomputed) {
			return oneOf(f.where, candidates[:i+1]...).Marked(Uncomputed)
		}
	}
	return oneOf(f.where, candidates...)
}
