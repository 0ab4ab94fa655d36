package drill

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/tip"
)

// These stand in the place of a step's number.
const (
	AllSteps = 0  // the steps mixed
	Hard     = -1 // the results of tiny modules
)

// rightAnswersNeeded is how often a named belief must be answered rightly before it stops coming back.
const rightAnswersNeeded = 2

// Round is one run of the drill.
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
	open []*belief
	owed map[*belief]int
	// missed holds the subject of each wrong answer.
	missed []string
}

// NewRound prepares count questions on the step with this number, on [AllSteps], or [Hard] ones.
func NewRound(step, count int, seed int64) (*Round, error) {
	if count < 1 {
		return nil, message.DrillBadCount.Err()
	}
	topics, beliefs := allTopics, beliefsOf(allTopics)
	if step == Hard {
		topics, beliefs = []topic{hard}, hard.beliefs
	} else if step != AllSteps {
		topics = slices.DeleteFunc(slices.Clone(topics), func(t topic) bool { return t.step != step })
	}
	if len(topics) == 0 {
		return nil, message.DrillNoQuestions.Err(strconv.Itoa(step))
	}
	r := &Round{
		deck:  deck{topics: topics, beliefs: beliefs, dealt: map[*belief]int{}, seen: map[question]bool{}},
		count: count, handDice: newDice(seed, 1), comebackDice: newDice(seed, 2),
		owed: map[*belief]int{},
	}
	var err error
	r.hand, r.reserved, err = r.deal(r.handDice)
	if step == AllSteps || step == Hard { // no round has room for all their beliefs
		r.reserved = 0
	}
	return r, err
}

func (r *Round) over() bool { return r.answered >= r.count }

// next moves on to the next question. An error is a fault in a belief's entry.
func (r *Round) next() (err error) {
	if r.comebackIsDue() {
		b := r.open[0]
		r.open = append(r.open[1:], b)
		r.current, err = r.draw(r.comebackDice, b, func(*card) bool { return true })
		return err
	}
	if len(r.hand) == 0 {
		r.hand, _, err = r.deal(r.handDice)
		if err != nil {
			return err
		}
	}
	r.current, r.hand = r.hand[0], r.hand[1:]
	r.reserved = max(0, r.reserved-1)
	return nil
}

// comebackIsDue leaves room for the step's other beliefs. While there is time,
// it also puts another question between two on the same belief.
func (r *Round) comebackIsDue() bool {
	left, owed := r.count-r.answered, 0
	for _, b := range r.open {
		owed += r.owed[b]
	}
	if owed == 0 || left == r.reserved {
		return false
	}
	return r.current.target != r.open[0] || left <= owed
}

// verdict is the judgement of one answer.
type verdict struct {
	right bool
	// belief is the one behind a wrong answer. It is empty unless the answer points to just one.
	belief belief
	// subject is the key in [Sections] of what teaches the right answer.
	subject string
}

// judge takes a line as the answer to the current question. A line that cannot
// be read is wrong; ask [Round.tip] first to offer another try.
func (r *Round) judge(line string) verdict {
	c := r.current
	answer, readable := c.read(line)
	r.answered++
	result := verdict{right: readable && c.isRight(answer), subject: c.subject}
	if result.right {
		r.right++
		r.owed[c.target] = max(0, r.owed[c.target]-1)
		r.open = slices.DeleteFunc(r.open, func(b *belief) bool { return r.owed[b] == 0 })
		return result
	}
	if b := r.diagnose(answer); readable && b != nil {
		result.belief, result.subject = *b, b.id
		if r.owed[b] == 0 {
			r.open = append(r.open, b)
		}
		r.owed[b] = rightAnswersNeeded
	}
	r.missed = append(r.missed, result.subject)
	return result
}

// diagnose gives the one belief behind a wrong answer, or nil.
func (r *Round) diagnose(answer cty.Value) *belief {
	suspects, target := r.current.beliefsBehind(answer, r.beliefs), r.current.target
	broader := r.broaderThan(target)
	switch {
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

// tip says how to write an answer if the line has a slip of form, and gives ""
// if the line should be judged. It never gives away what arrives.
func (r *Round) tip(line string) string {
	if len(line) > maxAnswerBytes {
		return message.DrillTooLong.With(strconv.Itoa(maxAnswerBytes))
	}
	c := r.current
	answer, readable := c.read(line)
	switch {
	case !readable && strings.ContainsFunc(asLiteral(line), isJapanese):
		return message.DrillInputMethod.String()
	case !readable:
		return cmp.Or(tip.ForAnswer(asLiteral(line), c.want), message.DrillUnreadable.String())
	case strings.ContainsFunc(formatAnswer(answer), isJapanese):
		return message.DrillInputMethod.String()
	case isBlocked(answer), c.isRight(answer), c.same(answer, c.given), len(c.beliefsBehind(answer, r.beliefs)) > 0:
		return "" // these are meant as they are written, even where they lack the type's brackets
	}
	return tip.ForAnswer(asLiteral(line), c.want)
}
