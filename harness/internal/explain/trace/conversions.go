package trace

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/safehcl"
)

// Conversion is a type that an expression applies to a value, where its result no longer shows what was lost.
type Conversion struct {
	Value *Value
	To    Target
	// Function is "convert" or "lookup". It is empty where a spelling is lost.
	Function string
	Where    hcl.Range
	// Local is the address of the local that holds the expression, if any.
	Local string
	// IsInner is set if the expression is only a part of that local or argument.
	IsInner bool
}

func (f frame) record(function string, v *Value, to Target) {
	conversion := Conversion{Value: v.Marked(f.marks), To: to, Function: function, Where: f.where}
	*f.recorded = append(*f.recorded, conversion)
}

// consume records the primitives in v whose spelling is lost when they are used as the type to,
// such as 1.10 in a template. A spelling that stands in the result is not lost.
func (f frame) consume(v *Value, to cty.Type, result string) {
	f.Spend(v.size)
	for _, part := range v.primitives() {
		written := cmp.Or(part.Original, part)
		losesDigits := to == cty.String && written.Spelling != "" && written.Spelling != safehcl.Format(written.Cty)
		if (written.Respelled || losesDigits) && !strings.Contains(result, written.Spelling) {
			f.record("", part, TargetOf(to))
		}
	}
}

// primitives returns the values without parts in v and in its alternatives, at any depth.
func (v *Value) primitives() (found []*Value) {
	for _, possible := range v.Possibilities() {
		if possible.Shape == Single {
			found = append(found, possible)
		}
		for _, part := range possible.elements() {
			found = append(found, part.primitives()...)
		}
	}
	return found
}

// callConvert evaluates convert(value, type).
func (f frame) callConvert(valueExpr, typeExpr hclsyntax.Expression) *Value {
	f.differ("convert")
	v := f.eval(valueExpr)
	to := f.host.ReadType(typeExpr, f.source)
	steps, limit := v.Cost(to)
	f.Spend(steps)
	if limit != nil {
		v = Unchecked(f.where, limit)
	}
	f.record("convert", v, to)
	if _, fits := to.Convert(v.Cty); !fits && f.attempt != &f.outermost {
		f.cannotTake("convert", v) // try must see the error; elsewhere the report of the conversion has it
	}
	return v.Received(to).Marked(v.AllMarks() & Sensitive)
}
