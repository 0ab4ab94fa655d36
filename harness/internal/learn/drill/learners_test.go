package drill

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"
)

// A learner gives the line that answers a question.
type learner func(*card) string

// believers gives a learner for each way to act on b. None of them ever learns.
func believers(b *belief) (learners []learner) {
	var ways []*belief
	for _, r := range b.rules {
		ways = append(ways, &belief{rules: []rule{r}})
	}
	for _, m := range b.misreadings {
		ways = append(ways, &belief{misreadings: []misreading{m}})
	}
	for _, way := range ways {
		learners = append(learners, func(c *card) string {
			// Where a misreading changes nothing, its believer is right.
			return formatAnswer(append(c.expectedBy(way), c.arrives)[0])
		})
	}
	return learners
}

func copier(c *card) string { return formatAnswer(c.given) }

// mistakes gives the wrong answers that any belief leads to.
func mistakes(c *card) (answers []string) {
	for _, b := range allBeliefs {
		for _, mistake := range c.mistakesOf(b) {
			answers = append(answers, formatAnswer(mistake))
		}
	}
	return answers
}

// expert holds no belief. For a variable, it answers by [place.usual], which is independent of the judge.
var expert = believers(&belief{rules: []rule{func(place) (cty.Value, bool) { return absent, false }}})[0]

var allBeliefs = slices.Concat(beliefsOf(allTopics), hard.beliefs)

// stepOf returns the number of the step that asks about b, or [Hard].
func stepOf(b *belief) int {
	for _, subject := range allTopics {
		if slices.Contains(subject.beliefs, b) {
			return subject.step
		}
	}
	return Hard
}

// ordinarySteps are the numbers of the steps, and that of all of them mixed.
func ordinarySteps() []int {
	steps := []int{AllSteps}
	for _, subject := range allTopics {
		steps = append(steps, subject.step)
	}
	return steps
}

// turn is one question of a round with its verdict.
type turn struct {
	*card
	verdict
}

func play(t *testing.T, step, count int, seed int64, answer learner) []turn {
	round, err := NewRound(step, count, seed)
	require.NoError(t, err)
	var turns []turn
	for !round.over() {
		require.NoError(t, round.next())
		line := answer(round.current)
		turns = append(turns, turn{round.current, round.judge(line)})
	}
	require.Len(t, turns, count)
	return turns
}

func told(turns []turn) []string {
	ids := map[string]bool{}
	for _, turn := range turns {
		ids[turn.belief.id] = true
	}
	delete(ids, "")
	return slices.Sorted(maps.Keys(ids))
}

func countOf(turns []turn, holds func(turn) bool) int {
	return len(slices.DeleteFunc(slices.Clone(turns), func(t turn) bool { return !holds(t) }))
}

func isRight(t turn) bool { return t.right }

// eachKindOfRound runs test for every step, for all of them mixed, and for the hard questions.
func eachKindOfRound(t *testing.T, test func(t *testing.T, step int)) {
	for _, step := range append(ordinarySteps(), Hard) {
		t.Run(fmt.Sprint("step ", step), func(t *testing.T) {
			t.Parallel()
			test(t, step)
		})
	}
}

func TestGuessingScoresAtMostThirtyPercent(t *testing.T) {
	t.Parallel()
	guessers := map[string]learner{
		"copying": copier,
		"blocked": func(*card) string { return "blocked" },
	}
	eachKindOfRound(t, func(t *testing.T, step int) {
		for name, guesser := range guessers {
			for seed := range int64(10) {
				turns := play(t, step, DefaultCount, seed, guesser)
				assert.LessOrEqual(t, countOf(turns, isRight), 3, "%s, seed %d", name, seed)
			}
		}
	})
}

func TestAnExpertIsToldNothingAndSeesNewQuestions(t *testing.T) {
	t.Parallel()
	eachKindOfRound(t, func(t *testing.T, step int) {
		different := map[question]bool{}
		for seed := range int64(30) {
			turns := play(t, step, DefaultCount, seed, expert)
			assert.Empty(t, told(turns))
			for _, turn := range turns {
				require.True(t, turn.right, "%+v", turn.question)
				different[turn.question] = true
			}
			assert.Positive(t, countOf(turns, func(t turn) bool { return t.target == nil }), "no plain question")
		}
		t.Log(len(different), "of 300 questions differ")
		assert.GreaterOrEqual(t, len(different), 240)
	})
}

func TestABelieverIsToldTheirBeliefAndNoOther(t *testing.T) {
	t.Parallel()
	eachBeliever(t, func(t *testing.T, b *belief, answer learner) {
		if stepOf(b) == Hard { // it takes several rounds to come to every way of every belief
			assert.Equal(t, []string{b.id}, told(play(t, Hard, 10*DefaultCount, 1, answer)))
			return
		}
		for seed := range int64(5) {
			assert.Equal(t, []string{b.id}, told(play(t, stepOf(b), DefaultCount, seed, answer)), "seed %d", seed)
		}
	})
}

// eachBeliever runs test for every way to act on every belief.
func eachBeliever(t *testing.T, test func(*testing.T, *belief, learner)) {
	for _, b := range allBeliefs {
		t.Run(b.id, func(t *testing.T) {
			t.Parallel()
			for _, answer := range believers(b) {
				test(t, b, answer)
			}
		})
	}
}

func TestEveryBeliefOfAStepComesUpWhateverIsAnswered(t *testing.T) {
	t.Parallel()
	alwaysMistaken := func(c *card) string { return append(mistakes(c), "todo")[0] }
	for _, subject := range allTopics {
		for seed := range int64(5) {
			turns := play(t, subject.step, DefaultCount, seed, alwaysMistaken)
			for _, b := range subject.beliefs {
				asked := countOf(turns, func(t turn) bool { return t.target == b })
				assert.Positive(t, asked, "%s, seed %d", b.id, seed)
			}
		}
	}
}
