package drill

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/message"
)

func questionsOf(turns []turn) []question {
	var questions []question
	for _, turn := range turns {
		questions = append(questions, turn.question)
	}
	return questions
}

// mistakenAt is an expert, except on the questions for one belief whose ordinals are given.
func mistakenAt(id string, ordinals ...int) learner {
	asked := 0
	return func(c *card) string {
		if c.target != nil && c.target.id == id {
			if asked++; slices.Contains(ordinals, asked) {
				return believers(c.target)[0](c)
			}
		}
		return expert(c)
	}
}

func TestANamedBeliefComesBackUntilItIsAnsweredRightlyTwice(t *testing.T) {
	t.Parallel()
	const id, count = "inner-default-without-parent", 30
	for seed := range int64(4) {
		usual := questionsOf(play(t, 5, count, seed, expert))
		for comebacks, mistakes := range map[int][]int{2: {1}, 3: {1, 2}, 4: {1, 3}} {
			turns := play(t, 5, count, seed, mistakenAt(id, mistakes...))
			isUsual := func(t turn) bool { return slices.Contains(usual, t.question) }
			extra := slices.DeleteFunc(slices.Clone(turns), isUsual)
			onBelief := func(t turn) bool { return t.target != nil && t.target.id == id }
			assert.Equal(t, len(extra), countOf(extra, onBelief), "the other questions are everyone's")
			assert.LessOrEqual(t, len(extra), comebacks)
			assert.GreaterOrEqual(t, countOf(turns[:16], onBelief), 1+comebacks)
		}
	}
}

func TestADefaultRoundHasRoomToSettleABelief(t *testing.T) {
	t.Parallel()
	for seed := range int64(20) {
		round, err := NewRound(5, DefaultCount, seed)
		require.NoError(t, err)
		answer := mistakenAt("misspelt-optional-blocked", 1)
		for !round.over() {
			require.NoError(t, round.next())
			round.judge(answer(round.current))
		}
		assert.Equal(t, 9, round.right, "seed %d", seed)
		assert.Equal(t, []string{"misspelt-optional-blocked"}, round.missed)
		assert.Empty(t, round.open, "seed %d", seed)
	}
}

func TestASeedGivesTheSameRoundInBothLanguages(t *testing.T) {
	english := questionsOf(play(t, AllSteps, 25, 7, copier))
	t.Setenv("KATA_LANG", "ja")
	assert.Equal(t, english, questionsOf(play(t, AllSteps, 25, 7, copier)))
	assert.NotEqual(t, english, questionsOf(play(t, AllSteps, 25, 8, copier)))
}

func TestALongRoundOutlastsTheFewQuestionsOnBools(t *testing.T) {
	t.Parallel()
	turns := play(t, 1, 400, 1, expert)
	assert.Equal(t, 400, countOf(turns, isRight))
}

func TestARoundThatCannotBePlayedIsRefused(t *testing.T) {
	_, err := NewRound(1, 0, 1)
	assert.EqualError(t, err, message.DrillBadCount.String())
	_, err = NewRound(99, 1, 1)
	assert.EqualError(t, err, message.DrillNoQuestions.With("99"))
}

func roundAt(t *testing.T, q question) *Round {
	round, err := NewRound(1, DefaultCount, 1)
	require.NoError(t, err)
	round.current, err = q.solve()
	require.NoError(t, err)
	round.current.question = q
	return round
}

func TestAnAnswerMayBeWrittenInManyWays(t *testing.T) {
	round := roundAt(t, variable{Type: `map(set(number))`, Input: `{ a = [2, "1"] }`})
	for _, line := range []string{
		`{ a = [1, 2] }`, `{"a": [1, 2.0]}`, "\uFEFF {a=[1,2,],}\r", `{ a = [1, 2] } # sorted`,
	} {
		assert.Empty(t, round.tip(line), line)
		assert.True(t, round.judge(line).right, line)
	}
}

func TestAValueMayBeWrittenAsTheEnginePrintsIt(t *testing.T) {
	for line, q := range map[string]variable{
		`toset([23])`:                {Type: `set(number)`, Input: `["23"]`},
		`tostring(null)`:             {Type: `string`, Input: `null`},
		`tolist([]) /* of string */`: {Type: `list(string)`, Input: `[]`},
		`tomap(null) /* of bool */`:  {Type: `map(bool)`, Input: `null`},
		`null /* object */`:          {Type: `object({})`, Input: `null`},
		`tomap({ "a" = tolist([ "1", tostring(null), ]) })`: {Type: `map(list(string))`, Input: `{ a = [1, null] }`},
		`[tonumber(null), tobool(null)]`:                    {Type: `tuple([number, bool])`, Input: `[null, null]`},
	} {
		round := roundAt(t, q)
		assert.Empty(t, round.tip(line), line)
		assert.True(t, round.judge(line).right, line)
	}
}

