package runner

import (
	"slices"
	"strings"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Result is one run of one exercise.
type Result struct {
	Exercise kata.Exercise
	// Specs are in the order of the source.
	Specs []Spec
	// Complete is true if the run reached its end, so that Specs lists them all.
	Complete bool
}

// Spec is one test's verdict.
type Spec = verdict.Spec

// Failure is a failed spec as the reports give it.
type Failure = verdict.Failure

// Passed reports whether the exercise is solved.
func (r Result) Passed() bool {
	return r.Complete && len(r.Specs) > 0 && r.Passing() == len(r.Specs)
}

// Passing says how many specs passed.
func (r Result) Passing() int {
	module, _ := r.Count(verdict.Module)
	predictions, _ := r.Count(verdict.Prediction)
	return module + predictions
}

// Count says how many specs of a kind passed, and how many there are.
func (r Result) Count(kind verdict.Kind) (passed, total int) {
	for _, spec := range r.Specs {
		if spec.Kind == kind {
			total++
			if spec.Passed {
				passed++
			}
		}
	}
	return passed, total
}

// Failed lists the specs that have a Fault.
func (r Result) Failed() []Spec {
	return slices.DeleteFunc(slices.Clone(r.Specs), func(spec Spec) bool { return spec.Fault == "" })
}

// Has reports whether any spec failed for this reason.
func (r Result) Has(fault verdict.Fault) bool {
	return slices.ContainsFunc(r.Specs, func(spec Spec) bool { return spec.Fault == fault })
}

// SetupError gives the problem of the set-up that spoiled the run, or nil.
func (r Result) SetupError() error {
	for _, spec := range r.Specs {
		if spec.Fault == verdict.Setup {
			return message.SetupProblem.Err(string(r.Exercise), strings.TrimRight(spec.Message, "\n"))
		}
	}
	return nil
}
