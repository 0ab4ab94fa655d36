package roster

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/teach/handin"
	_ "tfkata/harness/katatest" // for messages in English
)

func read(t *testing.T, content string, options Options, submissions ...handin.Submission) (*Roster, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(file, []byte(content), 0o666))
	return Read(file, options, submissions)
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
		"user," + ours + ",note\na,5,8,old,x\n": "user," + ours + ",note\na,0,9,,x\n",
		"tfkata score,user\n5,a\n":              "tfkata score,user,tfkata maximum,tfkata problem\n0,a,9,\n",
		"user,ID\n    Points Possible,\na,1\n":  "user,ID," + ours + "\n    Points Possible,,,,\na,1,0,9,\n",
	} {
		book, err := read(t, source, Options{Match: "user"})
		require.NoError(t, err, source)
		for i, student := range book.Students {
			book.Enter(student, strconv.Itoa(i), "9", "")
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
		"user,ID,SIS User ID,Grade\n,,,Manual Posting\n    Points Possible,,,80.00\na,1,x,@\n",
		"user,ID,SIS User ID,Grade\n,,,手動投稿\n配点,,,80.00\na,1,x,@\n",
	} {
		for _, old := range []string{"", "12.50"} {
			options := Options{Match: "user", Into: "grade", Overwrite: true}
			book, err := read(t, strings.Replace(source, "@", old, 1), options)
			require.NoError(t, err, source)
			book.Enter(book.Students[0], "7", "9", "a problem")
			for _, student := range book.Students[1:] {
				book.Enter(student, "", "9", "a problem")
			}
			assert.Equal(t, strings.Replace(source, "@", "7", 1), string(book.Bytes()))
		}
	}
}

func TestIntoLosesNoMark(t *testing.T) {
	for _, c := range []struct {
		old        string
		overwrite  bool
		want, note string
	}{
		{"", false, "7", ""},
		{" ", false, "7", ""},
		{"7,00", false, "7,00", ""},
		{"0", false, "0", "kept 0; --overwrite would enter 7"},
		{"5.5", false, "5.5", "kept 5.5; --overwrite would enter 7"},
		{"5,5", true, "7", "replaced 5,5 with 7"},
		{"EX", false, "EX", `kept "EX", and did not enter 7`},
		{"EX", true, "EX", `kept "EX", and did not enter 7`},
		{"NaN", true, "NaN", `kept "NaN", and did not enter 7`},
		{"5 (late)", true, "5 (late)", `kept "5 (late)", and did not enter 7`},
	} {
		book, err := read(t, "user;G\na;"+c.old, Options{Match: "user", Into: "G", Overwrite: c.overwrite})
		require.NoError(t, err)
		assert.Equal(t, c.note, book.Enter(book.Students[0], "7", "9", ""))
		assert.Equal(t, "user;G\na;"+c.want, string(book.Bytes()))
	}
}

func TestTheGradebooksOwnMaximum(t *testing.T) {
	fromMoodle := handin.Submission{Sender: handin.Sender{Platform: handin.Moodle}}
	for source, want := range map[string]string{
		"Student,ID,Quiz (1),G\n,,,Manual Posting\n    Points Possible,,5,100.00\na,1,,\n": "100",
		"ID;G;Bestwertung\nTeilnehmer/in7;;12,50\n":                                        "12.5",
		"ID,G,Marking workflow state,Maximum Grade\nParticipant 7,,,80.00\n":               "80",
		"ID,G,Other\na,1,2\n": "",
	} {
		book, err := read(t, source, Options{Match: "ID", Into: "G"}, fromMoodle)
		require.NoError(t, err)
		assert.Equal(t, want, book.Maximum(), source)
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
		_, err := read(t, source, Options{Match: "user", Into: "G"})
		assert.ErrorContains(t, err, says)
	}
}
