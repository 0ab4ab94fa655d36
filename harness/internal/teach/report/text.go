package report

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
)

func asText(report grade.Report) []byte {
	var sections []string
	if len(report.Submissions) == 1 {
		sections = oneAsText(report.Submissions[0])
	} else {
		sections = classAsText(report)
	}
	opening := append([]string{judgedWith(report)}, howItWasRead(report)...)
	return []byte(strings.Join(opening, "\n") + "\n\n" + strings.Join(sections, "\n"))
}

func howItWasRead(report grade.Report) (lines []string) {
	for _, class := range report.Classes {
		lines = append(lines, inertLine(message.GradeReadAsClass.With(class)))
	}
	for _, name := range report.PassedOver {
		lines = append(lines, inertLine(message.GradePassedOver.With(name)))
	}
	return lines
}

// oneAsText ends with the scores, so that they stay on the screen.
func oneAsText(submission grade.Submission) []string {
	var sections []string
	for _, step := range submission.Steps {
		if len(step.Failures) > 0 {
			failures := explain(step, 1, math.MaxInt, verdict.Module, verdict.Prediction)
			sections = append(sections, string(step.Name)+"\n"+failures)
		}
	}
	ending := inertLine(submission.Name) + ": " + total(submission) + "\n"
	for _, remark := range remarks(submission) {
		ending += remark + "\n"
	}
	return append(sections, console.Table(stepRows(submission)), ending)
}

func classAsText(report grade.Report) []string {
	header := []string{message.GradeSubmission.String()}
	for _, step := range report.Submissions[0].Steps {
		header = append(header, step.Name.Argument())
	}
	scores := [][]string{append(header, message.GradeTotal.String())}
	var problems [][]string
	for _, submission := range report.Submissions {
		row := []string{inertLine(submission.Name)}
		for _, step := range submission.Steps {
			row = append(row, strconv.Itoa(step.Score))
		}
		scores = append(scores, append(row, total(submission)))
		for _, remark := range remarks(submission) {
			problems = append(problems, []string{row[0], remark})
		}
	}
	sections := []string{console.Table(scores)}
	if problems != nil {
		sections = append(sections, message.GradeProblems.String()+"\n"+console.Table(problems))
	}
	if len(report.TeachAgain) == 0 {
		return append(sections, message.GradeNoneWrong.String()+"\n")
	}
	return append(sections, message.GradeTeachAgain.String()+"\n"+teachAgain(report.TeachAgain))
}

// stepRows is a header, and a row for each step.
func stepRows(submission grade.Submission) [][]string {
	passed := func(part grade.Part) string {
		if part.Total == 0 {
			return "-"
		}
		return message.SpecsPassing.With(strconv.Itoa(part.Passed), strconv.Itoa(part.Total))
	}
	rows := [][]string{{
		message.GradeStep.String(), message.GradeScore.String(),
		message.GradeModule.String(), message.GradePredictions.String(),
	}}
	for _, step := range submission.Steps {
		row := []string{string(step.Name), fraction(step.Points), passed(step.Module), passed(step.Predictions)}
		rows = append(rows, row)
	}
	return rows
}

func total(submission grade.Submission) string {
	if submission.Unread {
		return message.GradeUnread.String()
	}
	return fraction(submission.Points)
}

func fraction(points grade.Points) string {
	return strconv.Itoa(points.Score) + "/" + strconv.Itoa(points.MaxScore)
}

func judgedWith(report grade.Report) string {
	sentence := message.GradeJudgedWith
	if report.Partial {
		sentence = message.GradeJudgedPartly
	}
	return sentence.With(report.Engine, strconv.FormatInt(report.Seed, 10))
}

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
