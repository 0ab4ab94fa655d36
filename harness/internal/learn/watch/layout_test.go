package watch

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/katatest"
)

const longCommand = `go tool kata explain --type 'map(list(object({ weight = optional(number, 10) })))'` +
	` --value '{ blue = [{}, { weight = 1 }] }'`

// failing has two failed specs, the first with the given value and what it got.
func failing(exercise kata.Exercise, value, got string) runner.Result {
	text := console.Row(message.Given, value) + console.Row(message.Want, value) +
		console.Row(message.Got, got) + console.Row(message.Edit, "variables.tf:2")
	return runner.Result{
		Exercise: exercise,
		Specs:    []runner.Spec{{Name: "TestFirst", Fault: "wrong", Message: text}, {Fault: "wrong"}},
	}
}

// newDisplay draws for a terminal that is connected to nothing. A test lays its current view out again.
func newDisplay(t *testing.T) *screen {
	l, err := learn.NewLearner()
	require.NoError(t, err)
	l.Out, l.Tree = console.Console{Terminal: true}, t.TempDir()
	t.Chdir(string(l.Checkout))
	return &screen{Learner: l}
}

// eachExercise runs a test for every real exercise, in both languages.
func eachExercise(t *testing.T, test func(*testing.T, *screen, kata.Exercise)) {
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		for _, exercise := range katatest.Shipped(t) {
			t.Run(language+"/"+exercise.Name(), func(t *testing.T) {
				test(t, newDisplay(t), exercise)
			})
		}
	}
}

var brokenJapanese = regexp.MustCompile(`(?m)^ *[、。]`)

// fitted lays the current view out, and checks that a terminal would show it without scrolling.
func fitted(t *testing.T, display *screen, size console.Size) string {
	shown := display.current.layOut(display.Out, size)
	rows := 0
	for line := range strings.Lines(shown) {
		rows += max(1, (console.Width(line)+size.Columns-1)/size.Columns)
	}
	assert.Less(t, rows, size.Rows, shown)
	assert.NotRegexp(t, brokenJapanese, shown)
	assert.Contains(t, shown, "q:")
	return shown
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

func TestEveryHintCanBeReadBesideTheFailure(t *testing.T) {
	eachExercise(t, func(t *testing.T, display *screen, exercise kata.Exercise) {
		result := failing(
			exercise,
			strings.Repeat("ports = [80, 443] ", 5),
			message.GuessWrong.With("guess = 1", longCommand),
		)
		for level := 1; level <= kata.HintLevels; level++ {
			hint := display.ReadHint(exercise, level)
			read := ""
			for page := 0; len(read) < len(squeezed(hint.Body)); page++ {
				display.showUnsolved(result, hintPosition{level, page})
				shown := fitted(t, display, console.Size{Columns: 80, Rows: 24})
				assert.Contains(t, squeezed(shown), squeezed(display.FirstFailure(result)))
				assert.Contains(t, shown, longCommand+"\n")
				withoutKeys := shown[:strings.LastIndex(strings.TrimSpace(shown), "\n")]
				_, body, _ := strings.Cut(squeezed(withoutKeys), squeezed(hint.Title))
				require.NotEmpty(t, body, shown)
				read += body
			}
			assert.Equal(t, squeezed(hint.Body), read)
		}
	})
}

func TestASolvedExerciseFitsWithItsOffers(t *testing.T) {
	eachExercise(t, func(t *testing.T, display *screen, exercise kata.Exercise) {
		display.showSolved(runner.Result{Exercise: exercise})
		shown := fitted(t, display, console.Size{Columns: 80, Rows: 24})
		last := exercise.IsStep() && display.EndsItsTrack(exercise)
		assert.Regexp(t, `(?m)^Enter: `, shown)
		assert.Equal(t,
			exercise.IsStep(),
			strings.Count(shown, "go tool kata drill "+exercise.Argument()) == 1,
			shown,
		)
		assert.Equal(t, last, strings.Contains(shown, display.Checkout.ManualPath("cheatsheet")), shown)
		assert.Equal(t, last, strings.Contains(shown, display.Checkout.ManualPath("between")), shown)
		if !exercise.IsStep() {
			page := display.Checkout.ReadPage(exercise.Dir(), "debrief")
			require.NotEmpty(t, page)
			assert.Contains(t, squeezed(shown), squeezed(strings.TrimPrefix(page, "# ")))
		}
		assert.Equal(t,
			exercise.IsStep() && !last,
			strings.Contains(shown, keysToGoOn(kata.Steps)),
			shown,
		)
		assert.Equal(t,
			squeezed(display.current.layOut(display.Out, console.Size{Columns: 80, Rows: 1000})),
			squeezed(shown),
			"nothing is cut",
		)
	})
}

func TestANoteFitsBesideAllElse(t *testing.T) {
	guarded := kata.Files{"x.tf": []byte(`variable "x" {
  validation {
    condition     = var.x != null && var.x > 0
    error_message = "No."
  }
}`)}
	eachExercise(t, func(t *testing.T, display *screen, exercise kata.Exercise) {
		require.NoError(t, guarded.Write(filepath.Join(display.Tree, exercise.Dir())))
		display.showSolved(runner.Result{Exercise: exercise})
		shown := fitted(t, display, console.Size{Columns: 80, Rows: 24})
		assert.Contains(t, shown, "x.tf:3")
		assert.NotContains(t, shown, " ...\n", "nothing is cut")
	})
}

func TestAHugeFailureKeepsTheBeginningOfEachPart(t *testing.T) {
	const step = kata.Exercise("08-contract")
	display := newDisplay(t)
	result := failing(step, strings.Repeat("x", 5000), strings.Repeat("a line of the error\n", 40))
	result.Specs = result.Specs[:1]
	sizes := []console.Size{{Columns: 80, Rows: 24}, {Columns: 60, Rows: 16}, {Columns: 200, Rows: 50}}
	for level, offer := range []string{"go tool kata check 8", "Hint 1 of 3"} {
		display.showUnsolved(result, hintPosition{level: level})
		for _, size := range sizes {
			shown := fitted(t, display, size)
			assert.Regexp(t,
				`(?s)^08-contract.*FAIL: TestFirst.*given  xxx.*want   xxx`+
					`.*got    a line.*edit   variables.tf:2.*`+offer,
				shown,
				fmt.Sprint(size),
			)
		}
		fitted(t, display, console.Size{Columns: 30, Rows: 5})
	}
}
