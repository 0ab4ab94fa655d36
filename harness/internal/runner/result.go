package runner

import (
	"slices"
	"strings"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Result is one run of one step.
type Result struct {
	Step kata.Exercise
	// Specs are in the order of the source.
	Specs []Spec
	// Complete is true if the run reached its end, so that Specs lists them all.
	Complete bool
}

// Spec is one test. One that neither passed nor has a Fault was skipped or cut short.
type Spec struct {
	Name   string
	Kind   verdict.Kind
	Passed bool
	Fault  verdict.Fault
	// Message is what the learner reads. It is empty where an earlier spec has the same cause.
	Message string
	Case    verdict.Case
}

// Failure is a failed spec in the JSON of `kata status` and `kata grade`.
type Failure struct {
	Spec    string        `json:"spec"`
	Kind    verdict.Kind  `json:"kind"`
	Fault   verdict.Fault `json:"fault"`
	Message string        `json:"message"`
}

// Failure gives a failed spec in the form of the reports.
func (s Spec) Failure() Failure { return Failure{s.Name, s.Kind, s.Fault, s.Message} }

// Passed reports whether the step is solved.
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
			return message.SetupProblem.Err(string(r.Step), strings.TrimRight(spec.Message, "\n"))
		}
	}
	return nil
}
