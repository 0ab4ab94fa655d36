package drill

import (
	"maps"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/message"
)

// AllSteps stands for a round that mixes the steps.
const AllSteps = 0

// rightAnswersNeeded is how often a named belief must be answered rightly before it stops coming back.
const rightAnswersNeeded = 2

// Round is one run of the drill. Call [Round.Next], then [Round.Answer], until [Round.Over].
type Round struct {
	deck
	count int
	// The questions that come back have dice of their own, so that learners who
	// share a seed get the same other questions, whatever they answer.
	handDice, comebackDice *dice
	hand                   hand
	// reserved counts the next questions of the hand, which complete the step's beliefs.
	reserved int
	current  *card

	answered, right int
	// open holds the beliefs that come back, next first, and owed the right answers that each still needs.
	open        []*belief
	owed        map[*belief]int
	missedSteps map[int]bool
}

// NewRound prepares count questions on the step with this number, or on [AllSteps].
func NewRound(step, count int, seed int64) (*Round, error) {
	if count < 1 {
		return nil, message.DrillBadCount.Err()
	}
	all := allTopics()
	topics := slices.DeleteFunc(slices.Clone(all), func(t topic) bool { return step != AllSteps && t.step != step })
	if len(topics) == 0 {
		return nil, message.DrillNoQuestions.Err(strconv.Itoa(step))
	}
	r := &Round{
		deck:  deck{topics: topics, beliefs: beliefsOf(all), dealt: map[*belief]int{}, seen: map[Question]bool{}},
		count: count, handDice: newDice(seed, 1), comebackDice: newDice(seed, 2),
		owed: map[*belief]int{}, missedSteps: map[int]bool{},
	}
	var err error
	if r.hand, r.reserved, err = r.deal(r.handDice); step == AllSteps {
		r.reserved = 0
	}
	return r, err
}

// Over reports whether every question has been answered.
func (r *Round) Over() bool { return r.answered >= r.count }

// Next moves on to the next question. An error is a fault in a belief's entry.
func (r *Round) Next() (question Question, err error) {
	if r.comebackIsDue() {
		b := r.open[0]
		r.open = append(r.open[1:], b)
		if r.current, err = r.draw(r.comebackDice, b, func(*card) bool { return true }); err != nil {
			return Question{}, err
		}
		return r.current.Question, nil
	}
	if len(r.hand) == 0 {
		if r.hand, _, err = r.deal(r.handDice); err != nil {
			return Question{}, err
		}
	}
	r.current, r.hand, r.reserved = r.hand[0], r.hand[1:], max(0, r.reserved-1)
	return r.current.Question, nil
}

// comebackIsDue leaves room for the step's other beliefs. While there is time,
// it also puts another question between two on the same belief.
func (r *Round) comebackIsDue() bool {
	left, owed := r.count-r.answered, 0
	for _, b := range r.open {
		owed += r.owed[b]
	}
	return owed > 0 && left != r.reserved && (r.current.target != r.open[0] || left <= owed)
}

// Verdict is the judgement of one answer.
type Verdict struct {
	Right bool
	// Arrives is the right answer: a value in HCL, or the word blocked.
	Arrives string
	// Findings say what the type did to the input.
	Findings []explain.Finding
	// Belief is the id of the belief behind a wrong answer, and Refutation
	// corrects it. Both are empty unless the answer points to just one.
	Belief, Refutation string
	// Step is the number of the step that teaches the right answer.
	Step int
}

// Answer judges a line as the answer to the current question. A line that
// cannot be read is wrong; ask [Round.Tip] first to offer another try.
func (r *Round) Answer(line string) Verdict {
	c := r.current
	verdict := Verdict{Arrives: formatAnswer(c.arrives), Findings: c.findings, Step: c.step}
	answer, readable := readAnswer(line)
	r.answered++
	if verdict.Right = readable && sameAnswer(answer, c.arrives); verdict.Right {
		r.right++
		r.owed[c.target] = max(0, r.owed[c.target]-1)
		r.open = slices.DeleteFunc(r.open, func(b *belief) bool { return r.owed[b] == 0 })
		return verdict
	}
	if b := r.diagnose(answer); readable && b != nil {
		verdict.Belief, verdict.Refutation, verdict.Step = b.id, b.refutation.String(), b.step
		if r.owed[b] == 0 {
			r.open = append(r.open, b)
		}
		r.owed[b] = rightAnswersNeeded
	}
	r.missedSteps[verdict.Step] = true
	return verdict
}

// diagnose gives the one belief behind a wrong answer, or nil.
func (r *Round) diagnose(answer cty.Value) *belief {
	suspects, target := r.current.beliefsBehind(answer), r.current.target
	switch broader := r.broaderThan(target); {
	case len(suspects) == 1:
		return suspects[0]
	case broader == nil || !slices.Contains(suspects, target):
		return nil
	case r.owed[broader] == rightAnswersNeeded: // the last question on it was answered by it too
		return broader
	default:
		return target
	}
}

// Summary is how a round has gone so far.
type Summary struct {
	Right, Answered int
	// Steps are the numbers of the steps to read again, in order.
	Steps []int
	// Unsettled counts the named beliefs that have not been answered rightly twice since.
	Unsettled int
}

// Summary may be asked for at any time.
func (r *Round) Summary() Summary {
	return Summary{Right: r.right, Answered: r.answered, Steps: slices.Sorted(maps.Keys(r.missedSteps)), Unsettled: len(r.open)}
}
