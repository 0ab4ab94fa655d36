// Package trace evaluates HCL expressions without an engine, and remembers where
// each part of the result is written. What it cannot work out is unknown, and the
// known parts around it are kept. All its work is counted against fixed limits,
// which is why it does not hand whole expressions to hcl.
package trace

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Marks qualify a value, its parts, and whatever is computed from it.
type Marks uint8

// The marks.
const (
	// Hidden values must not be printed.
	Hidden Marks = 1 << iota
	// Uncertain values may be different, or absent, when the engine runs.
	Uncertain
	// Unused values stand in a branch or a loop that the known inputs do not enter.
	Unused
	// Uncomputed unknowns are decided by the files, through a function that this package lacks.
	Uncomputed
	// Sensitive and Ephemeral are the engine's own marks, for which it refuses some uses.
	// Hidden errs towards hiding; these are set only where the engine is sure to set them.
	Sensitive
	Ephemeral

	engineMarks = Sensitive | Ephemeral
)

// Has reports whether any of the given marks is set.
func (m Marks) Has(marks Marks) bool { return m&marks != 0 }

// Shape tells how the parts of a value are addressed.
type Shape int

// The shapes.
const (
	Single   Shape = iota // a primitive, a null or an unknown
	Sequence              // a tuple, list or set
	Keyed                 // an object or map
)

func (s Shape) String() string { return [...]string{Sequence: "[...]", Keyed: "{...}"}[s] }

// Value is a value with its origin. Values are shared, so none is changed once it is made.
type Value struct {
	// Cty is the value itself. It is unknown if the value is Open.
	Cty   cty.Value
	Where hcl.Range
	Marks Marks
	Shape Shape
	// Parts lack the Marks of this value: [Value.Part] adds them.
	Parts []Part
	// Open is set if there may be parts besides the named ones.
	Open bool
	// Alternatives may stand in this value's place, such as the branches of a
	// conditional. Each is Uncertain or Unused, and has no alternatives of its own.
	Alternatives []*Value
	// KeyLosses happened when this object was read.
	KeyLosses []KeyLoss

	// Spelling is a number, or a YAML scalar, as it stands in the file.
	Spelling string
	// Respelled is set if YAML reads the Spelling as something that prints differently.
	Respelled bool
	// Original is the primitive as written, if an expression has converted it since.
	Original *Value
	// Implied is set for what nobody gave: the value of an omitted attribute, or a null default.
	Implied bool
	// Problem is why the value is unknown, if the reason deserves the user's attention.
	Problem error

	file      string         // the path, if this is the unread result of file()
	positions map[string]int // of the named Parts
	contents
}

// contents sums up a value's parts, so that no question about them needs a walk.
type contents struct {
	innerMarks    Marks
	size, depth   int
	partlyUnknown bool
}

// Part is an element, or a key with its value.
type Part struct {
	// Key is the key, or the position in digits.
	Key string
	// Unnamed is set if the key or position is not known.
	Unnamed bool
	// Where is the place of the key.
	Where hcl.Range
	// Implied is set for an attribute that a type constraint added.
	Implied bool
	Value   *Value
}

// KeyLoss is a key that does not arrive as it is written.
type KeyLoss struct {
	Key   string
	Where hcl.Range
	// RepeatedAt is the later place of the same key. If it is nil, YAML has changed the key's Spelling.
	RepeatedAt *hcl.Range
	Spelling   string
}

// Unknown is a value of which nothing is known.
func Unknown(where hcl.Range) *Value { return single(cty.DynamicVal, where) }

// Unchecked is an unknown value with a [Value.Problem].
func Unchecked(where hcl.Range, problem error) *Value {
	v := Unknown(where)
	v.Problem = problem
	return v
}

func single(value cty.Value, where hcl.Range) *Value {
	v := &Value{Cty: value, Where: where, contents: contents{size: 1, partlyUnknown: !value.IsKnown()}}
	if value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		v.size += len(value.AsString()) / bytesPerValue
	}
	return v
}

