package report

import (
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/roster"
)

// entries tells what went into a gradebook.
type entries struct {
	// sources pairs each row that has a submission with it.
	sources [][]string
	// warnings has a line for all that the gradebook itself does not show.
	warnings []string
}

// enter writes each score into the rows that no other submission has.
func enter(report grade.Report, book *roster.Roster) (e entries) {
	warn := func(line string) { e.warnings = append(e.warnings, inertLine(line)) }
	if book.Prefix != "" {
		warn(message.RosterPrefix.With(book.Prefix))
	}
	handedIn := map[*roster.Student][]grade.Submission{}
	for _, submission := range report.Submissions {
		students, reason := book.Find(submission.Name, submission.Sender)
		for _, student := range students {
			handedIn[student] = append(handedIn[student], submission)
		}
		if reason != "" {
			warn(message.RosterNotEntered.With(withScore(submission), reason))
		}
		if submission.Sender.Late {
			warn(message.RosterLate.With(withScore(submission)))
		}
	}
	maximum := strconv.Itoa(report.Submissions[0].MaxScore)
	for _, student := range book.Students {
		score, problem, own := "", message.RosterAbsent.String(), handedIn[student]
		if len(own) == 1 {
			score, problem = own[0].Score.String(), remark(own[0])
			e.sources = append(e.sources, []string{inertLine(student.Label()), withScore(own...)})
		} else if len(own) > 1 {
			problem = message.RosterSeveralSubmissions.With(withScore(own...))
		}
		if note := book.Enter(student, score, maximum, inertCell(problem)); note != "" {
			warn(student.Label() + ": " + note)
		}
		if problem != "" && (book.Into != "" || len(own) > 1) {
			warn(student.Label() + ": " + problem)
		}
	}
	if theirs := book.Maximum(); theirs != "" && theirs != maximum {
		warn(message.RosterMaximum.With(theirs, maximum))
	}
	return e
}

func withScore(submissions ...grade.Submission) string {
	var described []string
	for _, s := range submissions {
		described = append(described, inertLine(s.Name)+" ("+s.Fraction()+")")
	}
	return strings.Join(described, ", ")
}
