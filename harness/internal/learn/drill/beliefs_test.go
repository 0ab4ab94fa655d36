package drill

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

// The wrong answers here are written out, not computed, so they hold the rules to what each belief means.
func TestAWrongAnswerIsTracedToItsBelief(t *testing.T) {
	t.Parallel()
	const ttl = `object({ ttl = optional(number, 45) })`
	const parent = `object({ a = optional(` + ttl + `) })`
	covered := map[*belief]bool{}
	beliefs := beliefsOf(allTopics)
	for _, c := range []struct {
		question       variable
		answer, belief string
	}{
		{variable{Type: `number`, Input: `"12"`}, `blocked`, "quoted-not-converted"},
		{variable{Type: `object({ on = bool })`, Input: `{ on = "true" }`}, `{ on = "true" }`, "quoted-not-converted"},
		{variable{Type: `string`, Input: `2.50`}, `"2.50"`, "number-keeps-spelling"},
		{variable{Type: `list(string)`, Input: `[1, 042]`}, `["1", "042"]`, "number-keeps-spelling"},
		{variable{Type: `bool`, Input: `"False"`}, `false`, "loose-bool"},
		{variable{Type: `map(string)`, Input: `{ a = 1 }`}, `{ a = 1 }`, "elements-keep-types"},
		{variable{Type: `list(any)`, Input: `[1, true]`}, `[1, true]`, "elements-keep-types any-changes-nothing"},
		{variable{Type: `set(string)`, Input: `["b", "a", "b"]`}, `["b", "a"]`, "set-keeps-order"},
		{variable{Type: `set(string)`, Input: `[4, "4", 4]`}, `["4", "4", "4"]`, "set-keeps-repeats"},
		{variable{Type: `set(string)`, Input: `[4, "4", 4]`}, `["4", "4"]`, "set-keeps-repeats"},
		{variable{Type: `set(string)`, Input: `["30", "4", "100"]`},
			`["4", "30", "100"]`, "digit-strings-sort-by-value"},
		{variable{Type: `tuple([bool])`, Input: `[true, 1]`}, `[true]`, "tuple-forgives-length"},
		{variable{Type: `tuple([bool, number])`, Input: `[true]`}, `[true, null]`, "tuple-forgives-length"},
		{variable{Type: `tuple([bool, number])`, Input: `[true]`}, `[true]`, "tuple-forgives-length"},
		{variable{Type: `object({ a = string })`, Input: `{ a = 1, b = 2 }`}, `{ a = "1", b = 2 }`, "undeclared-kept"},
		{variable{Type: ttl, Input: `{ colour = 2 }`}, `blocked`, "undeclared-blocked"},
		{variable{Type: `object({ a = string })`, Input: `{}`}, `{ a = null }`, "missing-becomes-null"},
		{variable{Type: parent, Input: `{}`}, `{}`, "omitted-is-absent"},
		{variable{Type: parent, Input: `{}`}, `{ a = { ttl = 45 } }`, "inner-default-without-parent"},
		{variable{Type: ttl, Input: `{ ttl = 0 }`}, `{ ttl = 45 }`, "what-takes-the-default"},
		{variable{Type: ttl, Input: `{ ttl = null }`}, `{ ttl = null }`, "what-takes-the-default"},
		{variable{Type: ttl, Input: `{ tttl = 9 }`}, `blocked`, "undeclared-blocked misspelt-optional-blocked"},
		{variable{Type: `number`, Default: `8`, Input: `null`}, `8`, "null-takes-default"},
		{variable{Type: `number`, Default: `8`, Nullable: `false`, Input: `null`},
			`blocked`, "nullable-blocks-every-null"},
		{variable{Type: `list(bool)`, Nullable: `false`, Input: `[null]`}, `blocked`, "nullable-blocks-every-null"},
		{variable{Type: `map(number)`, Default: `{ a = 1, b = 2 }`, Input: `{ a = 3 }`},
			`{ a = 3, b = 2 }`, "merged-with-default"},
		{variable{Type: `string`, Default: `8`}, `8`, "default-as-written"},
		{variable{Type: `list(string)`, Default: `"a"`}, `"a"`, "default-as-written"},
		{variable{Type: `list(string)`, Input: `8`}, `["8"]`, "single-value-wrapped"},
		{variable{Type: `any`, Input: `[8, "a"]`}, `["8", "a"]`, "bare-any-converts"},
		{variable{Type: `list(object({ a = string }))`, Input: `[{ a = 1, b = 2 }]`},
			`[{ a = 1, b = 2 }]`, "first-level-only"},
		{variable{Type: `object({ a = string })`, Input: `{ a = null }`}, `blocked`, "required-cannot-be-null"},
		{variable{Type: `list(string)`, Input: `["a", 1]`}, `blocked`, "mixed-elements-blocked"},
		{variable{Type: `object({ on = optional(bool) })`, Input: `{}`}, `{ on = false }`, "omitted-is-zero"},
		{variable{Type: `list(string)`, Input: `["a", null]`}, `["a"]`, "collection-drops-nulls"},
		{variable{Type: `map(number)`, Input: `{ a = 1, b = null }`}, `{ a = 1 }`, "collection-drops-nulls"},
		{variable{Type: `set(` + ttl + `)`, Input: `[{}, {}, { ttl = 45 }]`},
			`[{ ttl = 45 }, { ttl = 45 }]`, "object-set-keeps-twins"},
		{variable{Type: `set(` + ttl + `)`, Input: `[{}, {}, { a = 1 }]`},
			`[{ ttl = 45 }, { ttl = 45 }, { ttl = 45 }]`, "object-set-keeps-twins"},
		{variable{Type: ttl, Input: `{}`}, `{ ttl = 44 }`, ""},
	} {
		asked, err := c.question.solve()
		require.NoError(t, err)
		answer, readable := asked.read(c.answer)
		require.True(t, readable, c.answer)
		var ids []string
		for _, b := range asked.beliefsBehind(answer, beliefs) {
			ids, covered[b] = append(ids, b.id), true
		}
		assert.Equal(t, c.belief, strings.Join(ids, " "), "%+v", c)
	}
	for _, b := range beliefs {
		assert.True(t, covered[b], "add a row for %s", b.id)
	}
}

