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
	text, isWhole := "", true
	for i, group := range groups {
		heading := group[0].Name
		if len(group) > 1 {
			heading = message.AndMore.With(heading, strconv.Itoa(len(group)-1))
		}
		shown := out.Failure(heading, group[0].Message) + "\n"
		if !all && text != "" && strings.Count(text+shown, "\n") > maxFailureLines {
			rest := strconv.Itoa(len(slices.Concat(groups[i:]...)))
			return text + message.MoreFail.With(rest, result.Exercise.Argument()+" --all") + "\n"
		}
		text += shown
		isWhole = isWhole && !slices.ContainsFunc(group, func(s runner.Spec) bool { return s.Message != group[0].Message })
	}
	if isWhole {
		return text
	}
	return text + message.SeeEachFailure.With(result.Exercise.Argument()) + "\n"
}

// sharesCause reports whether a failure names the place that an earlier one sends the learner to. Those of an
// incident name none, and have one cause. A brief's missed versions have no input, and one cause for each need.
func sharesCause(spec, earlier runner.Spec) bool {
	if rowOf(spec, message.Given) == "" && rowOf(spec, message.Want) != rowOf(earlier, message.Want) {
		return false
	}
	place := rowOf(earlier, message.Edit)
	return place == rowOf(spec, message.Edit) || place != "" && strings.Contains(spec.Message, " "+place+"\n")
}

// rowOf returns the first line of a failure's row, or "" if it has no such row.
func rowOf(spec runner.Spec, label message.Text) string {
	_, rest, _ := strings.Cut("\n"+spec.Message, "\n"+label.String()+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(line)
}
