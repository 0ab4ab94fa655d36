package drill

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/safehcl"
)

// Question asks what arrives in a variable. Its fields are HCL, and are empty
// where the variable has no such setting.
type Question struct {
	Type     string `json:"type"`
	Default  string `json:"default"`
	Nullable string `json:"nullable"`
	Input    string `json:"input"`
}

// blocked stands for the answer "blocked" among values. No literal is unknown.
var blocked = cty.DynamicVal

func isBlocked(answer cty.Value) bool { return !answer.IsWhollyKnown() }

// sameAnswer compares answers as predictions are compared: a list, a set and a
// tuple are written alike, and so are a map and an object.
func sameAnswer(a, b cty.Value) bool {
	if isBlocked(a) || isBlocked(b) {
		return isBlocked(a) && isBlocked(b)
	}
	return safehcl.Compare("", a, b, safehcl.ValueOnly) == nil
}

func formatAnswer(answer cty.Value) string {
	if isBlocked(answer) {
		return "blocked"
	}
	return safehcl.Format(answer)
}

// card is a question with its right answer and its known wrong answers.
type card struct {
	Question
	// step teaches what the question asks.
	step int
	// target is the belief that the question was drawn for, or nil for a plain question.
	target   *belief
	variable place
	arrives  cty.Value
	findings []explain.Finding
	// mistakes is worked out on first use, since many cards are drawn and put back.
	mistakes func() []mistake
}

// mistake is a wrong answer that a belief leads to.
type mistake struct {
	belief *belief
	answer cty.Value
}

// newCard works out what arrives, and what each of the beliefs expects instead.
func newCard(question Question, beliefs []*belief) (*card, error) {
	report, err := explain.Value(context.Background(), explain.Question{
		Type: question.Type, Default: question.Default, Value: question.Input, NotNullable: question.Nullable == "false",
	})
	if err != nil {
		return nil, fmt.Errorf("%+v: %w", question, err)
	}
	c := &card{Question: question, arrives: blocked, findings: report.Findings}
	if report.Result != nil {
		c.arrives = *report.Result
	}
	if c.variable, err = question.parse(); err != nil {
		return nil, fmt.Errorf("%+v: %w", question, err)
	}
	c.mistakes = sync.OnceValue(func() []mistake { return c.mistakesOf(beliefs...) })
	return c, nil
}

func (c *card) mistakesOf(beliefs ...*belief) []mistake {
	var mistakes []mistake
	for _, b := range beliefs {
		for _, r := range b.rules {
			if expected := c.variable.under(r); !sameAnswer(expected, c.arrives) {
				mistakes = append(mistakes, mistake{b, expected})
			}
		}
	}
	return mistakes
}

// beliefsBehind lists the beliefs that lead to a wrong answer.
func (c *card) beliefsBehind(answer cty.Value) []*belief {
	var found []*belief
	for _, m := range c.mistakes() {
		if sameAnswer(m.answer, answer) && !slices.Contains(found, m.belief) {
			found = append(found, m.belief)
		}
	}
	return found
}

// exposes reports whether b leads to a wrong answer here, and to none that
// another belief leads to, apart from the one that b is a special case of.
func (c *card) exposes(b *belief) bool {
	isRival := func(other *belief) bool { return other != b && other.id != b.specialCaseOf }
	isShared := func(m mistake) bool { return slices.ContainsFunc(c.beliefsBehind(m.answer), isRival) }
	own := c.mistakesOf(b)
	return len(own) > 0 && !slices.ContainsFunc(own, isShared)
}

// parse gives the place of the variable as a whole.
func (q Question) parse() (place, error) {
	p := place{question: q, fallback: null}
	constraint, diags := hclsyntax.ParseExpression([]byte(q.Type), "type", hcl.InitialPos)
	if !diags.HasErrors() {
		p.want, p.defaults, diags = typeexpr.TypeConstraintWithDefaults(constraint)
	}
	if diags.HasErrors() {
		return p, diags
	}
	var err error
	if p.given, err = parseLiteral(q.Input); err == nil && q.Default != "" {
		p.fallback, err = parseLiteral(q.Default)
	}
	return p, err
}

func parseLiteral(source string) (cty.Value, error) {
	expr, err := safehcl.ParseExpression("", []byte(source), MaxAnswerBytes)
	if err != nil {
		return cty.NilVal, err
	}
	return safehcl.Literal(expr)
}
