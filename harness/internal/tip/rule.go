package tip

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// ForLaxRule finds the validation that should have blocked an input for its attribute
// about, and gives any tip on it. That is the only rule which names the attribute, or
// the first of several that shows a mistake. With no such rule, the range is empty.
func ForLaxRule(variable *config.Block, about string) (where hcl.Range, tip string) {
	notInName := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) && r != '_' }
	rules := slices.DeleteFunc(rulesOf(variable), func(r rule) bool {
		return about != "" && !slices.Contains(strings.FieldsFunc(r.text(r.condition), notInName), about)
	})
	for _, r := range rules {
		tip = cmp.Or(r.mistake(), firstIn(r.condition, r.forLeniency))
		if tip != "" || len(rules) == 1 {
			return r.where, tip
		}
	}
	return hcl.Range{}, ""
}

// ForStrictRule gives a tip on the validation that begins at a line, which has blocked a valid input.
func ForStrictRule(variable *config.Block, line int) string {
	rules := slices.DeleteFunc(rulesOf(variable), func(r rule) bool { return !covers(r.header, line) })
	if len(rules) != 1 { // in JSON, several may share one header
		return ""
	}
	return rules[0].mistake()
}

// ForCrash gives a tip on a validation whose condition could not be evaluated.
// The line and the complaint are those of the engine's error.
func ForCrash(variable *config.Block, line int, complaint string) string {
	return first(rulesOf(variable), func(r rule) string {
		switch {
		case !covers(r.where, line):
			return ""
		case strings.Contains(complaint, "pattern did not match"):
			return message.TipRegexFails.String()
		case !strings.Contains(complaint, " null"):
			return r.mistake()
		case r.reliesOnShortCircuit():
			return message.TipNoShortCircuit.String() + "\n" + message.TipNullFirst.String()
		}
		return message.TipNullFirst.String()
	})
}

// rule is the condition of a validation block.
type rule struct {
	variable *config.Block
	declared declared
	// header is that of the block, and where is the condition's place.
	header, where hcl.Range
	condition     hclsyntax.Expression
	// source is what the condition's own ranges point into.
	source []byte
}

func rulesOf(variables ...*config.Block) (rules []rule) {
	for _, variable := range variables {
		t := declaredAs(typeOf(variable))
		for _, validation := range variable.All("validation") {
			argument := validation.Arguments["condition"]
			if argument == nil {
				continue
			}
			condition, source, _ := argument.Tree()
			if wrapped, ok := condition.(*hclsyntax.TemplateWrapExpr); ok { // "${ ... }", as in JSON
				condition = wrapped.Wrapped
			}
			if condition != nil {
				rules = append(rules, rule{variable, t, validation.Header, argument.Range, condition, source})
			}
		}
	}
	return rules
}

func (r rule) text(node hclsyntax.Node) string { return string(node.Range().SliceBytes(r.source)) }

// mistake finds what is wrong in a rule whichever way it has failed. It looks at all
// of it, since try() hides the error that would have named a line.
func (r rule) mistake() string {
	everywhere := func(hcl.Range) bool { return true }
	tip := forExpression(r.condition, everywhere)
	return cmp.Or(tip, firstIn(r.condition, r.forTypes), firstIn(r.condition, r.forLogic))
}

func (r rule) forLogic(node hclsyntax.Node, around ancestors) string {
	if logic, ok := node.(*hclsyntax.BinaryOpExpr); ok && isLogic(logic.Op) {
		return r.forConstantPair(logic)
	}
	call, ok := node.(*hclsyntax.FunctionCallExpr)
	if !ok || len(call.Args) == 0 {
		return ""
	}
	loop, isLoop := call.Args[0].(*hclsyntax.ForExpr)
	switch {
	case isLoop && isQuantifier(call) && is[*hclsyntax.ForExpr](loop.ValExpr):
		return message.TipFlatten.With(call.Name)
	case call.Name == "anytrue" && around.demand(call) && r.loopsOverInput(call, around):
		return message.TipAnyTrue.String()
	case call.Name == "regex" && around.demand(call):
		return message.TipRegexFails.String()
	case call.Name == "try" && len(around) == 0:
		return forCondition(call.Args[0])
	}
	return ""
}

func isQuantifier(call *hclsyntax.FunctionCallExpr) bool {
	return call.Name == "alltrue" || call.Name == "anytrue"
}

// loopsOverInput tells anytrue([for s in var.servers : ...]) from a search through allowed values.
func (r rule) loopsOverInput(call *hclsyntax.FunctionCallExpr, around ancestors) (loops bool) {
	visit(call, func(node hclsyntax.Node, _ ancestors) {
		if loop, ok := node.(*hclsyntax.ForExpr); ok && len(loop.ValExpr.Variables()) > 0 {
			collection, _ := r.typeOf(loop.CollExpr, around)
			loops = loops || collection.isCollection()
		}
	})
	return loops
}

