package report

import (
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/roster"
)

// entries tells what went into a gradebook.
type entries struct {
	// sources pairs each row that has a submission with it.
	sources [][]string
	// warnings has a line for all that the gradebook itself does not show.
	warnings []string
}

// enter puts a score in only where one submission and one row match each other alone. found is what the report's
// submissions were graded from. With onlyScores the gradebook has no column for problems.
func enter(report grade.Report, book *roster.Roster, found []handin.Submission, onlyScores bool) (e entries) {
	warn := func(line string) { e.warnings = append(e.warnings, inertLine(line)) }
	matches := book.Match(found)
	// Both list submissions by student. A doubtful one matches other rows too.
	own, doubtful := map[int][]grade.Submission{}, map[int][]grade.Submission{}
	for i, students := range matches {
		for _, student := range students {
			if len(students) == 1 {
				own[student] = append(own[student], report.Submissions[i])
			} else {
				doubtful[student] = append(doubtful[student], report.Submissions[i])
			}
		}
	}
	for i, students := range matches {
		described := withScores(report.Submissions[i])
		switch {
		case len(students) == 0:
			warn(message.RosterNotEntered.With(described, message.RosterNoRow.String()))
		case len(students) > 1:
			warn(message.RosterNotEntered.With(described, message.RosterSeveralRows.String()))
		case len(own[students[0]]) > 1:
			warn(message.RosterNotEntered.With(described, message.RosterSharedRow.String()))
		}
		if found[i].Sender.Late {
			warn(message.RosterLate.With(described))
		}
	}
	absent := message.RosterAbsent
	if slices.ContainsFunc(matches, func(students []int) bool { return len(students) != 1 }) {
		absent = message.RosterNoneMatched
		warn(message.RosterUseMatch.String())
	}
	maximum := report.Submissions[0].MaxScore
	for student := range book.Students() {
		score, problems := entry(own[student], doubtful[student], absent.String())
		problem := strings.Join(problems, "; ")
		book.Enter(student, score, strconv.Itoa(maximum), inertCell(problem))
		if len(own[student]) == 1 {
			e.sources = append(e.sources, []string{inertLine(book.Label(student)), withScores(own[student]...)})
		}
		if onlyScores && problem != "" {
			warn(book.Label(student) + ": " + problem)
		}
	}
	if theirs, isStated := book.Maximum(); isStated && theirs != float64(maximum) {
		warn(message.RosterMaximum.With(strconv.FormatFloat(theirs, 'f', -1, 64), strconv.Itoa(maximum)))
	}
	return e
}

func entry(own, doubtful []grade.Submission, absent string) (score string, problems []string) {
	switch {
	case len(own) == 1 && own[0].Unread:
		problems = remarks(own[0])
	case len(own) == 1:
		score, problems = strconv.Itoa(own[0].Score), remarks(own[0])
	case len(own) > 1:
		problems = []string{message.RosterSeveralSubmissions.With(withScores(own...))}
	case len(doubtful) == 0:
		problems = []string{absent}
	}
	if len(doubtful) > 0 {
		problems = append(problems, message.RosterDoubtful.With(withScores(doubtful...)))
	}
	return score, problems
}

func withScores(submissions ...grade.Submission) string {
	var described []string
	for _, submission := range submissions {
		described = append(described, inertLine(submission.Name)+" ("+total(submission)+")")
	}
	return strings.Join(described, ", ")
}
