package tip

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
)

// IsNullable reports whether a variable lacks nullable = false.
func IsNullable(variable *config.Block) bool {
	return !variable.Arguments["nullable"].Literal().RawEquals(cty.False)
}

// maxGuardedBytes is the longest expression that is searched for guards, which takes quadratic time.
const maxGuardedBytes = 2000

// reliesOnShortCircuit reports whether one operand of an && or an || fails on a null that the other is there
// to catch, as in "x != null && x > 1". The block is the outermost one around the expression.
func reliesOnShortCircuit(whole *term, block *config.Block) bool {
	neverNull := []string{"var", "local", "module", "each"}
	if !IsNullable(block) {
		neverNull = append(neverNull, "var."+block.Name)
	}
	return len(whole.text()) <= maxGuardedBytes && whole.has(func(t *term) bool {
		if _, isKey := t.declaredBy(); isKey || !t.is(aReference, anIndex) {
			return false
		}
		// The null may be x.a.b itself, or x.a, or x.
		values := []string{t.text()}
		for _, step := range t.path {
			values = append(values, string(t.source[t.Range().Start.Byte:step.SourceRange().End.Byte]))
		}
		return slices.ContainsFunc(values, func(value string) bool {
			return !slices.Contains(neverNull, value) && failsOnNull(t, value) && isGuarded(t, value)
		})
	})
}

// isGuarded reports whether only an && or an || keeps a null value from changing what the term's expression gives.
func isGuarded(t *term, value string) (guarded bool) {
	var result bool // what the guard makes of the null
	for ; t.outer != nil; t = t.outer {
		switch outer, place := t.outer, slices.Index(t.outer.parts, t); {
		case outer.is("&&", "||") && nullMayGive(outer.part(1-place), value, outer.is("||")):
			guarded, result = true, outer.is("||")
		case outer.is(aNegation):
			result = !result
		case outer.is(aChoice) && place > 0 && nullMayGive(outer.part(0), value, place == 2):
			return false // a null chooses the other result
		case outer.is("try", "can"):
			return guarded && outer.part(1).text() != strconv.FormatBool(result)
		}
	}
	return guarded
}

// nullMayGive reports whether a test looks at a value, and can have this result where the value is null.
func nullMayGive(test *term, value string, result bool) bool {
	left, right := test.part(0), test.part(1)
	if right.text() == value {
		left, right = right, left
	}
	fails := func(t *term) bool { return failsOnNull(t, value) }
	switch {
	case test.is(aNegation):
		return nullMayGive(left, value, !result)
	case test.is("&&", "||"):
		return nullMayGive(left, value, result) || nullMayGive(right, value, result)
	case test.is("==", "!=") && left.text() == value && !right.has(fails):
		return result == (test.is("==") == (right.text() == "null"))
	case test.is("can"):
		return !result && left.has(fails)
	case test.is("try") && left.has(fails):
		return right.text() == strconv.FormatBool(result)
	case test.has(func(t *term) bool { return t.is("try", aChoice) && t.has(fails) }):
		return true
	}
	// What is left may put something in the place of a null, as coalesce(x, 0) > 0 does.
	return !test.has(fails) && test.has(func(t *term) bool { return t.text() == value })
}

var takesNull = strings.Fields("== != can try coalesce jsonencode merge tobool tolist tomap tonumber toset tostring")

// failsOnNull reports whether a term is a reference that fails, or is handed to what fails, where value is null.
func failsOnNull(t *term, value string) bool {
	text, user := t.text(), t.outer
	if text == value {
		return !user.is(takesNull...) && !user.is(aTuple, anObject, aSplat, aChoice)
	}
	return t.is(aReference, anIndex) && (strings.HasPrefix(text, value+".") || strings.HasPrefix(text, value+"["))
}
