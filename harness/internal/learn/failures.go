package learn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

// maxFailureLines leaves room for the signposts within 60 lines.
const maxFailureLines = 54

// Failures returns the failures as `kata check` prints them: one for each cause, as many as fit. With
// all, it leaves out only those that repeat another word for word.
func Failures(out console.Console, result runner.Result, all bool) string {
	var groups [][]runner.Spec
	for _, spec := range result.Failed() {
		spec.Message = cmp.Or(spec.Message, spec.Repeated)
		i := slices.IndexFunc(groups, func(group []runner.Spec) bool {
			return spec.Message == group[0].Message || !all && sharesCause(spec, group[0])
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], spec)
	}
	text, unseen := "", slices.Concat(groups...)
	for _, group := range groups {
		shown := showGroup(out, group)
		if !all && text != "" && strings.Count(text+shown, "\n") > maxFailureLines {
			break
		}
		text += shown
		unseen = slices.DeleteFunc(unseen, func(spec runner.Spec) bool { return spec.Message == group[0].Message })
	}
	if len(unseen) == 0 {
		return text
	}
	return text + message.MoreFail.With(strconv.Itoa(len(unseen)), result.Exercise.Argument()+" --all") + "\n"
}

// sharesCause reports whether a failure names the place that an earlier one sends
// the learner to. Those of an incident name none, and have one cause.
func sharesCause(spec, earlier runner.Spec) bool {
	place := rowOf(earlier, message.Edit)
	return place == rowOf(spec, message.Edit) || place != "" && strings.Contains(spec.Message, " "+place+"\n")
}

// showGroup shows the first failure and counts the others. Those that have no input, such
// as the broken versions that a brief's tests missed, differ in what they got, so it lists that.
func showGroup(out console.Console, group []runner.Spec) string {
	const maxListed = 30
	heading, rows := group[0].Name, group[0].Message
	if len(group) > 1 {
		heading = message.AndMore.With(heading, strconv.Itoa(len(group)-1))
	}
	for _, spec := range group[:min(len(group), maxListed)] {
		if got := rowOf(spec, message.Got); rowOf(spec, message.Given) == "" && !strings.Contains(rows, got) {
			rows += console.Row(message.MoreLabel, got)
		}
	}
	return out.Failure(heading, rows) + "\n"
}

// rowOf returns the first line of a failure's row, or "" if it has no such row.
func rowOf(spec runner.Spec, label message.Text) string {
	_, rest, _ := strings.Cut("\n"+spec.Message, "\n"+label.String()+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(line)
}