func TestAConversionInAnAnswerDoesNotDoTheWork(t *testing.T) {
	round := roundAt(t, variable{Type: `set(string)`, Input: `["b", "a"]`})
	assert.Empty(t, round.tip(`toset(["b", "a"])`))
	assert.Equal(t, "set-keeps-order", round.judge(`toset(["b", "a"])`).belief.id)

	round = roundAt(t, variable{Type: `string`, Input: `1.10`})
	assert.NotEmpty(t, round.tip(`tostring(1.10)`))
	assert.False(t, round.judge(`tostring(1.10)`).right)
}

func TestOnlyASetOfObjectsMayBeInAnyOrder(t *testing.T) {
	const input, reversed = `[{ a = 120 }, { a = 45 }]`, `[{ a = 45 }, { a = 120 }]`
	set := roundAt(t, variable{Type: `set(object({ a = number }))`, Input: input})
	assert.True(t, set.judge(input).right)
	assert.True(t, set.judge(reversed).right)
	for _, line := range []string{`[{ a = 45 }, { a = 45 }, { a = 120 }]`, `[]`, `{ a = 45 }`, `null`, `[null, 1]`} {
		assert.False(t, set.judge(line).right, line)
	}
	assert.False(t, roundAt(t, variable{Type: `list(object({ a = number }))`, Input: input}).judge(reversed).right)
}

func TestTheWordsForBlocked(t *testing.T) {
	misfit := variable{Type: `number`, Input: `"a"`}
	ordinary, composed := roundAt(t, misfit), roundAt(t, module{name: "v", root: misfit})
	for _, line := range []string{"blocked", "blocked # a word", "拒否", " ブロック\r"} {
		assert.True(t, ordinary.judge(line).right, line)
		assert.True(t, composed.judge(line).right, line)
	}
	passing := roundAt(t, module{name: "v", root: variable{Input: `1`}})
	for _, line := range []string{"error", "エラー"} {
		assert.Equal(t, message.TipBlockedWord.String(), ordinary.tip(line))
		assert.Empty(t, passing.tip(line), "it counts where it is wrong too")
		assert.True(t, composed.judge(line).right, line)
	}
	for _, line := range []string{"わからない", "bぉcけd", `"あ"`, `[1, 二]`} {
		assert.Equal(t, message.DrillInputMethod.String(), ordinary.tip(line), line)
	}
}

func TestASlipOfFormGetsATipAndNamesNoBelief(t *testing.T) {
	round := roundAt(t, variable{Type: `object({ a = string })`, Input: `{ a = 31, b = 2 }`})
	for _, line := range []string{
		``, `todo`, `3`, `"blocked"`, `Blocked`, `ｂｌｏｃｋｅｄ`, `{ a = 'x' }`, `{ a = x }`,
		`｛ a ＝ 1 ｝`, `{ a = "１" }`, `{ a = `, "\xff\x00", `1e99999999`, `[for a in [1] : a]`, `"${file("x")}"`,
		strings.Repeat("[", 500), strings.Repeat(" ", maxAnswerBytes) + "blocked",
	} {
		assert.NotEmpty(t, round.tip(line), line)
		assert.NotContains(t, round.tip(line), "31")
		verdict := round.judge(line)
		assert.False(t, verdict.right, line)
		assert.Empty(t, verdict.belief.id, line)
	}
}

func TestWhatABelieverOrACopierSaysIsNoSlip(t *testing.T) {
	t.Parallel()
	round := roundAt(t, variable{Type: `bool`, Input: `true`})
	for _, turn := range play(t, AllSteps, 200, 1, expert) {
		round.current = turn.card
		for _, line := range append(mistakes(turn.card), formatAnswer(turn.arrives), copier(turn.card), "blocked") {
			assert.Empty(t, round.tip(line), "%s for %+v", line, turn.question)
		}
	}
}

func TestAnAnswerThatTwoBeliefsShareNamesNeither(t *testing.T) {
	verdict := roundAt(t, variable{Type: `list(number)`, Input: `["8"]`}).judge(`["8"]`)
	assert.False(t, verdict.right)
	assert.Empty(t, verdict.belief.id)
}
