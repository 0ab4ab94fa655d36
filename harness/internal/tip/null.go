package tip

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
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

// ForCrash gives a tip on a variable's validation whose condition could not be
// evaluated. The line and the complaint are those of the engine's error.
func ForCrash(variable *config.Block, line int, complaint string) string {
	return first(rulesOf(variable), func(r rule) string {
		switch {
		case !covers(r.where, line):
			return ""
		case strings.Contains(complaint, "pattern did not match"):
			return message.TipRegexFails.String()
		case !strings.Contains(complaint, " null"):
			return ""
		case r.reliesOnShortCircuit():
			return message.TipNoShortCircuit.String() + "\n" + message.TipNullFirst.String()
		}
		return message.TipNullFirst.String()
	})
}

// rule is the condition of a validation block.
type rule struct {
	variable *config.Block
	// header is that of the block, and where is the condition's place.
	header, where hcl.Range
	condition     hclsyntax.Expression
	// source is what the condition's own ranges point into.
	source []byte
}

func rulesOf(variables ...*config.Block) (rules []rule) {
	for _, variable := range variables {
		for _, validation := range variable.All("validation") {
			argument := validation.Arguments["condition"]
			if argument == nil {
				continue
			}
			if condition, source, _ := argument.Tree(); condition != nil {
				rules = append(rules, rule{variable, validation.Header, argument.Range, condition, source})
			}
		}
	}
	return rules
}

// reliesOnShortCircuit looks for a reference that crashes on a null, inside an
// operand of && or || whose other operand tests that very value for null.
func (r rule) reliesOnShortCircuit() (relies bool) {
	// guarded maps an operand to the values that its sibling tests for null.
	guarded := map[hclsyntax.Expression][]string{}
	visit(r.condition, func(node hclsyntax.Node, around []hclsyntax.Node) {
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

func isLogic(op *hclsyntax.Operation) bool {
	return op == hclsyntax.OpLogicalAnd || op == hclsyntax.OpLogicalOr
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
func (r rule) crashesOnNull(value string, reference hclsyntax.Node, around []hclsyntax.Node) bool {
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
			return user.Op != hclsyntax.OpEqual && user.Op != hclsyntax.OpNotEqual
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

func (r rule) text(node hclsyntax.Node) string { return string(node.Range().SliceBytes(r.source)) }
