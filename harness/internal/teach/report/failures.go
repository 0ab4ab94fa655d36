package report

import (
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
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
		text.WriteString(message.GradeMore.With(strconv.Itoa(leftOut), step.Name.Argument()) + "\n")
	}
	// A failure to load speaks for itself; a missing or unfinished step does not.
	if step.ProblemKind == grade.Missing || step.ProblemKind == grade.TimedOut {
		text.WriteString(string(step.Name) + ": " + step.Problem + "\n")
	}
	return text.String()
}

// describe lays a failure out as `go test` does.
func describe(failure runner.Failure) string {
	const maxMessage = 2000
	return indentUnder("--- FAIL: "+failure.Spec, console.Shorten(strings.TrimRight(failure.Message, "\n"), maxMessage))
}

func indentUnder(heading, body string) string {
	return Inert(heading + "\n    " + strings.ReplaceAll(strings.TrimRight(body, "\n"), "\n", "\n    ") + "\n")
}

// teachAgain lays out each of the most missed specs as its input and what it wanted.
func teachAgain(missed []grade.MissedSpec) string {
	const maxCaseText = 300
	var entries []string
	for _, m := range missed {
		heading := message.GradeFailedBy.With(strconv.Itoa(m.Failed), strconv.Itoa(m.Attempted)) + "  " + string(m.Step) + "  " + m.Spec
		rows := console.Row(message.Given, console.Shorten(m.Given, maxCaseText)) + console.Row(message.Want, console.Shorten(m.Want, maxCaseText))
		entries = append(entries, indentUnder(heading, rows))
	}
	return strings.Join(entries, "")
}

// EngineNotes has a line for each of a submission's answers whose score depends on the engine.
func EngineNotes(submission grade.Submission) (notes []string) {
	for _, step := range submission.Steps {
		if len(step.EngineDependent) > 0 {
			notes = append(notes, inertLine(message.GradeEngineDependent.With(step.EngineDependent[0])))
		}
	}
	return notes
}

// remarks is a submission's problem and its notes, a line each.
func remarks(submission grade.Submission) []string {
	switch {
	case submission.Problem != "":
		return append([]string{inertLine(submission.Problem)}, EngineNotes(submission)...)
	case !submission.Attempted():
		return []string{message.GradeUntouched.String()}
	default:
		return EngineNotes(submission)
	}
}