func TestNoQuestionIsAPredictionOrLong(t *testing.T) {
	t.Parallel()
	prediction := regexp.MustCompile(`# type = (.*)\n(?:# default = (.*)\n)?(?:# nullable = (.*)\n)?# input: (.*)`)
	var predictions []question
	for _, step := range katatest.Steps(t) {
		text := string(katatest.Starter(t, step)[kata.PredictionsFile])
		for _, parts := range prediction.FindAllStringSubmatch(text, -1) {
			predictions = append(predictions, variable{parts[1], parts[2], parts[3], parts[4]})
		}
	}
	require.GreaterOrEqual(t, len(predictions), 26)
	d := newDice(1, 1)
	for _, subject := range allTopics {
		draws := []func(*dice) question{subject.plain}
		for _, b := range subject.beliefs {
			draws = append(draws, b.draw)
		}
		for _, draw := range slices.Repeat(draws, 500) {
			question := d.roll(draw)
			require.False(t, slices.Contains(predictions, question), "%+v is a prediction", question)
			require.Less(t, len(fmt.Sprint(question)), 220, "%+v is too long", question)
		}
	}
}

func TestTheManualListsEveryId(t *testing.T) {
	var rows []string
	for _, b := range allBeliefs {
		step := strings.Replace(fmt.Sprint(stepOf(b)), fmt.Sprint(Hard), "hard", 1)
		rows = append(rows, fmt.Sprintf("| %s | `%s` |", step, b.id))
	}
	manual := katatest.ReadPage(t, "docs/learners/drill.md").Text
	listed := regexp.MustCompile(`(?m)^\| (\d+|hard) \| \S+ \|`).FindAllString(manual, -1)
	assert.Equal(t, slices.Compact(rows), listed)
}
