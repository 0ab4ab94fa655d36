package roster

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	_ "tfkata/harness/katatest" // for messages in English
)

func read(t *testing.T, content, match, into string) (*Roster, error) {
	file := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(file, []byte(content), 0o666))
	return Read(file, match, into)
}

func TestTheGradebookComesBackWithThreeColumns(t *testing.T) {
	const ours = "tfkata score,tfkata maximum,tfkata problem"
	for source, want := range map[string]string{
		"user\na\nb": "user," + ours + "\na,0,9,\nb,1,9,",
		"\uFEFF\"user\",id\r\n\"Doe, A\",007\r\n": "\uFEFF\"user\",id," + ours + "\r\n\"Doe, A\",007,0,9,\r\n",
		"user\tid\ra\t1\r": "user\tid\t" + strings.ReplaceAll(ours, ",", "\t") +
			"\ra\t1\t0\t9\t\r",
		"Title,,\n\nuser,id,note\na,1\n,,\nb,2,x\n": "Title,,\n\nuser,id,note," + ours +
			"\na,1,,0,9,\n,,\nb,2,x,1,9,\n",
		"sep=;\nuser;note\na;\"two\r\nlines\"\n": "sep=;\nuser;note;" + strings.ReplaceAll(ours, ",", ";") +
			"\na;\"two\r\nlines\";0;9;\n",
		"user," + ours + ",note\na,5,8,old,x\n":   "user," + ours + ",note\na,0,9,,x\n",
		"tfkata score,user\n5,a\n":                "tfkata score,user,tfkata maximum,tfkata problem\n0,a,9,\n",
		"Student,ID\n    Points Possible,\na,1\n": "Student,ID," + ours + "\n    Points Possible,,,,\na,1,0,9,\n",
	} {
		book, err := read(t, source, "", "")
		require.NoError(t, err, source)
		for student := range book.Students() {
			book.Enter(student, strconv.Itoa(student), "9", "")
		}
		assert.Equal(t, want, string(book.Bytes()))
	}
}

// In each source, @ is the cell that gets a score. The second student has none.
func TestIntoChangesNoOtherByte(t *testing.T) {
	for _, source := range []string{
		"user,Grade\na,@\nb,5",
		"user,Grade\na,@",
		"Grade,user\r\n@,a\r\n 5 ,b\r\n\r\n",
		"\uFEFF\"user\";\"Grade\";\"note\"\r\n\"山田, \"\"a\"\"\";\"@\";\"x\r\ny\"\r\n\"b\";\"5,5\";\"\"\r\n",
		"\uFEFFGrade\tuser\r@\ta\r\tb\r",
		"Title\n\nnote,Grade,user\n\"one\ntwo\r\nthree\",@,a\n,,\n,,b\n",
		"Student,ID,Section,Grade\n,,,Manual Posting\n    Points Possible,,,80.00\na,1,x,@\n",
		"受講者,ID,SIS User ID,Grade\n,,,手動投稿\n配点,,,80.00\na,1,x,@\n",
		"Last Name,First Name,Grade\nDate,,31 Jan\nPoints,,80\nDate,Ann,@\n",
	} {
		for _, old := range []string{"", "12.50"} {
			book, err := read(t, strings.Replace(source, "@", old, 1), "", "grade")
			require.NoError(t, err, source)
			book.Enter(0, "7", "9", "a problem")
			for student := 1; student < book.Students(); student++ {
				book.Enter(student, "", "9", "a problem")
			}
			assert.Equal(t, strings.Replace(source, "@", "7", 1), string(book.Bytes()))
		}
	}
}

func TestTheGradebooksOwnMaximum(t *testing.T) {
	for source, want := range map[string]float64{
		"Student,ID,Other,G\n,,,Manual Posting\n    Points Possible,,5,100.00\na,1,,\n": 100,
		"ID;G;Bestwertung\nTeilnehmer/in7;;12,50\n":                                     12.5,
		"Identifier,G,Marking workflow state,Maximum Grade\nParticipant 7,,,80.00\n":    80,
		"user,G,Other\na,1,2\n": 0,
	} {
		book, err := read(t, source, "", "G")
		require.NoError(t, err)
		maximum, isStated := book.Maximum()
		assert.Equal(t, want, maximum, source)
		assert.Equal(t, want > 0, isStated, source)
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	for source, says := range map[string]string{
		"user\n\x8eR\x93c\n":        "not UTF-8, at line 2",
		"u\x00\n\x00":               "UTF-16",
		"PK\x03\x04\x00":            "spreadsheet's own file",
		"user,id\n\"a,1\n":          "cannot be read as CSV",
		"user,id\n":                 "lists no student",
		"user,G\nPoints Possible,1": "lists no student",
		"":                          "lists no student",
		"user,id\na,1\n":            `exactly one column "G". Its columns are: user | id`,
		"user,G,g\na,1,2\n":         "exactly one column",
	} {
		_, err := read(t, source, "", "G")
		assert.ErrorContains(t, err, says)
	}
}
