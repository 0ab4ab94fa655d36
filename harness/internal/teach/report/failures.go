package report

import (
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/grade"
)

// explain gives a step's problem and its first failures of the given kinds:
// at most limit of each kind, in about maxBytes.
func explain(step grade.Step, limit, maxBytes int, kinds ...verdict.Kind) string {
	var text strings.Builder
	var seen []string
	tried, leftOut := map[verdict.Kind]int{}, 0
	for _, failure := range step.Failures {
		// A module that does not load fails every spec for the same reason.
		if !slices.Contains(kinds, failure.Kind) || failure.Fault == verdict.Load && slices.Contains(seen, failure.Message) {
			continue
		}
		seen = append(seen, failure.Message)
		if tried[failure.Kind]++; tried[failure.Kind] > limit {
			leftOut++
		} else if entry := describe(failure); text.Len()+len(entry) > maxBytes {
			leftOut++
		} else {
			text.WriteString(entry)
		}
	}
	if leftOut > 0 {
		text.WriteString(message.GradeMore.With(strconv.Itoa(leftOut), strconv.Itoa(step.Name.Number())) + "\n")
	}
	// A failure to load speaks for itself; a missing or unfinished step does not.
	if step.Problem != "" && !slices.ContainsFunc(step.Failures, func(f runner.Failure) bool { return f.Fault == verdict.Load }) {
		text.WriteString(string(step.Name) + ": " + step.Problem + "\n")
	}
	return text.String()
}

// describe lays a failure out as `go test` does.
func describe(failure runner.Failure) string {
	const maxMessage = 2000
	body := console.Shorten(strings.TrimRight(failure.Message, "\n"), maxMessage)
	return Inert("--- FAIL: " + failure.Spec + "\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n")
}

type missed struct {
	step     kata.Exercise
	spec     string
	students int
}

// mostMissed ranks the specs by their wrong answers. Files that do not load
// say nothing about a spec, and one step that few have reached must not fill the list.
func mostMissed(submissions []grade.Submission) []missed {
	const inAll, perStep = 10, 3
	var ranking []missed
	for i, step := range submissions[0].Steps {
		var ofStep []missed
		for _, submission := range submissions {
			for _, failure := range submission.Steps[i].Failures {
				at := slices.IndexFunc(ofStep, func(m missed) bool { return m.spec == failure.Spec })
				switch {
				case failure.Fault != verdict.Wrong:
				case at < 0:
					ofStep = append(ofStep, missed{step.Name, failure.Spec, 1})
				default:
					ofStep[at].students++
				}
			}
		}
		ranking = append(ranking, top(perStep, ofStep)...)
	}
	return top(inAll, ranking)
}

func top(count int, all []missed) []missed {
	slices.SortStableFunc(all, func(a, b missed) int { return b.students - a.students })
	return all[:min(count, len(all))]
}
