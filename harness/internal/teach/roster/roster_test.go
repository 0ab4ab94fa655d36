package roster

import (
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	_ "tfkata/harness/katatest" // for messages in English
)

func read(t *testing.T, content string) (*Roster, error) {
	file := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(file, []byte(content), 0o666))
	return Read(file)
}

func TestTheGradebookComesBackAsItWas(t *testing.T) {
	for source, want := range map[string]string{
		"user\na\nb": "user,new\na,0\nb,1",
		"\uFEFF\"user\",id\r\n\"Doe, A\",007\r\n":   "\uFEFF\"user\",id,new\r\n\"Doe, A\",007,0\r\n",
		"user;mark\nDoe, A;8,5\n":                   "user;mark;new\nDoe, A;8,5;0\n",
		"user\tid\ra\t1\r":                          "user\tid\tnew\ra\t1\t0\r",
		"Title,,\n\nuser,id,note\na,1\n,,\nb,2,x\n": "Title,,\n\nuser,id,note,new\na,1,,0\n,,\nb,2,x,1\n",
		"sep=;\nuser;note\na;\"two\r\nlines\"\n":    "sep=;\nuser;note;new\na;\"two\r\nlines\";0\n",
	} {
		book, err := read(t, source)
		require.NoError(t, err, source)
		assert.Equal(t, want, string(book.WithColumns([]string{"new"}, func(student int) []string { return []string{strconv.Itoa(student)} })))
	}
}

func TestAFileThatCannotBeReadSaysWhy(t *testing.T) {
	for source, says := range map[string]string{
		"user\n\x8eR\x93c\n":  "not UTF-8, at line 2. Excel's plain CSV is Shift_JIS",
		"\xff\xfeu\x00\n\x00": "UTF-16",
		"PK\x03\x04\x00":      "spreadsheet's own file",
		"user,id\n\"a,1\n":    "cannot be read as CSV",
		"user,id\n":           "lists no student",
		"":                    "lists no student",
	} {
		_, err := read(t, source)
		assert.ErrorContains(t, err, says)
	}
}

func TestMatch(t *testing.T) {
	book, err := read(t, "name,id,user,group\nAnn A,12,ann,kata\nAnn B,123,ann-b,kata\n山田　太郎,7,Yamada,LATE\nSame Name,8,,x\nSame Name,9,-,x\n")
	require.NoError(t, err)
	for name, want := range map[string][]int{
		"kata-ann": {0}, "kata-ann-b": {1}, "anna_123_55_kata": {1}, "anna_LATE_12_55_kata": {0}, "kata-YAMADA": {2},
		"山田 太郎_40_assignsubmission_file": {2}, "Same Name_40_assignsubmission_file": nil,
		"anna-1234": nil, "user": nil, "ann_7": {0, 2},
	} {
		assert.Equal(t, want, book.Match([]string{name})[0], name)
	}
}
