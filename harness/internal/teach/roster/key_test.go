package roster

import (
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/handin"
)

const (
	moodle    = "_assignsubmission_file"
	attempt   = "_attempt_2027-01-31-23-59-59_work"
	worksheet = "Identifier,Full name,Group,Grade\n"
	teams     = worksheet + "Participant 41,Ann Lee,Team Blue,\nParticipant 7,Bo Kim,Team Red,\n" +
		"Participant 8,Cy Roe,Team Red,\n"
	canvas    = "Student,ID,SIS User ID,SIS Login ID,Kata (9)\n    Points Possible,,,,80\n"
	classroom = "identifier,github_username\n"
)

// submissionsNamed returns an empty submission for each name.
func submissionsNamed(t *testing.T, names ...string) []handin.Submission {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, dir := range append(names, "steps") {
		require.NoError(t, os.Mkdir(dir, 0o777))
	}
	found, err := handin.Finder{One: true}.Find(kata.Checkout("."), names...)
	require.NoError(t, err)
	return found.Submissions
}

// Each case is a class. It has each submission's name with the rows that get its score, counted from 1.
var classes = map[string]struct {
	roster  string
	options Options
	prefix  string
	want    map[string]string
}{
	"Moodle's id, with the name in the same row": {
		roster: worksheet + "Participant 6,Ann Lee,,\nParticipant 7,Ann Lee,,\n" +
			"Participant 8,José O'Neil,,\nTotal,,,\n",
		want: map[string]string{
			"Ann Lee_7" + moodle: "2", "LEE ANN_6" + moodle: "1", "Group A-Ann Lee_6" + moodle: "1",
			"Jose\u0301 ONeil_8" + moodle: "3", "Participant_8" + moodle: "3",
			"Ann Lee_9" + moodle: "", "Ann Lee_8" + moodle: "", "Ann_6" + moodle: "", "Ann Lee": "", "7": "",
		},
	},
	"in German": {
		roster: "ID;Status\nTeilnehmer/in6;x\nTeilnehmer/in66;x\n",
		want:   map[string]string{"Teilnehmerin_6" + moodle: "1", "Gruppe_66" + moodle: ""},
	},
	"in Japanese": {
		roster: "ID,フルネーム\n参加者6,山田 太郎\n参加者7,山田　太郎\n",
		want:   map[string]string{"山田 太郎_7" + moodle: "2", "参加者_6" + moodle: "1"},
	},
	"in a language that the code has never met": {
		roster: "Tunnus,Nimi\nOsaleja 6,Ann Lee\n",
		want:   map[string]string{"Osaleja_6" + moodle: "1", "Ann Lee_6" + moodle: "1"},
	},
	"a team's id is no participant's": {roster: teams, want: map[string]string{"Team Red_41" + moodle: ""}},
	"a team's rows under --match": {
		roster: teams, options: Options{Match: "Group"},
		want: map[string]string{"Team Red_41" + moodle: "", "Team Blue_7" + moodle: "1"},
	},
	"a team's rows under --teams": {
		roster: teams, options: Options{Teams: "Group"},
		want: map[string]string{"Team Red_41" + moodle: "2 3", "Team Blue_7" + moodle: "1", "Team_8" + moodle: ""},
	},
	"never the rows of two teams": {
		roster: "user,team\nann,a b\nbo,a_b\ncy,c_d\n", options: Options{Teams: "team"},
		want: map[string]string{"a b_2" + moodle: "", "c d_3" + moodle: "3"},
	},
	"teams that are numbered": {
		roster: worksheet + "Participant 1,Ann Lee,1,\nParticipant 2,Bo Kim,2,\n", options: Options{Teams: "Group"},
		want: map[string]string{"1_2" + moodle: "1", "Red_2" + moodle: "", "Ann Lee_2" + moodle: ""},
	},
	"teams in the first column": {
		roster: "team,user\nTeam 1,ann\nTeam 1,bo\n", options: Options{Teams: "team"},
		want: map[string]string{"Team 1_9" + moodle: "1 2"},
	},
	"Moodle's id under --match, only beside the name": {
		roster: "id,first,last\n7,Ann,Lee\n41,Bo,Kim\n", options: Options{Match: "id"},
		want: map[string]string{"Ann Lee_7" + moodle: "1", "Cy Roe_7" + moodle: "", "Team Red_41" + moodle: ""},
	},
	"Canvas's id alone": {
		roster: canvas + "\"Lee, Ann\",11,12,ann,\n\"Kim, Bo\",12,13,leeann,\n",
		want: map[string]string{
			"leeann_11_12_ann": "1", "kimbo_LATE_12_11_Ann Lee": "2",
			"roe_13_77_ann": "", "kimbo_99_77_x": "", "anon_12_77_x": "", "11": "",
		},
	},
	"Canvas's id is nobody's student number": {
		roster: canvas + "Ann,11,12,ann,\nBo,12,13,bo,\n", options: Options{Match: "SIS User ID"},
		want: map[string]string{"bo_12_77_x": ""},
	},
	"a team on Canvas has one member's id": {
		roster: "Student,ID,SIS User ID,Team\nAnn,11,,12\nBo,12,,12\n", options: Options{Teams: "Team"},
		want: map[string]string{"bo_12_77_x": "1 2"},
	},
	"github_username alone": {
		roster: classroom + "user1,someone\n2,Ann\n3,ann-b\n4,\n", prefix: "tfkata-",
		want: map[string]string{"tfkata-user1": "", "tfkata-ann": "2", "tfkata-ann-b": "3", "tfkata-ann-c": ""},
	},
	"a key in two rows": {
		roster: classroom + "1,ann\n2,ANN\n", prefix: "tfkata-", want: map[string]string{"tfkata-ann": ""},
	},
	"a prefix beside a stray directory": {
		roster: classroom + "1,ann\n2,bo\n", prefix: "cs-types-",
		want: map[string]string{"cs-types-ann": "1", "cs-types-bo": "2", "notes": ""},
	},
	"a prefix takes nothing of the user names": {
		roster: classroom + "1,user-a\n2,b\n", prefix: "intro-",
		want: map[string]string{"intro-user-a": "1", "intro-user-b": ""},
	},
	"nor where the rest of them is someone else's": {
		roster: classroom + "1,lee\n2,kim\n3,bo\n", prefix: "hw-",
		want: map[string]string{"hw-ann-lee": "", "hw-ann-kim": "", "hw-bo": "3"},
	},
	"what few names share is no prefix": {
		roster: classroom + "1,ann\n2,bo\n", want: map[string]string{"mary-ann": "", "x-bo": "", "cy": ""},
	},
	"--match compares whole cells": {
		roster: "user,name\nann,Bo Kim\n7,x\nAnn Lee,x\nanon_12_77_x,x\ncy,x\n", options: Options{Match: "USER"},
		want: map[string]string{
			"ＡＮＮ": "1", "roe_7_77_x": "2", "Ann Lee_99" + moodle: "3", "anon_12_77_x": "4", "Kata_cy" + attempt: "5",
			"Bo Kim": "", "ann_hw2": "", "ann (2)": "", "Lee Ann": "",
		},
	},
}

