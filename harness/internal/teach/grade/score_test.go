package grade

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
	"tfkata/harness/katatest"
)

func outOfTen(score int) Points { return Points{Score{Value: score}, 10} }

// scoreStep scores a run of an exercise that has no starter.
func scoreStep(result runner.Result) Step { return new(grader).scoreStep(result) }

func TestAPartNeedsEverySpecToRunAndPass(t *testing.T) {
	module := runner.Spec{Kind: verdict.Module, Passed: true}
	prediction := runner.Spec{Kind: verdict.Prediction, Passed: true}
	wrongModule := runner.Spec{Kind: verdict.Module, Fault: verdict.Wrong}
	wrongPrediction := runner.Spec{Kind: verdict.Prediction, Fault: verdict.Wrong}
	for name, c := range map[string]struct {
		specs    []runner.Spec
		complete bool
		want     int
	}{
		"all pass":           {[]runner.Spec{module, module, prediction}, true, 10},
		"a wrong module":     {[]runner.Spec{module, wrongModule, prediction}, true, 2},
		"a wrong prediction": {[]runner.Spec{module, prediction, wrongPrediction}, true, 8},
		"a skipped spec":     {[]runner.Spec{module, {Kind: verdict.Module}, prediction}, true, 2},
		"no predictions":     {[]runner.Spec{module}, true, 10},
		"only predictions":   {[]runner.Spec{prediction}, true, 10},
		"only a wrong one":   {[]runner.Spec{wrongPrediction}, true, 0},
		"no specs":           {nil, true, 0},
		"cut short":          {[]runner.Spec{module, prediction}, false, 0},
	} {
		for _, exercise := range []kata.Exercise{"09-a", "mine/01-a"} {
			result := runner.Result{Exercise: exercise, Specs: c.specs, Complete: c.complete}
			assert.Equal(t, outOfTen(c.want), scoreStep(result).Points, name)
		}
	}
}

func TestAMissingExerciseHasTheWeightsOfItsStarter(t *testing.T) {
	g := grader{checkout: katatest.Checkout(t)}
	for exercise, want := range map[kata.Exercise]int{"01-primitives": 2, "incidents/01-old-budget": 0} {
		step := g.scoreStep(runner.Result{Exercise: exercise})
		assert.Equal(t, []int{10 - want, want}, []int{step.Module.MaxScore, step.Predictions.MaxScore})
	}
}

// resultOf has so many module specs that pass, and as many wrong ones as make up the total.
func resultOf(exercise kata.Exercise, passed, total int) runner.Result {
	result := runner.Result{Exercise: exercise, Complete: true}
	for i := range total {
		spec := runner.Spec{
			Name:   fmt.Sprint("Test", total-i),
			Kind:   verdict.Module,
			Passed: i < passed,
			Case:   verdict.Case{Given: "in", Want: "out"},
		}
		if !spec.Passed {
			spec.Fault = verdict.Wrong
		}
		result.Specs = append(result.Specs, spec)
	}
	return result
}

func TestPartialCreditCountsFromTheStarter(t *testing.T) {
	for passed, want := range map[int]int{0: 0, 11: 0, 18: 0, 19: 1, 43: 4, 74: 7} {
		result := resultOf("08-a", passed, 75)
		result.Specs = append(result.Specs, runner.Spec{Kind: verdict.Prediction, Fault: verdict.Wrong})
		step := scoreStep(result)
		step.creditBeyond(Part{Passed: 11, Total: 75})
		assert.Equal(t, outOfTen(want), step.Points, "%d of 75", passed)
	}
}

func TestRejectionsCountOnlyOnceSomethingIsAccepted(t *testing.T) {
	for accepted, want := range []bool{false, true} {
		result := resultOf("08-a", 40, 75)
		for i := accepted; i < 40; i++ {
			result.Specs[i].Case.Rejected = true
		}
		assert.Equal(t, want, canEarnPart(result))
	}
}

func TestPartialCreditIsOutOfTenWithoutPredictions(t *testing.T) {
	almost := scoreStep(resultOf("mine/01-a", 2, 3))
	almost.creditBeyond(Part{Passed: 1, Total: 3})
	assert.Equal(t, outOfTen(5), almost.Points)
}

func TestOnlyAttemptsCountTowardsWhatToTeachAgain(t *testing.T) {
	var class []Submission
	for _, passed := range []int{0, 0, 1, 4, 5} {
		step := scoreStep(resultOf("01-a", passed, 5))
		step.Attempted = passed > 0
		class = append(class, Submission{Steps: []Step{step}})
	}
	doesNotLoad := runner.Spec{Name: "Test2", Kind: verdict.Module, Fault: verdict.Load}
	unloadable := scoreStep(runner.Result{Exercise: "01-a", Specs: []runner.Spec{doesNotLoad}})
	unloadable.Attempted = true
	assert.Equal(t, []MissedSpec{
		{"01-a", "Test1", verdict.Module, "in", "out", 2, 4},
		{"01-a", "Test4", verdict.Module, "in", "out", 1, 4},
		{"01-a", "Test3", verdict.Module, "in", "out", 1, 4},
	}, mostMissed(append(class, Submission{Steps: []Step{unloadable}}), 1))
}

func TestADelayIsBlamedOnlyIfItRepeatsOnAFastMachine(t *testing.T) {
	slowMachine := errors.New("slow")
	for name, c := range map[string]struct {
		// The runs and the checks of speed take turns.
		outcomes []error
		want     error
	}{
		"in time":              {[]error{nil}, nil},
		"slow once":            {[]error{errTimedOut, nil, nil}, nil},
		"slow twice":           {[]error{errTimedOut, nil, errTimedOut, nil}, errTimedOut},
		"a slow machine":       {[]error{errTimedOut, slowMachine}, slowMachine},
		"one that gets slower": {[]error{errTimedOut, nil, errTimedOut, slowMachine}, slowMachine},
	} {
		next := func() (err error) {
			err, c.outcomes = c.outcomes[0], c.outcomes[1:]
			return err
		}
		_, err := runUnlessSlow(func() (runner.Result, error) { return runner.Result{}, next() }, next)
		assert.Equal(t, c.want, err, name)
		assert.Empty(t, c.outcomes, name)
	}
}
