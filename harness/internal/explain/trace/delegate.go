package trace

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"tfkata/harness/internal/safehcl"
)

// delegate lets hcl and cty compute a new value from wholly known operands. Their
// diagnostics are not passed on, because they may quote a sensitive value.
func (f frame) delegate(name string, operation function.Function, operands ...*Value) *Value {
	var marks Marks
	literals := make([]hclsyntax.Expression, len(operands))
	for i, operand := range operands {
		f.charge(operand.size + 1 + len(operand.Parts)*len(operand.Parts)/comparisonsPerValue)
		if operand.partlyUnknown || operand.depth > maxUnifiedDepth || holdsHugeNumber(operand) {
			return Unchecked(f.where, operand.Problem).Marked(operand.AllMarks() & Uncomputed)
		}
		marks |= operand.AllMarks()
		if parameter(operation, 0).AllowMarked { // each element keeps the engine's marks to itself
			marks &^= operand.innerMarks & engineMarks
		}
		literals[i] = &hclsyntax.LiteralValueExpr{Val: operand.Cty, SrcRange: f.where}
	}
	f.chargeGrowth(name, operands)
	call := &hclsyntax.FunctionCallExpr{Name: name, Args: literals}
	result, diags := call.Value(&hcl.EvalContext{Functions: map[string]function.Function{name: operation}})
	if diags.HasErrors() {
		return f.given(marks).cannotTake(name, operands...)
	}
	written := map[string]*Value{}
	for _, operand := range operands {
		for _, part := range slices.Backward(operand.Parts) {
			written[safehcl.Format(part.Value.Cty)] = part.Value
		}
	}
	return f.located(result, written).Marked(marks)
}

// located wraps a function's result. A part that is an element of an operand keeps that element's place.
func (f frame) located(result cty.Value, written map[string]*Value) *Value {
	f.charge(1)
	if !safehcl.InRange(result) {
		stopAt(errHugeNumber)
	}
	if v := written[safehcl.Format(result)]; v != nil && v.Cty.RawEquals(result) {
		return v
	}
	return wrap(result, f.where, false, func(part cty.Value) *Value { return f.located(part, written) })
}

func parameter(operation function.Function, i int) function.Parameter {
	if fixed := operation.Params(); i < len(fixed) {
		return fixed[i]
	}
	if rest := operation.VarParam(); rest != nil {
		return *rest
	}
	return function.Parameter{Type: Any}
}

// callLibrary calls a function of the [library], and records the spellings that are lost in it.
func (f frame) callLibrary(name string, args []*Value) *Value {
	switch {
	case name == "contains" && len(args) == 2 && args[1].Cty.IsNull():
		return f.given(Uncertain).cannotTake(name, args...) // the engines refuse this, but their next cty will not
	case name == "element" && len(args) == 2 && strings.HasPrefix(safehcl.Format(args[1].Cty), "-"):
		f.differ("element(..., -1)")
	case name == "strcontains":
		f.differ(name)
	}
	for i, arg := range args { // as hcl would, but each element remembers how it is written
		if want := parameter(library[name], i).Type; want.IsCollectionType() && arg.Shape == Sequence {
			args[i] = f.convert(name, arg, want)
		}
	}
	result := f.delegate(name, library[name], args...)
	var shown string
	isNew, to := false, Any
	for _, part := range result.primitives() {
		isNew = isNew || part.Where == f.where
		if part.Where == f.where && part.Cty.Type() == cty.String && !strings.HasSuffix(name, "encode") {
			shown, to = safehcl.Format(result.Cty), cty.String
			break
		}
	}
	for i, arg := range args {
		switch want := parameter(library[name], i).Type; {
		case want == cty.String, partType(want, "") == cty.String:
			f.consume(arg, cty.String, "")
		case want.HasDynamicTypes() && isNew && name != "tobool" && name != "tonumber":
			f.consume(arg, to, shown)
		}
	}
	return result
}
