package grade

import (
	"slices"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
)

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

// mostMissed ranks the specs by their wrong answers among the students who
// attempted the step. No one step may fill the list.
func mostMissed(submissions []Submission, stepCount int) []MissedSpec {
	const inAll, perStep = 10, 3
	ranking := []MissedSpec{}
	for i := range stepCount {
		var attempts []Step
		for _, submission := range submissions {
			if submission.Steps[i].Attempted {
				attempts = append(attempts, submission.Steps[i])
			}
		}
		ranking = append(ranking, mostFailed(perStep, missedIn(attempts))...)
	}
	return mostFailed(inAll, ranking)
}

// missedIn counts wrong answers only, since files that do not load say nothing about a spec.
func missedIn(attempts []Step) (missed []MissedSpec) {
	for _, attempt := range attempts {
		for _, failure := range attempt.Failures {
			if failure.Fault != verdict.Wrong {
				continue
			}
			at := slices.IndexFunc(missed, func(m MissedSpec) bool { return m.Spec == failure.Spec })
			if at < 0 {
				asked := attempt.wrongCases[failure.Spec]
				at = len(missed)
				missed = append(missed, MissedSpec{
					attempt.Name, failure.Spec, failure.Kind, asked.Given, asked.Want, 0, len(attempts),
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
