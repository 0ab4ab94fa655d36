package tip

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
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
		return about != "" && !slices.Contains(strings.FieldsFunc(r.condition.text(), notInName), about)
	})
	for _, r := range rules {
		tip = cmp.Or(r.mistake(), r.condition.first(anyLine, r.forLeniency))
		if tip != "" || len(rules) == 1 {
			return r.where, tip
		}
	}
	return hcl.Range{}, ""
}

// ForStrictRule returns the line of the condition, and any tip, for the validation
// that begins at a line and has blocked a valid input.
func ForStrictRule(variable *config.Block, line int) (int, string) {
	rules := slices.DeleteFunc(rulesOf(variable), func(r rule) bool { return !covers(r.header, line) })
	if len(rules) != 1 { // in JSON, several may share one header
		return line, ""
	}
	return rules[0].where.Start.Line, rules[0].mistake()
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
		}
		return message.TipNullFirst.String()
	})
}

// rule is the condition of a validation block.
type rule struct {
	variable *config.Block
	declared cty.Type
	// header is that of the block, and where is the condition's place.
	header, where hcl.Range
	condition     *term
}

func rulesOf(variables ...*config.Block) (rules []rule) {
	for _, variable := range variables {
		// This complains of an optional's default and skips it, so it evaluates nothing.
		declared, _ := typeexpr.TypeConstraint(constraintOf(variable).Expression)
		for _, validation := range variable.All("validation") {
			if argument := validation.Arguments["condition"]; argument != nil {
				rules = append(rules, rule{variable, declared, validation.Header, argument.Range, valueOf(argument)})
			}
		}
	}
	return rules
}

// mistake finds what is wrong in a rule whichever way it has failed. It looks at all
// of it, since try() hides the error that would have named a line.
func (r rule) mistake() string {
	whole := r.condition
	return cmp.Or(forExpression(whole, anyLine), whole.first(anyLine, r.forTypes), whole.first(anyLine, r.forLogic))
}

func (r rule) forLogic(t *term) string {
	inner := t.part(0)
	switch {
	case t.is("&&", "||"):
		return forConstantPair(t)
	case t.is("alltrue", "anytrue") && inner.is(aLoop) && inner.part(1).is(aLoop):
		return message.TipFlatten.With(t.name)
	case t.is("anytrue") && isDemanded(t) && t.has(r.loopsOverInput):
		return message.TipAnyTrue.String()
	case t.is("regex") && isDemanded(t):
		return message.TipRegexFails.String()
	case t.is("try") && t == r.condition:
		return forCondition(inner)
	}
	return ""
}

// isDemanded reports whether a condition wants a term to be true: nothing around
// the term negates it, compares it, or only chooses or filters by it.
func isDemanded(t *term) bool {
	outer := t.outer
	passesOn := outer.is("&&", "||", "alltrue", "anytrue", "try", "flatten", aTuple) ||
		outer.is(aChoice) && t != outer.part(0) ||
		outer.is(aLoop) && t == outer.part(1)
	return outer == nil || passesOn && isDemanded(outer)
}

// loopsOverInput tells [for s in var.servers : s.port > 0] from a search through allowed values.
func (r rule) loopsOverInput(t *term) bool {
	collection, _ := r.typeOf(t.part(0))
	return t.is(aLoop) && collection.IsCollectionType() && len(t.part(1).Variables()) > 0
}

// forConstantPair explains two comparisons of one value with literals, such as
// x >= 1 || x <= 9, that together give one result for every value.
func forConstantPair(logic *term) string {
	// The result can change only at a bound, so a value at and on each side of each is enough.
	var subjects []string
	var samples []cty.Value
	nudge := cty.NumberFloatVal(1e-9)
	for _, test := range logic.parts {
		if !test.isOrdering() && !test.is("==", "!=") {
			return ""
		}
		for _, operand := range test.parts {
			switch bound := operand.literal(); {
			case !bound.IsKnown():
				subjects = append(subjects, operand.text())
			case bound.Type() == cty.Number:
				samples = append(samples, bound, bound.Add(nudge), bound.Subtract(nudge))
			default:
				samples = append(samples, bound, cty.EmptyTupleVal) // the tuple stands for any other value
			}
		}
	}
	if len(subjects) != 2 || subjects[0] != subjects[1] {
		return ""
	}
	decisive := cty.BoolVal(logic.is("||"))
	for _, sample := range samples {
		if !gives(logic.part(0), sample, decisive) && !gives(logic.part(1), sample, decisive) {
			return ""
		}
	}
	return message.TipConstantPair.With(logic.name)
}

// gives reports whether a comparison has this result, with sample in the place of what is no literal.
func gives(test *term, sample, result cty.Value) bool {
	operands := []cty.Value{sample, sample}
	for i, operand := range test.parts {
		if bound := operand.literal(); bound.IsKnown() {
			operands[i] = bound
		}
	}
	got, err := test.Expression.(*hclsyntax.BinaryOpExpr).Op.Impl.Call(operands)
	return err == nil && got.RawEquals(result)
}

// forLeniency explains a test that lets through more than it seems to.
func (r rule) forLeniency(t *term) string {
	left, right := t.part(0), t.part(1)
	subject, _ := r.typeOf(left)
	switch {
	case !isDemanded(t):
	case t.is(aLoop) && right.text() == "true" && t.part(2).kind != "":
		return message.TipFilter.String()
	case t.is(">=") && left.is("length") && right.text() == "0",
		t == r.condition && t.is(anOperation) && subject.IsCollectionType() && right.text() == "null":
		return message.TipEmptyPasses.String()
	case t.is("can") && left.is("regex") && lacksAnchors(left.part(0)):
		return message.TipAnchors.String()
	case t.is("can") && isPlainTest(left) && !r.mayGuard(t):
		return message.TipCan.String()
	}
	return ""
}

// mayGuard is true of the can() in can(x > 0) && x < 9, but not of one around a whole chain that stands only there.
func (r rule) mayGuard(can *term) bool {
	tried := can.part(0)
	standsAlone := tried.is("&&", "||") && strings.Count(r.condition.text(), tried.text()) == 1
	return can.outer.is(anOperation) && can == can.outer.part(0) && !standsAlone
}

// lacksAnchors is true of "/", "^(a|b)" and "^a|b$", and false of "^/" and "^(a|b)$".
func lacksAnchors(t *term) bool {
	pattern, isText := safehcl.Text(t.Expression)
	choices := strings.Count(pattern, "|") + 1
	needed := choices
	if strings.Contains(pattern, "(") {
		needed = 1
	}
	starts := strings.Count(pattern, "^") + strings.Count(pattern, `\A`)
	ends := strings.Count(pattern, "$") + strings.Count(pattern, `\z`)
	return isText && (starts < needed || choices > 1 && ends < needed)
}

var (
	plainTests     = strings.Fields("&& || == != < <= > >= contains startswith endswith strcontains alltrue anytrue")
	totalFunctions = strings.Fields("length flatten keys values floor ceil substr lower upper")
)

// isPlainTest is true of an expression that gives true or false, and has no part that
// may be there to fail, as regex() is in can(regex("a", x) != "") and [0] in can(x[0] != "").
func isPlainTest(whole *term) bool {
	return whole.is(plainTests...) && !whole.has(func(t *term) bool {
		isIndexed := t.is(anIndex) || slices.ContainsFunc(t.path, isIndexStep)
		return isIndexed || t.is(aCall) && !t.is(plainTests...) && !t.is(totalFunctions...)
	})
}

func isIndexStep(step hcl.Traverser) bool {
	_, isIndex := step.(hcl.TraverseIndex)
	return isIndex
}
