package roster

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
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
	gradebook = "First name,Last name,ID number,Email address,Quiz (Real)\n"
	worksheet = "Identifier,Full name,Status,Grade\n"
	canvas    = "Student,ID,SIS User ID,SIS Login ID,Kata (9)\n    Points Possible,,,,80\n"
)

// Each case is a class. It gives each submission's path with the students that it matches, counted from 1.
var classes = map[string]struct {
	roster, match string
	want          map[string]string
}{
	"never a first or last name alone": {gradebook + "Ann,Kim,,ann@a.test,\nAna María,Roe,,,\n", "", map[string]string{
		"Ann Lee_7" + moodle: "", "Bo Kim_8" + moodle: "", "ann": "", "kata-Kim": "", "Ana María": "",
	}},
	"nor in other languages": {"Prénom;Nom\nAnn;Kim\n", "", map[string]string{"Ann": "", "Kim": "", "Kim Ann": "1"}},
	"nor in unknown ones": {"Adı,Soyadı,Kullanıcı,Puan\nAnn,Kim,akim,B\nAyşe Nur,Öz,ano,17\n", "", map[string]string{
		"Ann": "", "kata-b": "", "17": "", "Ann Kim_7" + moodle: "1", "kata-akim": "1", "Ayşe Nur Öz_8" + moodle: "2",
	}},
	"nor a user name that is a first name": {"user,name\nann,Ann Kim\nlee,Bo Lee\n", "", map[string]string{
		"Ann Roe_7" + moodle: "", "Kata Lee_8" + moodle: "", "Ann Roe": "",
	}},
	"never part of a longer name": {"name\nAnn Lee\nAnn Alee\n", "", map[string]string{
		"Mary Ann Lee_7" + moodle: "", "Ann Lee-Roe_8" + moodle: "", "Anna Lee_9" + moodle: "",
	}},
	"never part of a longer user name": {"user,group\nuser,b\nann-b,2\nc,3\n", "", map[string]string{
		"kata-user-b": "", "kata-user_2": "", "kata-x-c": "", "kata-annb": "", "kata-ann_b": "", "kata-ann-b": "2",
	}},
	"the longer of two": {"user\nann\nann-b\nann-kata\n", "", map[string]string{
		"kata-ann": "1", "kata-ann-b": "2", "ann-kata": "3",
	}},
	"never a mark, a group or a counter": {"user,id,Grade,Partner\nann,1,1000,Cy Roe\nbo,2,7,\n", "", map[string]string{
		"hw-7": "", "1000": "", "Cy Roe": "", "tfkata (1)": "", "tfkata-2": "", "ann (2)": "1", "2": "2",
	}},
	"a participant id is no ID number": {gradebook + "Ann,Lee,50106,,\nBo,Kim,2,,\n", "", map[string]string{
		"Cy Roe_50106" + moodle: "", "Bo Kim_50106" + moodle: "2", "Participant_2" + moodle: "",
	}},
	"whole names in two columns": {
		gradebook + "Ann,Lee,,,\nAnn,Kim,,,\nBo,Lee,,,\nCy,O'Neil,,,\nJose\u0301,Roe,,,\nJose,Roe,,,\n",
		"",
		map[string]string{
			"Ann Lee_1" + moodle:               "1",
			"Lee, Bo_2" + moodle:               "3",
			"Cy ONeil_3" + moodle:              "4",
			"Jos\u00e9 Roe_4" + moodle:         "5",
			"Jose Roe_5" + moodle:              "6",
			"Group A-Bo Lee_9" + moodle:        "3",
			"Default group-Bo Lee_10" + moodle: "3",
			"ann_kim":                          "2",
		},
	},
	"Japanese names": {"姓,名,学籍番号\n山田,太郎,20270001\n山田,花子,20270002\n佐藤,太郎,20270003\n", "", map[string]string{
		"山田 太郎_1" + moodle: "1", "花子　山田_2" + moodle: "2", "佐藤太郎_レポート": "3", "山田": "", "20270002_yamada": "2",
		"20270001 山田 太郎_3" + moodle: "1", "20270001_佐藤太郎": "1 3",
	}},
	"a Japanese name in one cell": {"氏名\n山田太郎\n佐藤　花子\n", "", map[string]string{
		"太郎 山田_1" + moodle: "1", "佐藤花子": "2",
	}},
	"Moodle's worksheet": {
		worksheet + "Participant 6,Ann Lee,,\nParticipant 7,Ann Lee,,\nParticipant 8,Bo Kim,,\n",
		"",
		map[string]string{
			"Ann Lee_7" + moodle: "2", "ANN OTHER_6" + moodle: "1", "Participant_8" + moodle: "3",
			"Bo Kim_9" + moodle: "", "Bo Kim_7" + moodle: "2 3",
		},
	},
	"in German": {
		"ID,Status\nTeilnehmer/in6,x\nTeilnehmer/in66,x\n",
		"",
		map[string]string{"Teilnehmerin_6" + moodle: "1"},
	},
	"in Japanese": {"ID,フルネーム\n参加者6,山田 太郎\n参加者7,山田 太郎\n", "", map[string]string{"山田 太郎_7" + moodle: "2"}},
	"an identifier that is a student number": {"identifier,name\n7,Ann Lee\n8,Bo Kim\n", "", map[string]string{
		"Ann Lee_8" + moodle: "1",
	}},
	"a column id that the download bears out": {
		"id,name\n6,Ann Lee\n7,Bo Kim\n8,Cy Roe\n",
		"",
		map[string]string{"s2027001 Ann Lee_6" + moodle: "1", "Participant_7" + moodle: "2", "Di Fox_9" + moodle: ""},
	},
	"or long anonymous ids do": {"id\n50106\n50107\n", "", map[string]string{
		"Participant_50106" + moodle: "1", "Participant_50107" + moodle: "2",
	}},
	"but not short ones":    {"id\n1\n2\n", "", map[string]string{"Participant_1" + moodle: ""}},
	"which --match settles": {"id\n1\n2\n", "id", map[string]string{"Participant_1" + moodle: "1"}},
	"nor one id by chance": {"id\n50106\n70000\n", "", map[string]string{
		"Participant_50106" + moodle: "", "Participant_50107" + moodle: "",
	}},
	"nor a column that a name contradicts": {
		"id,name\n50106,Ann Lee\n50107,Bo Kim\n50108,Cy Roe\n",
		"",
		map[string]string{
			"Ann Lee_50106" + moodle: "1", "Di Fox_50107" + moodle: "", "Participant_50108" + moodle: "",
		},
	},
	"a name after a student number": {"name\nAnn Lee\nBo Kim\n", "", map[string]string{
		"20270001 Ann Lee_6" + moodle: "1", "Bo Kim 2_7" + moodle: "",
		"Bo Kim - Roe_8" + moodle: "", "Bo Kim (Bobby)_9" + moodle: "2",
	}},
	"capitals among user names": {"Konto,Adı\nann,Ann\nCarol,Bo\nDi7,Di\nEdFox,ed\n", "", map[string]string{
		"kata-carol": "2", "kata-di7": "3", "kata-edfox": "4", "kata-bo": "",
	}},
	"but not among last names": {"Adı,Soyadı\nAnn,MacLee\nBo,Kim\nCy,Roe\n", "", map[string]string{
		"MacLee": "", "Ann MacLee_6" + moodle: "1",
	}},
	"nor alone, as first names are": {"Konto\nCarol\nDave\n", "", map[string]string{"kata-carol": ""}},
	"until --match says otherwise":  {"Konto\nCarol\nDave\n", "Konto", map[string]string{"kata-carol": "1"}},
	"an assignment's name that some leave out": {"user\nann\nbo\ncy\ndi\nuser\ned\n", "", map[string]string{
		"my-ann": "1", "my-bo": "2", "cy": "3", "kata-di": "4", "my-user-b": "", "x-ed": "",
	}},
	"is not what some user names begin or end with": {"user\na\nb\nuser-c\nann\nlee\n", "", map[string]string{
		"user-a": "", "user-b": "", "user-c": "3", "ann-x": "", "lee-x": "", "kata-ann-2": "",
	}},
	"namesakes": {gradebook + "Ann,Lee,6,,\nAnn,Lee,7,,\n", "", map[string]string{"Ann Lee_7" + moodle: "1 2"}},
	"Canvas": {
		canvas + "\"Lee, Ann\",11,12,ann,\n\"Kim, Bo\",12,13,leeann,\n\"van Dijk, Cy\",14,,,\nstudent_12,15,,,\n",
		"",
		map[string]string{
			"leeann_11_12_ann_and_leeann": "1",
			"kimbo_LATE_12_11_Ann Lee":    "2",
			"van_dijk_cy_14_77_x":         "3",
			"roe_13_77_ann":               "",
			"kimbo_99_77_x":               "",
			"kimbo_14_77_x":               "2 3",
			"anon_12_77_x":                "",
			"LATE_anon_x7Kq2_11_ann":      "",
			"student_12_15_77_x":          "2 4",
		},
	},
	"Canvas without its ids": {
		"name,code\nAnn Lee,x7Kq2\n",
		"",
		map[string]string{"leeann_11_12_x": "1", "anon_x7Kq2_13_x": "1"},
	},
	"Blackboard": {"Last Name,First Name,Username\nLee,Ann,a_lee\nKim,Bo,lee\nRoe,Cy,work\n", "", map[string]string{
		"Unit_2_a_lee" + attempt: "1", "Unit_2_lee" + attempt: "2", "Unit_2_x_lee" + attempt: "",
	}},
	"an assignment's name": {"identifier,github_username\n1,user-a\n2,b\n3,Cy\n", "", map[string]string{
		"intro-types-user-a": "1", "intro-types-user-b": "", "intro-types-cy": "3",
	}},
	"one that all user names go on from": {
		"user\nuser-a\nb\n",
		"",
		map[string]string{"intro-user-a": "1", "intro-user-b": ""},
	},
	"one after the user's name": {"user\nann\nbo\n", "", map[string]string{"ann_types": "1", "bo_types": "2"}},
	"one in the directory's name": {"user\nann\nb\n", "", map[string]string{
		"intro-submissions/intro-ann": "1", "cs-x_submissions_1/cs-x-user-b": "",
	}},
	"names that people choose": {
		"name,user,id\nAnn Lee,alee,1042\nBo Kim,ann-lee,7\n",
		"",
		map[string]string{
			"ALEE":                 "1",
			"Ann Lee assignment 1": "1",
			"alee_v2":              "1",
			"hw2_alee":             "1",
			"alee_1042":            "1",
			"my work - Ann Lee":    "1",
			"Ann Lee_report":       "1",
			"kata-ann-lee-main":    "2",
			"alee - Bo Kim":        "1 2",
		},
	},
	"directories that name the student": {
		"user\nann\nbo\n",
		"",
		map[string]string{"ann/tfkata": "1", "bo/tfkata": "2"},
	},
	"--match settles a conflict": {
		worksheet + "Participant 6,Ann Lee,,\nParticipant 7,Bo Kim,,\n",
		"full name",
		map[string]string{
			"Ann Lee_7" + moodle: "1", "Bo Kim_99" + moodle: "2",
		},
	},
	"--match takes any column for ids": {gradebook + "Ann,Lee,6,,\nAnn,Lee,7,,\n", "ID number", map[string]string{
		"Ann Lee_7" + moodle: "2", "Ann Lee_8" + moodle: "",
	}},
	"--match takes whole names of submissions": {"user,Note\nann,my-zip\nbo,anon_12_77_x\n", "Note", map[string]string{
		"my-zip": "1", "anon_12_77_x": "2", "ann": "", "my-zip-b": "",
	}},
}

func TestAScoreFollowsOnlyAnIdentity(t *testing.T) {
	checkout := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(checkout, "steps"), 0o777))
	for name, class := range classes {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			paths := slices.Sorted(maps.Keys(class.want))
			for _, dir := range paths {
				require.NoError(t, os.MkdirAll(path.Join(dir, "steps"), 0o777))
			}
			found, err := handin.Finder{One: true}.Find(kata.Checkout(checkout), paths...)
			require.NoError(t, err)
			book, err := read(t, class.roster, class.match, "")
			require.NoError(t, err)
			got := map[string]string{}
			for i, students := range book.Match(found.Submissions) {
				for j := range students {
					students[j]++
				}
				got[paths[i]] = strings.Trim(fmt.Sprint(students), "[]")
			}
			assert.Equal(t, class.want, got)
		})
	}
}