func TestAScoreFollowsOnlyTheKey(t *testing.T) {
	for name, class := range classes {
		t.Run(name, func(t *testing.T) {
			submissions := submissionsNamed(t, slices.Sorted(maps.Keys(class.want))...)
			book, err := read(t, class.roster, class.options, submissions...)
			require.NoError(t, err)
			assert.Equal(t, class.prefix, book.Prefix)
			for i, name := range slices.Sorted(maps.Keys(class.want)) {
				students, reason := book.Find(submissions[i].Name, submissions[i].Sender)
				var rows []string
				for _, student := range students {
					rows = append(rows, strconv.Itoa(slices.Index(book.Students, student)+1))
				}
				assert.Equal(t, class.want[name], strings.Join(rows, " "), name)
				assert.Equal(t, rows == nil, reason != "", name)
			}
		})
	}
}

func TestWithoutAKeyTheColumnsAreListed(t *testing.T) {
	for source, submission := range map[string]string{
		"First name,Last name,ID number\nAnn,Lee,7\n": "Ann Lee_7" + moodle,
		"user,ID\ns7,7\n":      "Participant_7" + moodle,
		"Name,ID\nAnn Lee,7\n": "leeann_7_77_x",
		"user,name\nann,x\n":   "ann",
		classroom + "7,ann\n":  "ann_7_77_x",
		teams:                  "Ann Lee",
	} {
		_, err := read(t, source, Options{}, submissionsNamed(t, submission)...)
		header, _, _ := strings.Cut(source, "\n")
		assert.ErrorContains(t, err, "--match COLUMN")
		assert.ErrorContains(t, err, strings.ReplaceAll(header, ",", " | "))
	}
}

func TestTheKeysColumnTakesNoScores(t *testing.T) {
	for _, c := range []struct {
		roster, submission string
		options            Options
	}{
		{canvas + "a,7,,,\n", "a_7_77_x", Options{Into: "ID", Overwrite: true}},
		{teams, "Ann Lee_41" + moodle, Options{Into: "Identifier"}},
		{teams, "Team Red", Options{Teams: "Group", Into: "group"}},
		{classroom + "1,ann\n", "ann", Options{Into: "github_username"}},
	} {
		_, err := read(t, c.roster, c.options, submissionsNamed(t, c.submission)...)
		assert.ErrorContains(t, err, "--into needs another column")
	}
}
