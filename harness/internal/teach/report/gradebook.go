package report

import (
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/roster"
)

// Gradebook gives the roster back with each student's score, maximum and problem.
// A score goes in only where one submission and one row match each other alone.
// Each other submission gets a line in unplaced.
func Gradebook(report grade.Report, book *roster.Roster) (filledIn []byte, unplaced []string) {
	var names []string
	for _, submission := range report.Submissions {
		names = append(names, submission.Name)
	}
	matches := book.Match(names)
	// Both list submissions by student. A doubtful one matches other rows too.
	own, doubtful := make([][]grade.Submission, book.Students()), make([][]grade.Submission, book.Students())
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
		switch described := withScores(report.Submissions[i : i+1]); {
		case len(students) == 0:
			unplaced = append(unplaced, message.RosterNoRow.With(described))
		case len(students) > 1:
			unplaced = append(unplaced, message.RosterSeveralRows.With(described))
		case len(own[students[0]]) > 1:
			unplaced = append(unplaced, message.RosterSharedRow.With(described))
		}
	}
	maximum := strconv.Itoa(report.Submissions[0].MaxScore)
	return book.WithColumns([]string{"tfkata score", "tfkata maximum", "tfkata problem"}, func(student int) []string {
		score, problems := entry(own[student], doubtful[student])
		return []string{score, maximum, inertCell(strings.Join(problems, "; "))}
	}), unplaced
}

func entry(own, doubtful []grade.Submission) (score string, problems []string) {
	switch {
	case len(own) == 1:
		score, problems = strconv.Itoa(own[0].Score), remarks(own[0])
	case len(own) > 1:
		problems = []string{message.RosterSeveralSubmissions.With(withScores(own))}
	case len(doubtful) == 0:
		problems = []string{message.RosterAbsent.String()}
	}
	if len(doubtful) > 0 {
		problems = append(problems, message.RosterDoubtful.With(withScores(doubtful)))
	}
	return score, problems
}

func withScores(submissions []grade.Submission) string {
	var described []string
	for _, submission := range submissions {
		described = append(described, inertLine(submission.Name)+" ("+fraction(submission.Points)+")")
	}
	return strings.Join(described, ", ")
}
