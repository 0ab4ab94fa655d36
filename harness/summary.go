package harness

import (
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// A second failure is shown only where both fit in this many lines, so that all
// eight steps together stay a few screens long.
const maxFailureLines = 12

// summarize words a plain `go test` of an exercise. It is empty where no spec failed.
func summarize(exercise kata.Exercise, specs []verdict.Spec) string {
	failed := slices.DeleteFunc(specs, func(spec verdict.Spec) bool { return spec.Fault == "" })
	if len(failed) == 0 {
		return ""
	}
	// What is wrong with the set-up makes the other failures meaningless.
	if i := slices.IndexFunc(failed, func(spec verdict.Spec) bool { return spec.Fault == verdict.Setup || spec.Fault == verdict.Changed }); i >= 0 {
		return failureText(failed[i])
	}
	shown := failed[:1]
	if len(failed) > 1 && failed[0].Fault == verdict.Wrong && strings.Count(failureText(failed[0])+failureText(failed[1]), "\n") <= maxFailureLines {
		shown = failed[:2]
	}
	var summary strings.Builder
	for _, spec := range shown {
		summary.WriteString(failureText(spec))
	}
	if more := len(failed) - len(shown); more > 0 {
		summary.WriteString(console.Row(message.MoreLabel, message.MoreFail.With(strconv.Itoa(more), exercise.Argument())))
	}
	return summary.String() + wayOn(exercise)
}

func failureText(spec verdict.Spec) string {
	return "--- FAIL: " + spec.Name + strings.ReplaceAll("\n"+strings.TrimRight(spec.Message, "\n"), "\n", "\n    ") + "\n"
}

// wayOn names the page to read. The last exercise is printed last, so it also says where to begin.
func wayOn(exercise kata.Exercise) string {
	label, begin, list := message.LessonLabel, message.BeginWithSteps, kata.Checkout.Steps
	if exercise.IsIncident() {
		label, begin, list = message.TicketLabel, message.BeginWithIncidents, kata.Checkout.Incidents
	}
	text := console.Row(label, kata.LessonPath(exercise))
	checkout, err := kata.Find(".")
	if err != nil {
		return text
	}
	if all, err := list(checkout); err == nil && len(all) > 0 && exercise == all[len(all)-1] {
		text += "\n" + begin.With(kata.LessonPath(all[0])) + "\n\n"
	}
	return text
}
