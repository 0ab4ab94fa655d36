// Package drill asks generated questions, and names the false belief behind a
// wrong answer. An ordinary question is one [variable], and a hard one a [module].
//
// Each belief is executable: it draws questions, and says what someone who holds
// it expects. A wrong answer is compared with what every belief expects. What
// really arrives is decided by package explain, so no engine is started.
package drill

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// belief is one false belief. Two entries share an id where they are two sides
// of the same belief, each with questions and a refutation of its own.
type belief struct {
	// id is part of the JSON format, and never changes.
	id string
	// refutation names the belief and corrects it, in two or three sentences.
	refutation message.Text
	// draw makes a question on which the belief should lead to a wrong answer.
	// Where it does not, or another belief leads to the same, it is called again.
	draw func(*dice) question
	// There is one rule for each way to act on the belief, or, if it is hard, one misreading.
	rules       []rule
	misreadings []misreading
	// specialCaseOf is the id of a broader belief that makes every mistake that
	// this one makes. That one is asked first, to tell the two apart.
	specialCaseOf string
}

// topic is what the drill asks about one step.
type topic struct {
	step int
	// plain makes a question that is aimed at no belief. Most of them must be
	// neither blocked nor unchanged, or the step's beliefs must make up for it.
	plain   func(*dice) question
	beliefs []*belief
}

var allTopics = []topic{primitives, collections, setsAndTuples, objects, optionals, nullable, boundary, contract}

// Has reports whether there are questions on the step with this number.
func Has(step int) bool {
	return slices.ContainsFunc(allTopics, func(t topic) bool { return t.step == step })
}

func beliefsOf(topics []topic) []*belief {
	var beliefs []*belief
	for _, t := range topics {
		beliefs = append(beliefs, t.beliefs...)
	}
	return beliefs
}

// A question is what the learner is shown. Questions can be compared with ==.
type question interface {
	// solve works out the right answer.
	solve() (*card, error)
	// rows are the labels and the code that show the question.
	rows() [][]string
}

// card is a question with its right answer.
type card struct {
	question
	// subject is the question's key in [Sections].
	subject string
	// target is the belief that the question was drawn for, or nil for a plain question.
	target *belief
	// given is the input, want is its type, and arrives is the right answer.
	given, arrives cty.Value
	want           cty.Type
	// findings say how the one becomes the other. A module also has the value of each stage.
	findings []explain.Finding
	stages   []cty.Value
	tooLong  bool
	// expectedBy gives what a believer answers, for each way to act on the belief.
	expectedBy func(*belief) []cty.Value
}

// mistakesOf gives the wrong answers that b leads to.
func (c *card) mistakesOf(b *belief) []cty.Value {
	return slices.DeleteFunc(c.expectedBy(b), c.isRight)
}

func (c *card) isRight(answer cty.Value) bool { return c.same(answer, c.arrives) }

// beliefsBehind lists those of the beliefs that lead to a wrong answer.
func (c *card) beliefsBehind(answer cty.Value, beliefs []*belief) []*belief {
	isAnswer := func(mistake cty.Value) bool { return c.same(mistake, answer) }
	isInnocent := func(b *belief) bool { return !slices.ContainsFunc(c.mistakesOf(b), isAnswer) }
	return slices.DeleteFunc(slices.Clone(beliefs), isInnocent)
}

// exposes reports whether b leads to a wrong answer here, and to none that
// another belief leads to, apart from the one that b is a special case of.
func (c *card) exposes(b *belief, beliefs []*belief) bool {
	isRival := func(other *belief) bool { return other != b && other.id != b.specialCaseOf }
	isShared := func(mistake cty.Value) bool { return slices.ContainsFunc(c.beliefsBehind(mistake, beliefs), isRival) }
	own := c.mistakesOf(b)
	return len(own) > 0 && !slices.ContainsFunc(own, isShared)
}

// blocked stands for the answer "blocked" among values. No literal is unknown.
var blocked = cty.DynamicVal

func isBlocked(answer cty.Value) bool { return !answer.IsWhollyKnown() }

// same compares answers as predictions are compared: a list, a set and a tuple
// are written alike, and so are a map and an object. A set of objects may be in
// any order, since nobody can be expected to know the engine's.
func (c *card) same(a, b cty.Value) bool {
	if isBlocked(a) || isBlocked(b) {
		return isBlocked(a) && isBlocked(b)
	}
	if isSetOfObjects(c.arrives.Type()) && isSequence(a) && isSequence(b) {
		a, b = cty.TupleVal(sorted(a.AsValueSlice())), cty.TupleVal(sorted(b.AsValueSlice()))
	}
	return safehcl.Compare("", a, b, safehcl.ValueOnly) == nil
}

func isSetOfObjects(t cty.Type) bool { return t.IsSetType() && t.ElementType().IsObjectType() }

func hasKeys(value cty.Value) bool { return value.Type().IsObjectType() || value.Type().IsMapType() }
func isSequence(value cty.Value) bool {
	return !value.IsNull() && value.CanIterateElements() && !hasKeys(value)
}

func formatAnswer(answer cty.Value) string {
	if isBlocked(answer) {
		return "blocked"
	}
	return safehcl.Format(answer)
}
