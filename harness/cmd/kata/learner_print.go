package main

// The pieces of text that several of the learner's commands print.

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/learn"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/runner"
)

const failureIndent = "    "

func (l *learner) failure(spec runner.Spec) string {
	body := strings.ReplaceAll(strings.TrimRight(spec.Message, "\n"), "\n", "\n"+failureIndent)
	return l.out.Paint(console.Red, "--- FAIL: "+spec.Name) + "\n" + failureIndent + body + "\n"
}

// firstFailure is empty where specs were only skipped.
func (l *learner) firstFailure(result runner.Result) string {
	if failed := result.Failed(); len(failed) > 0 {
		return l.failure(failed[0])
	}
	return ""
}

// otherFailures is empty unless several specs fail.
func (l *learner) otherFailures(result runner.Result) string {
	if count := len(result.Failed()); count > 1 {
		return l.out.Paint(console.Faint, message.MoreFailures.With(strconv.Itoa(count), result.Step.Argument())) + "\n"
	}
	return ""
}

func specsPassing(result runner.Result) string {
	return message.SpecsPassing.With(strconv.Itoa(result.Passing()), strconv.Itoa(len(result.Specs)))
}

// signpost is a labelled line that gives a page to read or a command to run.
func signpost(label message.Text, target string) string {
	widest := console.Width(message.LessonLabel.String())
	return console.Pad(label.String(), widest) + " " + console.PrintableLine(target) + "\n"
}

// readingSignpost points to a step's lesson, or to an incident's ticket.
func (l *learner) readingSignpost(exercise kata.Exercise) string {
	label := message.LessonLabel
	if exercise.IsIncident() {
		label = message.TicketLabel
	}
	return signpost(label, displayPath(l.checkout.Path(kata.LessonPath(exercise))))
}

// followUp is what a solved exercise offers: a step its drill, and an incident its post-mortem.
func (l *learner) followUp(exercise kata.Exercise) string {
	if exercise.IsIncident() {
		if _, exists := learn.SolutionOf(l.checkout, exercise); !exists {
			return ""
		}
		return signpost(message.WhyLabel, "go tool kata solution "+exercise.Argument())
	}
	text := signpost(message.DrillLabel, "go tool kata drill "+exercise.Argument())
	if steps, _ := l.checkout.Steps(); isLast(exercise, steps) {
		text += l.cheatSheet()
	}
	return text
}

func isLast(exercise kata.Exercise, among []kata.Exercise) bool {
	return len(among) > 0 && exercise == among[len(among)-1]
}

func (l *learner) cheatSheet() string {
	return message.SeeCheatSheet.With(console.PrintableLine(displayPath(l.checkout.Path(kata.CheatSheetPath())))) + "\n"
}

// stepsSolved congratulates the learner, and says how things stand with the incidents.
func (l *learner) stepsSolved(outlook learn.Outlook) string {
	text := l.out.Paint(console.Green, message.AllSolved.String()) + "\n" + l.cheatSheet() + message.TryYourOwn.String() + "\n"
	switch incidents, _ := l.checkout.Incidents(); {
	case outlook.Problem != nil:
		return text + "\n" + message.IncidentsUnavailable.With(console.Printable(outlook.Problem.Error())) + "\n"
	case outlook.Next != nil:
		return text + "\n" + message.IncidentsAhead.String() + "\n"
	case len(incidents) > 0:
		return text + "\n" + l.out.Paint(console.Green, message.AllIncidentsSolved.String()) + "\n"
	}
	return text
}

// wayInto tells the learner how to begin an exercise.
func (l *learner) wayInto(exercise kata.Exercise) string {
	return l.readingSignpost(exercise) + signpost(message.NextLabel, "go tool kata watch "+exercise.Argument())
}

// displayPath shortens a path so that it still opens from the working directory.
func displayPath(absolute string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, absolute); err == nil && len(relative) < len(absolute) {
			return relative
		}
	}
	return absolute
}
