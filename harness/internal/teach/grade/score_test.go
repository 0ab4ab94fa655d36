package grade

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
	_ "tfkata/harness/katatest" // for messages in English
)

func TestAPartNeedsEverySpecToRunAndPass(t *testing.T) {
	module, prediction := runner.Spec{
		Kind:   verdict.Module,
		Passed: true,
	}, runner.Spec{
		Kind:   verdict.Prediction,
		Passed: true,
	}
	for name, c := range map[string]struct {
		specs    []runner.Spec
		complete bool
		want     int
	}{
		"all pass": {[]runner.Spec{module, module, prediction}, true, 10},
		"a wrong module": {
			[]runner.Spec{module, {Kind: verdict.Module, Fault: verdict.Wrong}, prediction}, true, 2,
		},
		"a wrong prediction": {
			[]runner.Spec{module, prediction, {Kind: verdict.Prediction, Fault: verdict.Wrong}}, true, 8,
		},
		"a skipped spec": {[]runner.Spec{module, {Kind: verdict.Module}, prediction}, true, 2},
		"no predictions": {[]runner.Spec{module}, true, 8},
		"no specs":       {nil, true, 0},
		"cut short":      {[]runner.Spec{module, prediction}, false, 0},
	} {
		assert.Equal(t, Points{c.want, 10}, scoreStep(runner.Result{Specs: c.specs, Complete: c.complete}).Points, name)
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
		step := scoreStep(resultOf("08-a", passed, 75))
		step.creditBeyond(Part{Passed: 11, Total: 75})
		assert.Equal(t, Points{want, 10}, step.Points, "%d of 75", passed)
	}
}

func TestRejectionsCountOnlyOnceSomethingIsAccepted(t *testing.T) {
	for accepted, want := range []bool{false, true} {
		result := resultOf("08-a", 40, 75)
		for i := accepted; i < 40; i++ {
			result.Specs[i].Case.Rejected = true
		}
		step := scoreStep(result)
		step.Attempted = true
		assert.Equal(t, want, step.canEarnPart())
	}
}

func TestAnIncidentIsAllOrNothing(t *testing.T) {
	assert.Equal(t, Points{10, 10}, scoreStep(resultOf("incidents/01-a", 3, 3)).Points)
	almost := scoreStep(resultOf("incidents/01-a", 2, 3))
	almost.Attempted = true
	assert.Equal(t, Points{0, 10}, almost.Points)
	assert.False(t, almost.canEarnPart())
}

func TestOnlyAttemptsCountTowardsWhatToTeachAgain(t *testing.T) {
	var class []Submission
	for _, passed := range []int{0, 0, 1, 4, 5} {
		step := scoreStep(resultOf("01-a", passed, 5))
		step.Attempted = passed > 0
		class = append(class, Submission{Steps: []Step{step}})
	}
	unloadable := scoreStep(
		runner.Result{Exercise: "01-a", Specs: []runner.Spec{{Name: "Test2", Kind: verdict.Module, Fault: verdict.Load}}},
	)
	unloadable.Attempted = true
	assert.Equal(t, []MissedSpec{
		{
			"01-a",
			"Test1",
			verdict.Module,
			"in",
			"out",
			2,
			4,
		},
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
