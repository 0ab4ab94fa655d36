package tip

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// NullGuards lists the validation conditions that rely on && or || to keep a
// null from the other operand, as "x != null && x > 1" does. They crash on null
// before Terraform 1.12 and OpenTofu 1.10, which always evaluate both operands.
// The ranges are in the order of the files' names and lines.
func NullGuards(files kata.Files) (found []hcl.Range) {
	for _, name := range files.Names() {
		if !kata.IsConfig(name) {
			continue
		}
		for _, r := range rulesOf(variablesIn(name, files[name])...) {
			if r.condition.has(r.reliesOnShortCircuit) {
				found = append(found, r.where)
			}
		}
	}
	return found
}

// NullGuardNote warns of the [NullGuards] in the files of the exercise in dir, or gives "".
// It is for an answer that has passed, and so has run on an engine that lets it.
func NullGuardNote(dir string, files kata.Files) string {
	var places []string
	for _, guard := range NullGuards(files) {
		guard.Filename = path.Join(dir, guard.Filename)
		places = append(places, safehcl.ProblemAt(guard, "").Place())
	}
	if places == nil {
		return ""
	}
	return message.NullGuardNote.With(strings.Join(places, ", "))
}

// reliesOnShortCircuit is true of a reference that crashes on a null, inside an
// operand of && or || whose other operand tests that very value for null.
func (r rule) reliesOnShortCircuit(reference *term) bool {
	if !reference.is(aReference, anIndex) {
		return false
	}
	// The safe values are not null where the reference counts, on any engine.
	var guarded, safe []string
	if r.variable.Arguments["nullable"].Literal().RawEquals(cty.False) {
		safe = append(safe, "var."+r.variable.Name)
	}
	for inner := reference; inner.outer != nil; inner = inner.outer {
		outer := inner.outer
		switch place := slices.Index(outer.parts, inner); {
		case outer.is("try", "can"):
			return false
		case outer.is("&&", "||"):
			guarded = append(guarded, nullMakes(outer.part(1-place), outer.is("||"))...)
		case outer.is(aChoice) && place > 0: // it is safe in the result that a null does not choose
			safe = append(safe, nullMakes(outer.part(0), place == 2)...)
		}
	}
	return slices.ContainsFunc(guarded, func(value string) bool {
		return !slices.Contains(safe, value) && crashesOnNull(value, reference)
	})
}

// nullMakes lists the values whose being null is enough to give test this result.
func nullMakes(test *term, result bool) []string {
	chain, comparison := "&&", "!="
	if result {
		chain, comparison = "||", "=="
	}
	left, right := test.part(0), test.part(1)
	switch {
	case test.is(aNegation):
		return nullMakes(left, !result)
	case test.is(chain):
		return append(nullMakes(left, result), nullMakes(right, result)...)
	case test.is(comparison) && right.text() == "null":
		return []string{left.text()}
	case test.is(comparison) && left.text() == "null":
		return []string{right.text()}
	}
	return nil
}

var takesNull = strings.Fields("== != coalesce jsonencode merge tobool tolist tomap tonumber toset tostring")

// crashesOnNull reports whether a reference fails, or what it is handed to, when value is null.
func crashesOnNull(value string, reference *term) bool {
	text, user := reference.text(), reference.outer
	if text == value {
		return !user.is(takesNull...) && !user.is(aTuple, anObject, aSplat, aChoice)
	}
	return strings.HasPrefix(text, value+".") || strings.HasPrefix(text, value+"[")
}
