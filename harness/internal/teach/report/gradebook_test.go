package report

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/roster"
)

// fillIn matches the submissions by their names with the column "user".
func fillIn(t *testing.T, source, into string, class grade.Report) (string, entries) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(file, []byte(source), 0o666))
	var found []handin.Submission
	for i := range class.Submissions {
		submission := &class.Submissions[i]
		submission.Sender.Name = submission.Name
		found = append(found, handin.Submission{Sender: submission.Sender})
	}
	book, err := roster.Read(file, roster.Options{Match: "user", Into: into}, found)
	require.NoError(t, err)
	entered := enter(class, book)
	return string(book.Bytes()), entered
}

func TestAScoreIsEnteredOnlyWhereNothingIsInDoubt(t *testing.T) {
	scored := failing("hw-a", 1, "")
	scored.Score.Value, scored.Problem = 8, "=x;y"
	class := of(scored, failing("hw-b", 1, ""), failing("hw-d", 1, ""), failing("D", 1, ""), failing("hw-z", 1, ""))
	filledIn, entered := fillIn(t, "user;id\na;1\nb;2\nB;3\nd;4\n", "", class)
	assert.Equal(t, `user;id;tfkata score;tfkata maximum;tfkata problem
a;1;8;10;"'=x;y"
b;2;;10;no submission matches this row
B;3;;10;no submission matches this row
d;4;;10;several submissions match this row: hw-d (0/10), D (0/10)
`, filledIn)
	assert.Equal(t, []string{
		`The prefix "hw-" was removed from the names.`,
		"hw-b (0/10) matches several rows, so its score was not entered.",
		"hw-z (0/10) matches no row, so its score was not entered.",
		"line 5, d 4: several submissions match this row: hw-d (0/10), D (0/10)",
	}, entered.warnings)
}

func TestWhatAColumnOfScoresCannotShowIsSaid(t *testing.T) {
	untouched, unread := failing("a", 1, ""), failing("b", 1, "")
	untouched.Steps[0].Attempted, untouched.Sender.Late = false, true
	unread.Score.IsWithheld, unread.Problem = true, "broken"
	class := of(untouched, unread, failing("d", 1, ""))
	filledIn, entered := fillIn(t, "user,Kata\nPoints Possible,12.5\na,\nb,2\nc,3\nd,4\n", "Kata", class)
	assert.Equal(t, "user,Kata\nPoints Possible,12.5\na,0\nb,2\nc,3\nd,4\n", filledIn)
	assert.Equal(t, []string{
		"a (0/10) was handed in late.",
		"line 3, a: nothing was attempted: the files are as they were handed out",
		"line 4, b 2: broken",
		"line 5, c 3: no submission matches this row",
		"line 6, d 4: kept 4; --overwrite would enter 0",
		"The gradebook's maximum is 12.5, but these scores are out of 10.",
	}, entered.warnings)
	assert.Regexp(t,
		`line 3, a +a \(0/10\)\nline 4, b 2 +b \(no score\)\n(?s:.*)maximum is 12.5`,
		string(summary(class, entered)),
	)
}

func TestEachMemberOfATeamGetsItsFeedback(t *testing.T) {
	file := filepath.Join(t.TempDir(), "worksheet.csv")
	const worksheet = "Identifier,Full name,Group\nParticipant 7,Ann,Red\nParticipant 8,Bo,Red\n" +
		"Participant 41,Cy,Cy\nParticipant 42,Di,Cy\n"
	require.NoError(t, os.WriteFile(file, []byte(worksheet), 0o666))
	const page = "_assignsubmission_file/feedback"
	for _, c := range []struct {
		feedback, name, id string
		want               []string
	}{
		{"pages", "Red", "41", []string{"upload - Participant 7 Ann", "upload - Participant 8 Bo"}},
		// A group's page keeps the group's id, and one member's upload for a pair is answered to both.
		{"pages.zip", "Red", "41", []string{"Red_41" + page}},
		{"pages.zip", "Cy", "41", []string{"Cy_41" + page, "Cy_42" + page}},
	} {
		sender := handin.Sender{Platform: handin.Moodle, Name: c.name, UserID: c.id}
		outputs := Outputs{Feedback: c.feedback, Options: roster.Options{Teams: "Group"}}
		book, err := roster.Read(file, outputs.Options, []handin.Submission{{Sender: sender}})
		require.NoError(t, err)
		outputs.gradebook = book
		assert.Equal(t, c.want, outputs.feedbackNames(grade.Submission{Name: "upload", Sender: sender}))
	}
}
