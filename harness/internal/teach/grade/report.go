package grade

import (
	"cmp"
	"slices"
	"strconv"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/handin"
)

// Report is the outcome of one run. Its JSON form is documented in docs/instructors/grading.md.
type Report struct {
	Version int    `json:"version"`
	Engine  string `json:"engine"`
	Seed    int64  `json:"seed"`
	// Partial is true where a module earned points for some of its specs.
	Partial     bool         `json:"partial"`
	Submissions []Submission `json:"submissions"`
	TeachAgain  []MissedSpec `json:"teach_again"`
	// Classes lists the paths that were read as a class, and PassedOver what was handed in but not graded.
	Classes    []string `json:"read_as_class"`
	PassedOver []string `json:"passed_over"`
}

// Score is a number of points, or no score.
type Score struct {
	// Value is what the answer that was read has earned. Where IsWithheld is true, only the platforms' formats show it.
	Value      int
	IsWithheld bool
}

// String returns the number, or "" for no score.
func (s Score) String() string {
	if s.IsWithheld {
		return ""
	}
	return strconv.Itoa(s.Value)
}

// MarshalJSON returns the number, or null for no score.
func (s Score) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(s.String(), "null")), nil }

// Points is a score with its maximum.
type Points struct {
	Score    Score `json:"score"`
	MaxScore int   `json:"max_score"`
}

// Full reports whether nothing was lost.
func (p Points) Full() bool { return p.Score.Value == p.MaxScore }

// Fraction returns "8/10", or the words for no score.
func (p Points) Fraction() string {
	if p.Score.IsWithheld {
		return message.GradeNoScore.String()
	}
	return p.Score.String() + "/" + strconv.Itoa(p.MaxScore)
}

func (p Points) plus(other Points) Points {
	sum := Score{p.Score.Value + other.Score.Value, p.Score.IsWithheld || other.Score.IsWithheld}
	return Points{sum, p.MaxScore + other.MaxScore}
}

// Submission is one student's result.
type Submission struct {
	Name   string `json:"name"`
	Commit string `json:"commit"`
	Points
	// Problem is whatever is the matter besides wrong answers, on one line.
	Problem string `json:"problem"`
	Steps   []Step `json:"steps"`
	// InDoubt is true where no single answer could be read, so that nothing has a score.
	InDoubt bool          `json:"-"`
	Sender  handin.Sender `json:"-"`

	attempts []handin.Answer
}

func (s *Submission) withhold() {
	s.InDoubt, s.Score.IsWithheld = true, true
	for i := range s.Steps {
		step := &s.Steps[i]
		step.Score.IsWithheld, step.Module.Score.IsWithheld, step.Predictions.Score.IsWithheld = true, true, true
	}
}

// Attempted reports whether the student attempted any of the steps.
func (s Submission) Attempted() bool {
	return slices.ContainsFunc(s.Steps, func(step Step) bool { return step.Attempted })
}

// Step is the result of one exercise, of any track.
type Step struct {
	Name kata.Exercise `json:"name"`
	Points
	// Attempted is false for a starter, of this release or an earlier one, and for a missing exercise.
	Attempted   bool        `json:"attempted"`
	Module      Part        `json:"module"`
	Predictions Part        `json:"predictions"`
	Problem     string      `json:"problem"`
	ProblemKind ProblemKind `json:"problem_kind"`
	// EngineDependent has the file and line of each construct that only newer engines accept.
	EngineDependent []string         `json:"engine_dependent"`
	Failures        []runner.Failure `json:"failures"`

	failed []runner.Spec
}

// ProblemKind says why a step could not be judged in full. It is empty if it could.
type ProblemKind string

// The kinds of problem.
const (
	Missing     ProblemKind = "missing"
	DoesNotLoad ProblemKind = "load"
	TimedOut    ProblemKind = "timeout"
	OldEngine   ProblemKind = "engine"
)

// Part is the specs of one kind.
type Part struct {
	Points
	Passed int `json:"passed"`
	Total  int `json:"total"`
}

// MissedSpec is a spec that students answered wrongly.
type MissedSpec struct {
	Step kata.Exercise `json:"step"`
	Spec string        `json:"spec"`
	Kind verdict.Kind  `json:"kind"`
	// Given is the spec's input, and Want what it wanted.
	Given string `json:"given"`
	Want  string `json:"want"`
	// Failed counts the wrong answers, and Attempted the students who attempted the step.
	Failed    int `json:"failed"`
	Attempted int `json:"attempted"`
}

// mostMissed ranks the specs by their wrong answers. No one exercise may fill the list.
func mostMissed(submissions []Submission, stepCount int) []MissedSpec {
	const inAll, perStep = 10, 3
	ranking := []MissedSpec{}
	for i := range stepCount {
		var attempts []Step
		for _, submission := range submissions {
			if step := submission.Steps[i]; step.Attempted && !step.Score.IsWithheld {
				attempts = append(attempts, step)
			}
		}
		ranking = append(ranking, mostFailed(perStep, missedIn(attempts))...)
	}
	return mostFailed(inAll, ranking)
}

// missedIn counts wrong answers only, since files that do not load say nothing about a spec.
func missedIn(attempts []Step) (missed []MissedSpec) {
	for _, attempt := range attempts {
		for _, spec := range attempt.failed {
			if spec.Fault != verdict.Wrong {
				continue
			}
			at := slices.IndexFunc(missed, func(m MissedSpec) bool { return m.Spec == spec.Name })
			if at < 0 {
				at = len(missed)
				missed = append(missed, MissedSpec{
					attempt.Name, spec.Name, spec.Kind, spec.Case.Given, spec.Case.Want, 0, len(attempts),
				})
			}
			missed[at].Failed++
		}
	}
	return missed
}

func mostFailed(count int, all []MissedSpec) []MissedSpec {
	slices.SortStableFunc(all, func(a, b MissedSpec) int { return b.Failed - a.Failed })
	return all[:min(count, len(all))]
}
