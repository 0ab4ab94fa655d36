package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn/watch"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/katatest"
)

const longCommand = `go tool kata explain --type 'map(list(object({ weight = optional(number, 10) })))' --value '{ blue = [{}, { weight = 1 }] }'`

// failing has two failed specs, the first with the given value and what it got.
func failing(exercise kata.Exercise, value, got string) runner.Result {
	text := console.Row(message.Given, value) + console.Row(message.Want, value) + console.Row(message.Got, got) + console.Row(message.Edit, "variables.tf:2")
	return runner.Result{Step: exercise, Specs: []runner.Spec{{Name: "TestFirst", Fault: "wrong", Message: text}, {Fault: "wrong"}}}
}

// newDisplay draws for a terminal that is connected to nothing. A test lays its current view out again.
func newDisplay(t *testing.T) *watchDisplay {
	incidents, err := katatest.Checkout(t).Incidents()
	require.NoError(t, err)
	return &watchDisplay{learner: &learner{checkout: katatest.Checkout(t), out: console.Console{Terminal: true}}, steps: katatest.Steps(t), incidents: incidents}
}

// eachExercise runs a test for every real exercise, in both languages.
func eachExercise(t *testing.T, test func(*testing.T, *watchDisplay, kata.Exercise)) {
	exercises, err := katatest.Checkout(t).Exercises()
	require.NoError(t, err)
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		for _, exercise := range exercises {
			t.Run(language+"/"+exercise.Name(), func(t *testing.T) {
				test(t, newDisplay(t), exercise)
			})
		}
	}
}

var brokenJapanese = regexp.MustCompile(`(?m)^ *[、。]`)

// fitted lays the current view out, and checks that a terminal would show it without scrolling.
func fitted(t *testing.T, display *watchDisplay, size console.Size) string {
	screen := display.current.layOut(display.out, size)
	rows := 0
	for line := range strings.Lines(screen) {
		rows += max(1, (console.Width(line)+size.Columns-1)/size.Columns)
	}
	assert.Less(t, rows, size.Rows, screen)
	assert.NotRegexp(t, brokenJapanese, screen)
	assert.Contains(t, screen, "q:")
	return screen
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

func TestEveryHintCanBeReadBesideTheFailure(t *testing.T) {
	eachExercise(t, func(t *testing.T, display *watchDisplay, exercise kata.Exercise) {
		result := failing(exercise, strings.Repeat("ports = [80, 443] ", 5), message.GuessWrong.With("guess = 1", longCommand))
		for level := 1; level <= kata.HintLevels; level++ {
			hint, err := display.readHint(exercise, level)
			require.NoError(t, err)
			read := ""
			for page := 0; len(read) < len(squeezed(hint.Body)); page++ {
				require.NoError(t, display.Unsolved(result, watch.HintPosition{Level: level, Page: page}))
				screen := fitted(t, display, console.Size{Columns: 80, Rows: 24})
				assert.Contains(t, squeezed(screen), squeezed(display.firstFailure(result)))
				assert.Contains(t, screen, longCommand+"\n")
				withoutKeys := screen[:strings.LastIndex(strings.TrimSpace(screen), "\n")]
				_, body, _ := strings.Cut(squeezed(withoutKeys), squeezed(hint.Title))
				require.NotEmpty(t, body, screen)
				read += body
			}
			assert.Equal(t, squeezed(hint.Body), read)
		}
	})
}

func TestASolvedExerciseFitsWithItsOffers(t *testing.T) {
	eachExercise(t, func(t *testing.T, display *watchDisplay, exercise kata.Exercise) {
		require.NoError(t, display.Solved(runner.Result{Step: exercise}))
		screen := fitted(t, display, console.Size{Columns: 80, Rows: 24})
		last := isLast(exercise, display.steps)
		assert.Regexp(t, `(?m)^Enter: `, screen)
		assert.Equal(t, !exercise.IsIncident(), strings.Count(screen, "go tool kata drill "+exercise.Argument()) == 1, screen)
		assert.Equal(t, last, strings.Contains(screen, "cheatsheet"), screen)
		assert.Equal(t, !exercise.IsIncident() && !last, strings.Contains(screen, message.WatchKeysSolved.String()), screen)
		assert.Equal(t, squeezed(display.current.layOut(display.out, console.Size{Columns: 80, Rows: 1000})), squeezed(screen), "nothing is cut")
	})
}

func TestAHugeFailureKeepsTheBeginningOfEachPart(t *testing.T) {
	const step = kata.Exercise("08-contract")
	display := newDisplay(t)
	result := failing(step, strings.Repeat("x", 5000), strings.Repeat("a line of the error\n", 40))
	result.Specs = result.Specs[:1]
	for level, offer := range []string{"go tool kata check 8", "Hint 1 of 3"} {
		require.NoError(t, display.Unsolved(result, watch.HintPosition{Level: level}))
		for _, size := range []console.Size{{Columns: 80, Rows: 24}, {Columns: 60, Rows: 16}, {Columns: 200, Rows: 50}} {
			screen := fitted(t, display, size)
			assert.Regexp(t, `(?s)^08-contract.*FAIL: TestFirst.*given  xxx.*want   xxx.*got    a line.*edit   variables.tf:2.*`+offer, screen, fmt.Sprint(size))
		}
		fitted(t, display, console.Size{Columns: 30, Rows: 5})
	}
}