// forConstantPair explains two comparisons of one value with literals, such as
// x >= 1 || x <= 9, that together give one result for every value.
func (r rule) forConstantPair(logic *hclsyntax.BinaryOpExpr) string {
	left, isLeft := r.asComparison(logic.LHS)
	right, isRight := r.asComparison(logic.RHS)
	if !isLeft || !isRight || left.subject != right.subject || left.bound.Type() != right.bound.Type() {
		return ""
	}
	// The result can change only at a bound, so a value at and on each side of each is enough.
	samples := []cty.Value{left.bound, right.bound}
	if left.bound.Type() == cty.Number {
		nudge := cty.NumberFloatVal(1e-9)
		samples = append(samples, left.bound.Add(nudge), left.bound.Subtract(nudge))
		samples = append(samples, right.bound.Add(nudge), right.bound.Subtract(nudge))
	} else {
		samples = append(samples, cty.EmptyTupleVal) // stands for any third value
	}
	isOr := logic.Op == hclsyntax.OpLogicalOr
	for _, sample := range samples {
		if left.holdsFor(sample) != isOr && right.holdsFor(sample) != isOr {
			return ""
		}
	}
	if isOr {
		return message.TipAlwaysTrue.String()
	}
	return message.TipNeverTrue.String()
}

// comparison is "subject OPERATOR bound", or the other way round.
type comparison struct {
	subject  string
	bound    cty.Value
	holdsFor func(cty.Value) bool
}

func (r rule) asComparison(expr hclsyntax.Expression) (comparison, bool) {
	test, ok := withoutParentheses(expr).(*hclsyntax.BinaryOpExpr)
	if !ok {
		return comparison{}, false
	}
	sides := []hclsyntax.Expression{test.LHS, test.RHS}
	for i, side := range sides {
		bound, err := safehcl.Literal(side)
		if err != nil {
			continue
		}
		fits := isOrdering(test.Op) && bound.Type() == cty.Number || isEquality(test.Op)
		return comparison{r.text(sides[1-i]), bound, func(value cty.Value) bool {
			operands := []cty.Value{value, value}
			operands[i] = bound
			result, _ := test.Op.Impl.Call(operands) // both are of a type that it takes
			return result.RawEquals(cty.True)
		}}, fits && bound.Type().IsPrimitiveType()
	}
	return comparison{}, false
}

// forLeniency explains a test that lets through more than it seems to.
func (r rule) forLeniency(node hclsyntax.Node, around ancestors) string {
	if !around.demand(node) {
		return ""
	}
	switch node := node.(type) {
	case *hclsyntax.ForExpr:
		if node.CondExpr != nil && r.text(node.ValExpr) == "true" {
			return message.TipFilter.String()
		}
	case *hclsyntax.BinaryOpExpr:
		if node.Op == hclsyntax.OpGreaterThanOrEqual && asCall(node.LHS, "length") != nil && r.text(node.RHS) == "0" {
			return message.TipLengthNeverNegative.String()
		}
		subject, _ := r.typeOf(node.LHS, around)
		if node == r.condition && subject.isCollection() && r.text(node.RHS) == "null" {
			return message.TipEmptyIsNotNull.With(subject.kind)
		}
	case *hclsyntax.FunctionCallExpr:
		if asCall(node, "can") != nil {
			return r.forCan(node, around)
		}
	}
	return ""
}

func (r rule) forCan(can *hclsyntax.FunctionCallExpr, around ancestors) string {
	tried := withoutParentheses(can.Args[0])
	if match := asCall(tried, "regex"); match != nil {
		if pattern, isText := safehcl.Text(match.Args[0]); isText && !isAnchored(pattern) {
			return message.TipAnchors.String()
		}
		return ""
	}
	// In can(x > 0) && x < 9 it may be meant as a guard, but not around a whole chain that stands only there.
	parent, _ := around.parent().(*hclsyntax.BinaryOpExpr)
	chain, _ := tried.(*hclsyntax.BinaryOpExpr)
	standsAlone := chain != nil && isLogic(chain.Op) && strings.Count(r.text(r.condition), r.text(chain)) == 1
	mayGuard := parent != nil && parent.LHS == can && !standsAlone
	if mayGuard || !isPlainTest(tried) {
		return ""
	}
	return message.TipCan.String()
}

// isAnchored is true of ^/ and ^(a|b)$, and false of /, ^(a|b) and ^a|b$.
func isAnchored(pattern string) bool {
	choices := strings.Count(pattern, "|") + 1
	needed := choices
	if strings.Contains(pattern, "(") {
		needed = 1
	}
	starts := strings.Count(pattern, "^") + strings.Count(pattern, `\A`)
	ends := strings.Count(pattern, "$") + strings.Count(pattern, `\z`)
	return starts >= needed && (choices == 1 || ends >= needed)
}

var (
	testFunctions  = strings.Fields("contains startswith endswith strcontains alltrue anytrue")
	totalFunctions = strings.Fields("length flatten keys values floor ceil substr lower upper")
)

// isPlainTest is true of an expression that gives true or false, and has no part that
// may be there to fail, as regex() is in can(regex("a", x) != "") and [0] in can(x[0] != "").
func isPlainTest(expr hclsyntax.Expression) (plain bool) {
	switch expr := expr.(type) {
	case *hclsyntax.BinaryOpExpr:
		plain = expr.Op.Type == cty.Bool
	case *hclsyntax.FunctionCallExpr:
		plain = slices.Contains(testFunctions, expr.Name)
	}
	visit(expr, func(node hclsyntax.Node, _ ancestors) {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			plain = plain && slices.Contains(slices.Concat(testFunctions, totalFunctions), node.Name)
		case *hclsyntax.ScopeTraversalExpr:
			for _, step := range node.Traversal {
				_, isIndex := step.(hcl.TraverseIndex)
				plain = plain && !isIndex
			}
		case *hclsyntax.IndexExpr, *hclsyntax.RelativeTraversalExpr:
			plain = false
		}
	})
	return plain
}
