package tip

import (
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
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
			if r.reliesOnShortCircuit() {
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

// reliesOnShortCircuit looks for a reference that crashes on a null, inside an
// operand of && or || whose other operand tests that very value for null.
func (r rule) reliesOnShortCircuit() (relies bool) {
	// guarded maps an operand to the values that its sibling tests for null.
	guarded := map[hclsyntax.Expression][]string{}
	visit(r.condition, func(node hclsyntax.Node, around ancestors) {
		if logic, ok := node.(*hclsyntax.BinaryOpExpr); ok && isLogic(logic.Op) {
			decides := logic.Op == hclsyntax.OpLogicalOr
			guarded[logic.LHS], guarded[logic.RHS] = r.nullMakes(logic.RHS, decides), r.nullMakes(logic.LHS, decides)
		}
		if relies || !isReference(node) {
			return
		}
		crashes := func(value string) bool { return r.crashesOnNull(value, node, around) }
		for _, outer := range append(slices.Clip(around), node) {
			if operand, ok := outer.(hclsyntax.Expression); ok && slices.ContainsFunc(guarded[operand], crashes) {
				relies = true
			}
		}
	})
	return relies
}

// nullMakes lists the values whose being null is enough to give test this result.
func (r rule) nullMakes(test hclsyntax.Expression, result bool) []string {
	switch test := test.(type) {
	case *hclsyntax.ParenthesesExpr:
		return r.nullMakes(test.Expression, result)
	case *hclsyntax.UnaryOpExpr:
		return r.nullMakes(test.Val, !result)
	case *hclsyntax.BinaryOpExpr:
		chain, comparison := hclsyntax.OpLogicalAnd, hclsyntax.OpNotEqual
		if result {
			chain, comparison = hclsyntax.OpLogicalOr, hclsyntax.OpEqual
		}
		switch {
		case test.Op == chain:
			return append(r.nullMakes(test.LHS, result), r.nullMakes(test.RHS, result)...)
		case test.Op == comparison && r.text(test.RHS) == "null":
			return []string{r.text(test.LHS)}
		case test.Op == comparison && r.text(test.LHS) == "null":
			return []string{r.text(test.RHS)}
		}
	}
	return nil
}

var takesNull = strings.Fields("coalesce jsonencode merge tobool tolist tomap tonumber toset tostring")

// crashesOnNull reports whether a reference makes the rule fail when value is null.
func (r rule) crashesOnNull(value string, reference hclsyntax.Node, around ancestors) bool {
	rest, refers := strings.CutPrefix(r.text(reference), value)
	neverNull := value == "var."+r.variable.Name && r.variable.Arguments["nullable"].Literal().RawEquals(cty.False)
	shields := func(outer hclsyntax.Node) bool { return r.shields(outer, value, reference) }
	if !refers || neverNull || slices.ContainsFunc(around, shields) {
		return false
	}
	if rest != "" {
		return rest[0] == '.' || rest[0] == '['
	}
	for _, user := range slices.Backward(around) {
		switch user := user.(type) {
		case *hclsyntax.ParenthesesExpr:
			continue
		case *hclsyntax.BinaryOpExpr:
			return !isEquality(user.Op)
		case *hclsyntax.FunctionCallExpr:
			return !slices.Contains(takesNull, user.Name)
		case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.SplatExpr, *hclsyntax.ConditionalExpr:
			return false
		}
		break
	}
	return true
}

// shields reports whether outer keeps the reference inside it from failing, on every engine.
func (r rule) shields(outer hclsyntax.Node, value string, reference hclsyntax.Node) bool {
	switch outer := outer.(type) {
	case *hclsyntax.FunctionCallExpr:
		return outer.Name == "try" || outer.Name == "can"
	case *hclsyntax.ConditionalExpr:
		// The reference must stand in the result that a null does not choose.
		inTrue, inTest := isInside(reference, outer.TrueResult), isInside(reference, outer.Condition)
		return !inTest && slices.Contains(r.nullMakes(outer.Condition, !inTrue), value)
	}
	return false
}

func isReference(node hclsyntax.Node) bool {
	switch node.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return true
	}
	return false
}
