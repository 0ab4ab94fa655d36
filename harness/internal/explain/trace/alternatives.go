package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
)

// These keep values that are not used from growing past the limits, and so
// making the used ones unknown.
const (
	maxUnusedSize         = 5000
	maxUnusedAlternatives = 50
)

// oneOf is an unknown value that will be one of the options.
func oneOf(where hcl.Range, options ...*Value) *Value {
	return Unknown(where).or(Uncertain, options...)
}

// or gives v with further alternatives, which get the marks.
func (v *Value) or(marks Marks, options ...*Value) *Value {
	if len(options) == 0 {
		return v
	}
	return v.with(func(result *Value) {
		result.Alternatives = slices.Clip(result.Alternatives)
		for _, option := range options {
			for _, alternative := range option.Marked(marks).Possibilities() {
				if alternative.isWorthChecking(len(result.Alternatives)) {
					result.Alternatives, result.hasAlternatives = append(result.Alternatives, alternative), true
					result.size, result.depth = result.size+alternative.size, max(result.depth, alternative.depth)
				}
			}
		}
	})
}

func (v *Value) isWorthChecking(earlierAlternatives int) bool {
	if v.Marks.Has(Unused) { // it is searched only for attributes that would be dropped
		return len(v.Parts) > 0 && v.size <= maxUnusedSize && earlierAlternatives < maxUnusedAlternatives
	}
	return !v.IsUnknown() || v.file != "" || v.Problem != nil && !failed(v)
}

// Possibilities gives v without its alternatives, and then each of them.
func (v *Value) Possibilities() []*Value {
	if len(v.Alternatives) == 0 {
		return []*Value{v}
	}
	alone := v.with(func(c *Value) { c.Alternatives = nil })
	all := []*Value{alone}
	for _, alternative := range v.Alternatives {
		alone.size -= alternative.size
		all = append(all, alternative.Marked(v.Marks))
	}
	return all
}

// distribute applies an operation to v and to each of its alternatives.
// Every result keeps the marks of its operand.
func (f frame) distribute(v *Value, operation func(frame, *Value) *Value) *Value {
	results := v.Possibilities()
	for i, operand := range results {
		results[i] = operation(f.given(operand.Marks), operand).Marked(operand.Marks)
		f = f.aside()
	}
	return results[0].or(Uncertain, results[1:]...)
}

// WithoutNullAlternatives gives v as a variable with nullable = false takes it.
func (v *Value) WithoutNullAlternatives() *Value {
	all := v.Possibilities()
	return all[0].or(Uncertain, slices.DeleteFunc(all[1:], func(v *Value) bool { return v.Cty.IsNull() })...)
}