// container makes a tuple or an object. The keys of the named parts must be distinct.
func container(shape Shape, parts []Part, open bool, where hcl.Range) *Value {
	v := &Value{Cty: cty.DynamicVal, Where: where, Shape: shape, Parts: parts, Open: open}
	v.size, v.partlyUnknown = 1, open
	if shape == Keyed {
		v.positions = make(map[string]int, len(parts))
	}
	values := make([]cty.Value, len(parts))
	for i, part := range parts {
		inner := part.Value
		values[i] = inner.Cty
		v.innerMarks |= inner.AllMarks()
		v.size, v.depth = v.size+inner.size+len(part.Key)/(4*bytesPerValue), max(v.depth, inner.depth+1)
		v.partlyUnknown = v.partlyUnknown || inner.partlyUnknown
		switch {
		case shape == Sequence && open:
			parts[i].Key, parts[i].Unnamed = "", true
		case shape == Sequence:
			parts[i].Key, parts[i].Unnamed = strconv.Itoa(i), false
		case !part.Unnamed:
			v.positions[part.Key] = i
		}
	}
	if !open && shape == Sequence {
		v.Cty = cty.TupleVal(values)
	} else if !open {
		members := make(map[string]cty.Value, len(parts))
		for key, i := range v.positions {
			members[key] = values[i]
		}
		v.Cty = cty.ObjectVal(members)
	}
	return v
}

// FromCty wraps a value that is not written anywhere as it stands.
func FromCty(value cty.Value, where hcl.Range, implied bool) *Value {
	return wrap(value, where, implied, func(part cty.Value) *Value { return FromCty(part, where, implied) })
}

func wrap(value cty.Value, where hcl.Range, implied bool, wrapPart func(cty.Value) *Value) *Value {
	v := single(value, where)
	if value.IsKnown() && !value.IsNull() && value.CanIterateElements() {
		shape := ShapeOf(value.Type())
		var parts []Part
		for key, element := range value.Elements() {
			part := Part{Where: where, Implied: implied, Value: wrapPart(element)}
			if shape == Keyed {
				part.Key = key.AsString()
			}
			parts = append(parts, part)
		}
		v = container(shape, parts, false, where)
		v.Cty = value
	}
	v.Implied = implied
	return v
}

// ShapeOf is the shape of a type's values.
func ShapeOf(t cty.Type) Shape {
	switch {
	case t.IsObjectType(), t.IsMapType():
		return Keyed
	case t.IsTupleType(), t.IsListType(), t.IsSetType():
		return Sequence
	default:
		return Single
	}
}

// AllMarks are the marks of the value and of all its parts.
func (v *Value) AllMarks() Marks { return v.Marks | v.innerMarks }

// IsUnknown reports whether not even the shape is known.
func (v *Value) IsUnknown() bool { return v.Shape == Single && !v.Cty.IsKnown() }

// IsWhollyKnown reports whether every part is known.
func (v *Value) IsWhollyKnown() bool { return !v.partlyUnknown }

// Marked returns the value with these marks added.
func (v *Value) Marked(marks Marks) *Value {
	if v.Marks|marks == v.Marks {
		return v
	}
	return v.with(func(c *Value) { c.Marks |= marks })
}

// without returns the value with these marks taken from it and from its parts.
func (v *Value) without(marks Marks) *Value {
	if !v.AllMarks().Has(marks) {
		return v
	}
	return v.with(func(c *Value) {
		c.Marks, c.innerMarks, c.Parts = c.Marks&^marks, c.innerMarks&^marks, slices.Clone(c.Parts)
		for i, part := range c.Parts {
			c.Parts[i].Value = part.Value.without(marks)
		}
	})
}

// elements returns the values of the parts, with the marks that they inherit.
func (v *Value) elements() []*Value {
	values := make([]*Value, len(v.Parts))
	for i := range values {
		values[i] = v.Part(i)
	}
	return values
}

// Part returns the value of Parts[i], with the marks that it inherits.
func (v *Value) Part(i int) *Value { return v.Parts[i].Value.Marked(v.Marks) }

// Member returns the value under a key, or nil.
func (v *Value) Member(key string) *Value {
	if i, has := v.positions[key]; has {
		return v.Part(i)
	}
	return nil
}

// with returns a changed copy.
func (v *Value) with(change func(*Value)) *Value {
	changed := *v
	change(&changed)
	return &changed
}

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

// or returns v with further alternatives, which get the marks.
func (v *Value) or(marks Marks, options ...*Value) *Value {
	if len(options) == 0 {
		return v
	}
	return v.with(func(result *Value) {
		result.Alternatives = slices.Clip(result.Alternatives)
		for _, option := range options {
			for _, alternative := range option.Marked(marks).Possibilities() {
				if alternative.isWorthChecking(len(result.Alternatives)) {
					result.Alternatives = append(result.Alternatives, alternative)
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

// Possibilities returns v without its alternatives, and then each of them.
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

// WithoutNullAlternatives returns v as a variable with nullable = false takes it.
func (v *Value) WithoutNullAlternatives() *Value {
	all := v.Possibilities()
	return all[0].or(Uncertain, slices.DeleteFunc(all[1:], func(v *Value) bool { return v.Cty.IsNull() })...)
}
