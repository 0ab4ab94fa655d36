package tip

import (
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
func NullGuards(files kata.Files) []hcl.Range {
	var found []hcl.Range
	for _, name := range files.Names() {
		if !kata.IsConfig(name) {
			continue
		}
		for _, rule := range rulesIn(name, files[name]) {
			if rule.reliesOnShortCircuit() {
				found = append(found, rule.where)
			}
		}
	}
	return found
}

// ForCrash gives a tip on a validation whose condition could not be evaluated.
// The line and the complaint are those of the engine's error.
func ForCrash(name string, src []byte, line int, complaint string) string {
	return first(rulesIn(name, src), func(r rule) string {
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
	where     hcl.Range
	condition hclsyntax.Expression
	// source is what the condition's own ranges point into.
	source []byte
	// neverNull is the variable's address if it has nullable = false.
	neverNull string
}

func rulesIn(name string, src []byte) []rule {
	var rules []rule
	for _, variable := range variablesIn(name, src) {
		r := rule{source: safehcl.WithoutBOM(src)}
		if nullable := attributeOf(variable.Body, "nullable"); nullable != nil {
			if setting, err := safehcl.Literal(nullable.Expr); err == nil && setting.RawEquals(cty.False) {
				r.neverNull = "var." + variable.Labels[0]
			}
		}
		for _, validation := range blocksOf(variable.Body, "validation") {
			if condition := attributeOf(validation.Body, "condition"); condition != nil {
				r.where = condition.Range
				if r.condition, r.source = native(condition.Expr, r.source, safehcl.ParseTemplate); r.condition != nil {
					rules = append(rules, r)
				}
			}
		}
	}
	return rules
}

func (r rule) reliesOnShortCircuit() bool {
	// guarded maps an operand to the values that its sibling tests for null.
	guarded := map[hclsyntax.Expression][]string{}
	relies := false
	visit(r.condition, func(node hclsyntax.Node, around []hclsyntax.Node) {
		if logic, ok := node.(*hclsyntax.BinaryOpExpr); ok && (logic.Op == hclsyntax.OpLogicalAnd || logic.Op == hclsyntax.OpLogicalOr) {
			decides := logic.Op == hclsyntax.OpLogicalOr
			guarded[logic.LHS], guarded[logic.RHS] = r.nullMakes(logic.RHS, decides), r.nullMakes(logic.LHS, decides)
		}
		if relies || !isReference(node) {
			return
		}
		for _, outer := range append(slices.Clip(around), node) {
			if operand, ok := outer.(hclsyntax.Expression); ok {
				relies = relies || slices.ContainsFunc(guarded[operand], func(value string) bool { return r.crashesOnNull(value, node, around) })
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

// crashesOnNull reports whether a reference makes the rule fail when value is null.
func (r rule) crashesOnNull(value string, reference hclsyntax.Node, around []hclsyntax.Node) bool {
	rest, refers := strings.CutPrefix(r.text(reference), value)
	if !refers || value == r.neverNull || slices.ContainsFunc(around, func(outer hclsyntax.Node) bool { return r.shields(outer, value, reference) }) {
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
			return !slices.Contains([]string{"coalesce", "jsonencode", "merge", "tobool", "tolist", "tomap", "tonumber", "toset", "tostring"}, user.Name)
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
		return outer.TrueResult.Range().Overlaps(reference.Range()) && slices.Contains(r.nullMakes(outer.Condition, false), value) ||
			outer.FalseResult.Range().Overlaps(reference.Range()) && slices.Contains(r.nullMakes(outer.Condition, true), value)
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
