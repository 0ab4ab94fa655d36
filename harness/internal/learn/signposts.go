package learn

// The pieces of text that several of the learner's commands print. Each is empty, or ends its last line.

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/tip"
)

// FirstFailure is empty where specs were only skipped.
func (l *Learner) FirstFailure(result runner.Result) string {
	failed := result.Failed()
	if len(failed) == 0 {
		return ""
	}
	return l.Out.Failure(failed[0].Name, failed[0].Message)
}

// OtherFailures is empty unless several specs fail.
func (l *Learner) OtherFailures(result runner.Result) string {
	count := len(result.Failed())
	if count < 2 {
		return ""
	}
	return l.Out.Paint(console.Faint, message.MoreFailures.With(strconv.Itoa(count), result.Exercise.Argument())) + "\n"
}

// SpecsPassing is a phrase such as "7 of 20 specs pass".
func SpecsPassing(result runner.Result) string {
	return message.SpecsPassing.With(strconv.Itoa(result.Passing()), strconv.Itoa(len(result.Specs)))
}

// signpost is a labelled line that gives a page to read or a command to run.
func signpost(label message.Text, target string) string {
	widest := console.Width(message.LessonLabel.String())
	return console.Pad(label.String(), widest) + " " + target + "\n"
}

// Reading points to a step's lesson, or to an incident's ticket. The first incident has a lesson too.
func (l *Learner) Reading(exercise kata.Exercise) string {
	page := l.page(kata.LessonPath(exercise))
	switch slices.Index(l.Incidents, exercise) {
	case -1:
		return signpost(message.LessonLabel, page)
	case 0:
		return signpost(message.LessonLabel, l.page(kata.BetweenPath())) + signpost(message.TicketLabel, page)
	}
	return signpost(message.TicketLabel, page)
}

// WayInto tells the learner how to begin an exercise.
func (l *Learner) WayInto(exercise kata.Exercise) string {
	return l.Reading(exercise) + signpost(message.NextLabel, "go tool kata watch "+exercise.Argument())
}

// Praise says that an exercise is solved. For an incident it goes on to the debrief, which nothing else shows.
func (l *Learner) Praise(exercise kata.Exercise) string {
	text := l.Out.Paint(console.Green, message.StepSolved.With(string(exercise))) + "\n" + l.note(exercise)
	for _, debrief := range kata.Debrief(l.Checkout, exercise) {
		text += l.Passage(debrief)
	}
	return text
}

// note warns of what passes on this engine, but would not on an older one.
func (l *Learner) note(solved kata.Exercise) string {
	note := tip.NullGuardNote(solved.Dir(), kata.ReadSnapshot(l.Tree, solved.Dir()).Files)
	if note == "" {
		return ""
	}
	return "\n" + console.Printable(note) + "\n"
}

// Passage sets a section off from what comes before it.
func (l *Learner) Passage(section kata.Section) string {
	return "\n" + l.Out.Paint(console.Bold, section.Title) + "\n" + l.Body(section) + "\n"
}

// Body keeps a page's own line breaks, unless there is a terminal to wrap it for.
func (l *Learner) Body(section kata.Section) string {
	if l.Out.Terminal {
		return section.Unwrapped()
	}
	return section.Body
}

// FollowUp is what a solved exercise offers: a step its drill, and an incident its solution's reasons.
func (l *Learner) FollowUp(exercise kata.Exercise) string {
	drill := signpost(message.DrillLabel, "go tool kata drill "+exercise.Argument())
	switch {
	case IsLast(exercise, l.Steps):
		return drill + l.afterTheSteps()
	case !exercise.IsIncident():
		return drill
	case len(l.answer(exercise)) > 0:
		return signpost(message.WhyLabel, "go tool kata solution "+exercise.Argument())
	}
	return ""
}

// IsLast reports whether the exercise ends the list.
func IsLast(exercise kata.Exercise, among []kata.Exercise) bool {
	return len(among) > 0 && exercise == among[len(among)-1]
}

func (l *Learner) afterTheSteps() string {
	return message.AfterTheSteps.With(l.page(kata.CheatSheetPath()), l.page(kata.BetweenPath())) + "\n"
}

// StepsSolved congratulates the learner, and says how things stand with the incidents.
func (l *Learner) StepsSolved(outlook Outlook) string {
	text := l.Out.Paint(console.Green, message.AllSolved.String()) + "\n"
	text += message.TryYourOwn.String() + "\n" + l.afterTheSteps()
	switch {
	case outlook.Problem != nil:
		return text + "\n" + message.IncidentsUnavailable.With(console.Printable(outlook.Problem.Error())) + "\n"
	case outlook.Next != nil:
		return text + "\n" + message.IncidentsAhead.String() + "\n"
	case len(l.Incidents) > 0:
		return text + "\n" + l.Out.Paint(console.Green, message.AllIncidentsSolved.String()) + "\n"
	}
	return text
}

func (l *Learner) page(inKata string) string {
	return console.PrintableLine(ShortPath(l.Checkout.Path(inKata)))
}

// ShortPath shortens a path so that it still opens from the working directory.
func ShortPath(absolute string) string {
	here, _ := os.Getwd() // without one, Rel fails too
	relative, err := filepath.Rel(here, absolute)
	if err != nil || len(relative) >= len(absolute) {
		return absolute
	}
	return relative
}
