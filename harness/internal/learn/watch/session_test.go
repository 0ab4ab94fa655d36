package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/runner"
)

const (
	stepA, stepB         = kata.Exercise("01-a"), kata.Exercise("02-b")
	incidentC, incidentD = kata.Exercise("incidents/01-c"), kata.Exercise("incidents/02-d")
)

// rehearsal drives a session on a simulated clock, as both its course and its display.
// An exercise counts as solved once it has a file, since only the order of the views is tested.
type rehearsal struct {
	t     *testing.T
	tree  string
	keys  chan rune
	shown chan string
	// problem keeps the incidents from being judged.
	problem error
}

func rehearse(t *testing.T, scenario func(*rehearsal)) {
	synctest.Test(t, func(t *testing.T) {
		scenario(&rehearsal{t: t, tree: t.TempDir(), keys: make(chan rune, 10), shown: make(chan string, 100)})
	})
}

func (r *rehearsal) start(first kata.Exercise) {
	course := &learn.Course{
		Checkout: kata.Checkout(r.tree), Tree: r.tree,
		Exercises: []kata.Exercise{stepA, stepB, incidentC, incidentD},
	}
	learner := &learn.Learner{Course: course, Named: first, Out: console.Console{Terminal: true}}
	s := session{Learner: learner, course: r, display: r, keys: r.keys}
	go func() { r.shown <- fmt.Sprint("end ", s.run(r.t.Context())) }()
	r.t.Cleanup(func() {
		if r.keys != nil {
			close(r.keys)
		}
	})
}

func (r *rehearsal) solve(exercises ...kata.Exercise) {
	for _, exercise := range exercises {
		save(r.t, filepath.Join(r.tree, exercise.Dir(), "main.tf"), "solved")
	}
}

// expect presses keys, lets the session settle, and compares what it showed.
func (r *rehearsal) expect(keys string, want ...string) {
	r.t.Helper()
	for _, key := range keys {
		r.keys <- key
	}
	time.Sleep(time.Minute)
	var got []string
	for len(r.shown) > 0 {
		got = append(got, <-r.shown)
	}
	require.Equal(r.t, want, got)
}

func (r *rehearsal) Compile(context.Context, ...kata.Exercise) error { return nil }

func (r *rehearsal) CheckLive(
	ctx context.Context,
	exercise kata.Exercise,
	early func(runner.Spec),
) (runner.Result, error) {
	_, missing := os.Stat(filepath.Join(r.tree, exercise.Dir(), "main.tf"))
	if missing != nil {
		early(runner.Spec{})
	}
	pause(ctx, time.Second)
	return runner.Result{
		Exercise: exercise,
		Complete: true,
		Specs:    []runner.Spec{{Kind: "module", Passed: missing == nil}},
	}, ctx.Err()
}

func (r *rehearsal) Outlook(ctx context.Context) (learn.Outlook, error) {
	for _, incident := range []kata.Exercise{incidentC, incidentD} {
		if result, _ := r.CheckLive(ctx, incident, func(runner.Spec) {}); !result.Passed() && r.problem == nil {
			return learn.Outlook{Track: kata.Incidents, Next: &result}, nil
		}
	}
	return learn.Outlook{Problem: r.problem}, nil
}

func (r *rehearsal) showEarly(exercise kata.Exercise, _ runner.Spec) {
	r.shown <- "early " + exercise.Name()
}

func (r *rehearsal) showUnsolved(result runner.Result, hint hintPosition) {
	r.shown <- fmt.Sprint("red ", result.Exercise.Name(), " ", hint)
}

func (r *rehearsal) showSolved(result runner.Result) {
	r.shown <- "green " + result.Exercise.Name()
}

func (r *rehearsal) showOutlook(outlook learn.Outlook) {
	r.shown <- fmt.Sprint("steps solved, more: ", outlook.Next != nil)
}

func TestTheWayLeadsThroughTheStepsAndThenTheIncidents(t *testing.T) {
	rehearse(t, func(r *rehearsal) {
		r.solve(incidentC)
		r.start(stepB)
		r.expect("", "early 02-b", "red 02-b {0 0}")
		r.solve(stepB)
		r.expect("", "green 02-b")
		r.expect("\r", "early 01-a", "red 01-a {0 0}")
		r.solve(stepA)
		r.expect("", "green 01-a")
		r.expect("\r", "steps solved, more: true")
		r.expect("\r", "early 02-d", "red 02-d {0 0}")
		r.solve(incidentD)
		r.expect("", "green 02-d")
		r.expect("\r", "steps solved, more: false", "end <nil>")
	})
}

func TestAnIncidentMayComeBeforeTheSteps(t *testing.T) {
	rehearse(t, func(r *rehearsal) {
		r.solve(incidentC, incidentD)
		r.start(incidentD)
		r.expect("", "green 02-d")
		r.expect("\r", "early 01-a", "red 01-a {0 0}")
		r.expect("ｑ", "end <nil>")
	})
}

func TestKeysTurnTheHintsAndTheirPages(t *testing.T) {
	rehearse(t, func(r *rehearsal) {
		r.solve(stepA)
		r.start("")
		r.expect("", "early 02-b", "red 02-b {0 0}")
		r.expect(" ")
		r.expect("h", "red 02-b {1 0}")
		r.expect(" ", "red 02-b {1 1}")
		r.expect("ｈ", "red 02-b {2 0}")
		r.expect("H", "red 02-b {3 0}")
		r.expect("h", "red 02-b {1 0}")
	})
}

func TestWithoutKeysAWatchEndsAfterTheSteps(t *testing.T) {
	for _, problem := range []error{nil, errors.New("the engine is too old")} {
		rehearse(t, func(r *rehearsal) {
			r.solve(stepA, stepB)
			r.problem = problem
			r.start(stepA)
			close(r.keys)
			r.keys = nil
			r.expect("", "green 01-a", fmt.Sprint("steps solved, more: ", problem == nil), "end <nil>")
		})
	}
}
