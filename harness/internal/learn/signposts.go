package learn

// The pieces of text that several of the learner's commands print. Each is empty, or ends its last line.

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn/drill"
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

// Reading points to an exercise's README. The first of a track may have a lesson before it.
func (l *Learner) Reading(exercise kata.Exercise) string {
	guide := exercise.Track().Guide()
	text := signpost(guide.Page, l.page(l.Checkout.LessonPath(exercise)))
	if guide.Lesson != "" && exercise == l.Of(exercise.Track())[0] {
		return signpost(message.LessonLabel, l.page(l.Checkout.ManualPath(guide.Lesson))) + text
	}
	return text
}

// WayInto tells the learner how to begin an exercise.
func (l *Learner) WayInto(exercise kata.Exercise) string {
	return l.Reading(exercise) + signpost(message.NextLabel, "go tool kata watch "+exercise.Argument())
}

// Praise says that an exercise is solved. It goes on to the debrief, which nothing else shows.
func (l *Learner) Praise(exercise kata.Exercise) string {
	text := l.Out.Paint(console.Green, message.StepSolved.With(string(exercise))) + "\n" + l.note(exercise)
	for _, debrief := range l.Checkout.Debrief(exercise) {
		text += l.Passage(debrief)
	}
	return text
}

// note warns of what passes on this engine, but would not on an older one.
func (l *Learner) note(solved kata.Exercise) string {
	needs := tip.NeedsOf(solved.Dir(), kata.ReadSnapshot(l.Tree, solved.Dir()).Files)
	if len(needs) == 0 {
		return ""
	}
	return "\n" + message.Note.With(console.Printable(needs.String())) + "\n"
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

// FollowUp is what a solved exercise offers: a step its drill, and any other its solution's reasons.
func (l *Learner) FollowUp(exercise kata.Exercise) string {
	text := ""
	switch {
	case exercise.IsStep() && drill.Has(exercise.Number()):
		text = signpost(message.DrillLabel, "go tool kata drill "+exercise.Argument())
	case !exercise.IsStep() && len(l.answer(exercise)) > 0:
		text = signpost(message.WhyLabel, "go tool kata solution "+exercise.Argument())
	}
	if !l.EndsItsTrack(exercise) {
		return text
	}
	if exercise.IsStep() {
		text += l.cheatSheet()
	}
	if next := slices.Index(l.Exercises, exercise) + 1; next < len(l.Exercises) {
		text += l.lessonBefore(l.Exercises[next].Track())
	}
	return text
}

// EndsItsTrack reports whether the exercise is the last of its track.
func (l *Learner) EndsItsTrack(exercise kata.Exercise) bool {
	track := l.Of(exercise.Track())
	return exercise == track[len(track)-1]
}

func (l *Learner) cheatSheet() string {
	return message.CheatSheet.With(l.page(l.Checkout.ManualPath("cheatsheet"))) + "\n"
}

func (l *Learner) lessonBefore(track kata.Track) string {
	guide := track.Guide()
	if guide.Lesson == "" {
		return ""
	}
	return message.LessonBeforeTrack.With(guide.Noun.String(), l.page(l.Checkout.ManualPath(guide.Lesson))) + "\n"
}

// StepsSolved congratulates the learner, and says how things stand with the other tracks.
func (l *Learner) StepsSolved(outlook Outlook) string {
	text := l.Out.Paint(console.Green, message.AllSolved.String()) + "\n"
	for _, track := range outlook.Solved {
		text += l.Out.Paint(console.Green, message.TrackSolved.With(track.Guide().Noun.String())) + "\n"
	}
	text += message.TryYourOwn.String() + "\n" + l.cheatSheet() + l.lessonBefore(outlook.Track)
	guide := outlook.Track.Guide()
	switch {
	case outlook.Problem != nil:
		text += "\n" + message.TrackUnavailable.With(guide.Noun.String(), console.Printable(outlook.Problem.Error())) + "\n"
	case outlook.Next != nil:
		text += "\n" + guide.Intro.String() + "\n"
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
