package report

import (
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
)

// explain gives a step's problem and its first failures of the given kinds:
// at most limit of each kind, in about maxBytes.
func explain(step grade.Step, limit, maxBytes int, kinds ...verdict.Kind) string {
	const maxMessage = 2000
	var text strings.Builder
	var seen []string
	tried, leftOut := map[verdict.Kind]int{}, 0
	for _, failure := range step.Failures {
		// A module that does not load fails every spec for the same reason.
		isRepeat := failure.Fault == verdict.Load && slices.Contains(seen, failure.Message)
		if isRepeat || !slices.Contains(kinds, failure.Kind) {
			continue
		}
		seen = append(seen, failure.Message)
		tried[failure.Kind]++
		rows := console.Shorten(strings.TrimRight(failure.Message, "\n"), maxMessage)
		entry := Inert(console.Console{}.Failure(failure.Spec, rows))
		if tried[failure.Kind] > limit || text.Len()+len(entry) > maxBytes {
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

// teachAgain lays out each of the most missed specs as its input and what it wanted.
func teachAgain(missed []grade.MissedSpec) string {
	const maxCaseText = 300
	var entries []string
	for _, m := range missed {
		count := message.GradeFailedBy.With(strconv.Itoa(m.Failed), strconv.Itoa(m.Attempted))
		given := console.Row(message.Given, console.Shorten(m.Given, maxCaseText))
		want := console.Row(message.Want, console.Shorten(m.Want, maxCaseText))
		entries = append(entries, Inert(console.IndentUnder(count+"  "+string(m.Step)+"  "+m.Spec, given+want)))
	}
	return strings.Join(entries, "")
}

// engineNotes has a line for each of a submission's answers whose score depends on the engine.
func engineNotes(submission grade.Submission) (notes []string) {
	for _, step := range submission.Steps {
		if len(step.EngineDependent) > 0 {
			notes = append(notes, inertLine(message.GradeEngineDependent.With(step.EngineDependent[0])))
		}
	}
	return notes
}

// engineWarnings lists the engine-dependent answers that lost points, since the plain CSV has no place for them.
func engineWarnings(report grade.Report) (warnings []string) {
	mayHaveLost := func(step grade.Step) bool { return len(step.EngineDependent) > 0 && !step.Module.Full() }
	for _, submission := range report.Submissions {
		if slices.ContainsFunc(submission.Steps, mayHaveLost) {
			warnings = append(warnings, inertLine(submission.Name)+": "+strings.Join(engineNotes(submission), "; "))
		}
	}
	if warnings == nil || report.Engine == "OpenTofu "+engine.PinnedVersion {
		return nil
	}
	return append(warnings, message.GradeUsePlatformEngine.String())
}

// remarks is a submission's problem and its notes, a line each.
func remarks(submission grade.Submission) []string {
	switch {
	case submission.Problem != "":
		return append([]string{inertLine(submission.Problem)}, engineNotes(submission)...)
	case !submission.Attempted():
		return []string{message.GradeUntouched.String()}
	default:
		return engineNotes(submission)
	}
}
