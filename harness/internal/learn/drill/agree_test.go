package drill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest"
)

func TestDrawnQuestionsAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	agree(t, katatest.DefaultEngine(t), drawDifferent(t, 100, ordinarySteps()...))
}

// drawDifferent takes count different questions from rounds on the steps.
func drawDifferent(t *testing.T, count int, steps ...int) []*card {
	var cards []*card
	seen := map[question]bool{}
	for seed := int64(0); len(cards) < count; seed++ {
		for _, step := range steps {
			for _, turn := range play(t, step, DefaultCount, seed, expert) {
				if !seen[turn.question] {
					cards, seen[turn.question] = append(cards, turn.card), true
				}
			}
		}
	}
	return cards[:count]
}

// agree holds the drill's right answers to the engine. A bad default hides all other
// errors, and any error hides all outputs, so each kind of question gets its own apply.
func agree(t *testing.T, engine katatest.Engine, cards []*card) {
	t.Helper()
	var accepted, refused, badDefaults []*card
	for _, c := range cards {
		switch {
		case !isBlocked(c.arrives):
			accepted = append(accepted, c)
		case c.question.(variable).Input == "":
			badDefaults = append(badDefaults, c)
		default:
			refused = append(refused, c)
		}
	}
	require.NotEmpty(t, refused)
	require.NotEmpty(t, accepted)

	errors := applyAll(t, engine, refused).Errors
	for i, c := range refused {
		named := func(e outcome.Error) bool { return e.Variable == fmt.Sprint("var.v", i) }
		assert.True(t, slices.ContainsFunc(errors, named), "only the drill blocks %+v", c.question)
	}
	for _, c := range badDefaults {
		errors := applyAll(t, engine, []*card{c}).Errors
		require.NotEmpty(t, errors, "only the drill blocks %+v", c.question)
		assert.Contains(t, errors[0].Text, "Invalid default value for variable")
	}
	result := applyAll(t, engine, accepted)
	require.Empty(t, result.Errors, "only the engine blocks these")
	for i, c := range accepted {
		arrived := result.Outputs[fmt.Sprint("v", i)].AsValueSlice()[0]
		assert.Equal(t, formatAnswer(arrived), formatAnswer(c.arrives), "%+v", c.question)
	}
}

// applyAll gives each question a variable in one module.
func applyAll(t *testing.T, engine katatest.Engine, cards []*card) outcome.Outcome {
	var module, varFile strings.Builder
	for i, c := range cards {
		v := c.question.(variable)
		fmt.Fprintf(&module, "variable \"v%d\" {\ntype = %s\nnullable = %s\n", i, v.Type, cmp.Or(v.Nullable, "true"))
		if v.Default != "" {
			fmt.Fprintf(&module, "default = %s\n", v.Default)
		}
		fmt.Fprintf(&module, "}\noutput \"v%d\" { value = [var.v%[1]d] }\n", i)
		if v.Input != "" {
			fmt.Fprintf(&varFile, "v%d = %s\n", i, v.Input)
		}
	}
	return katatest.Apply(t, engine, katatest.Files{"main.tf": []byte(module.String())}, ".", varFile.String())
}
