package grade_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/report"
	"tfkata/harness/internal/teach/roster"
	"tfkata/harness/katatest"
)

// person is drawn from so few names and numbers that they collide in every way.
type person struct {
	first, last, user string
	id, number        int
	enrolled          bool
	// mark is what the person's cell holds before grading.
	mark string
	team *team
}

func (p person) name() string { return p.first + " " + p.last }

// team is the people behind one submission. Where the platform has no teams, it is one person.
type team struct {
	name   string
	id     int
	leader person
	// score is the team's alone, so that it can be traced.
	score                          int
	handsIn, anonymous, unreadable bool
	// second is the score of a second copy: 0 for a starter, or -1 if there is none.
	second int
}

func (t *team) hasScore() bool { return t.handsIn && !t.unreadable && t.second != otherAnswer }

const otherAnswer = 9

func pick[T string | int](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

func draw(random *rand.Rand, inTeams bool) (people []person, teams []*team) {
	users := []string{"ann", "ann-b", "ann_b", "b", "lee", "ann-b-2", "lee2", "kim"}
	ids, numbers, teamIDs := random.Perm(len(users)), random.Perm(len(users)), random.Perm(len(users))
	for i, user := range random.Perm(len(users))[:3+random.IntN(5)] {
		p := person{
			first:    pick(random, "Ann", "Mary Ann", "José", "Jose", "太郎"),
			last:     pick(random, "Lee", "Kim", "O'Neil", "van_Dijk", "山田"),
			user:     users[user],
			id:       50100 + ids[i],
			number:   50100 + numbers[i],
			enrolled: i < 2 || random.IntN(4) > 0,
			mark:     pick(random, "", "", "", "0", "12.50", "EX"),
		}
		if !inTeams || i < 2 || random.IntN(2) == 0 {
			teams = append(teams, &team{
				name: "Team " + users[i], id: 50100 + teamIDs[i], leader: p, score: i + 1,
				handsIn:    i < 2 || random.IntN(4) > 0,
				anonymous:  random.IntN(6) == 0,
				unreadable: i > 1 && random.IntN(4) == 0,
				second:     pick(random, -1, -1, 0, i+1, otherAnswer),
			})
		}
		p.team = teams[len(teams)-1]
		people = append(people, p)
	}
	return people, teams
}

// platform imitates a download and its gradebook.
type platform struct {
	options roster.Options
	inTeams bool
	header  []string
	row     func(person) []string
	// upload is what goes before the name of a file.
	upload func(*rand.Rand, *team) string
	// identifies reports whether the upload's name holds the key of this person's row. If it is nil, it always does.
	identifies func(person) bool
}

func moodleUpload(random *rand.Rand, t *team) string {
	name := norm.NFD.String(strings.ReplaceAll(t.leader.name(), "'", ""))
	if t.anonymous {
		name = "Participant"
	}
	return fmt.Sprint(name, "_", t.leader.id, "_assignsubmission_file", pick(random, "/", "_"))
}

func teamUpload(_ *rand.Rand, t *team) string {
	return fmt.Sprint(t.name, "_", t.id, "_assignsubmission_file/")
}

var worksheet = []string{"Identifier", "Full name", "ID number", "Group"}

func worksheetRow(p person) []string {
	return []string{fmt.Sprint("Participant ", p.id), p.name(), fmt.Sprint(p.number), p.team.name}
}

var platforms = map[string]platform{
	"worksheet": {header: worksheet, row: worksheetRow, upload: moodleUpload},
	"teams": {
		options: roster.Options{Teams: "Group"},
		inTeams: true, header: worksheet, row: worksheetRow, upload: teamUpload,
	},
	"teams without the flag": {
		inTeams: true, header: worksheet, row: worksheetRow, upload: teamUpload,
		identifies: func(person) bool { return false },
	},
	"canvas": {
		header: []string{"Student", "ID", "SIS User ID", "SIS Login ID"},
		row: func(p person) []string {
			return []string{p.last + ", " + p.first, fmt.Sprint(p.id), fmt.Sprint(p.number), p.user}
		},
		upload: func(random *rand.Rand, t *team) string {
			p, fileID := t.leader, 50100+random.IntN(8)
			if t.anonymous {
				return fmt.Sprint("anon_x", p.id, "_", fileID, "_")
			}
			name := strings.NewReplacer(" ", "", "'", "").Replace(strings.ToLower(p.last + p.first))
			return fmt.Sprint(name, pick(random, "_", "_LATE_"), p.id, "_", fileID, "_")
		},
		identifies: func(p person) bool { return !p.team.anonymous },
	},
	"repositories": {
		header: []string{"identifier", "github_username"},
		row:    func(p person) []string { return []string{strings.TrimSuffix(p.user, "-b"), p.user} },
		upload: func(_ *rand.Rand, t *team) string { return "tfkata-" + t.leader.user + "/" },
	},
}

// handIn lays out a download. It returns the path to grade, and the number of strays that will get a row.
func (on platform) handIn(t *testing.T, random *rand.Rand, teams []*team) (path string, strays int) {
	t.Helper()
	top := pick(random, "class", "submissions.zip", "CS_101_2026_Fall-Kata-42.zip", "class.zip/class")
	files := kata.Files{top + "/" + pick(random, "go.mod", "notes.pdf", ".old/steps/01-a/a.tf"): []byte("0")}
	add := func(team *team, name string, score int) {
		inside := pick(random, "tfkata/steps/", "steps/", "Steps/", "") + "01-a/a.tf"
		files[top+"/"+on.upload(random, team)+name+".zip/"+inside] = []byte(strconv.Itoa(score))
	}
	for _, team := range teams {
		switch {
		case !team.handsIn:
		case team.unreadable:
			files[top+"/"+on.upload(random, team)+pick(random, "a.tar.gz", "a.zip", "variables.tf", "a.pdf")] = nil
		case team.second >= 0:
			add(team, pick(random, "backup", "tfkata_v2"), team.second)
			fallthrough
		default:
			add(team, pick(random, "tfkata", "ann", "lee_and_kim", "50101", "Ann Lee"), team.score)
		}
	}
	if random.IntN(4) == 0 {
		files[top+"/"+pick(random, "steps", "tfkata.zip")+"/01-a/a.tf"], strays = []byte("0"), 1
	}
	dir := t.TempDir()
	require.NoError(t, katatest.Layout(t, files).Write(dir))
	return filepath.Join(dir, strings.TrimSuffix(top, "/class")), strays
}

func TestNobodyIsLostNobodyGetsAnothersScoreAndNoMarkDisappears(t *testing.T) {
	for name, on := range platforms {
		for seed := range uint64(30) {
			t.Run(fmt.Sprint(name, "/seed=", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				people, teams := draw(random, on.inTeams)
				path, strays := on.handIn(t, random, teams)
				found, grades, err := grade.GradeByContent(t, handin.Finder{}, path)
				if strays > 0 {
					require.ErrorContains(t, err, "--one or --class")
					found, grades, err = grade.GradeByContent(t, handin.Finder{Class: true}, path)
				}
				require.NoError(t, err)
				handedIn := slices.DeleteFunc(teams, func(team *team) bool { return !team.handsIn })
				require.Len(t, grades.Submissions, len(handedIn)+strays)

				on.options.Into, on.options.Overwrite = "Kata", random.IntN(2) == 0
				outputs := on.prepare(t, people)
				require.NoError(t, outputs.Prepare(found.Submissions))
				require.NoError(t, outputs.Write(grades))
				on.check(t, people, outputs)
			})
		}
	}
}

// prepare writes the gradebook, and keeps the warnings out of the test's log.
func (on platform) prepare(t *testing.T, people []person) report.Outputs {
	t.Helper()
	rows := [][]string{append(slices.Clone(on.header), "Kata")}
	for _, p := range people {
		if p.enrolled {
			rows = append(rows, append(on.row(p), p.mark))
		}
	}
	var source bytes.Buffer
	require.NoError(t, csv.NewWriter(&source).WriteAll(rows))
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("in.csv", source.Bytes(), 0o666))
	stderr := os.Stderr
	log, err := os.Create("log")
	require.NoError(t, err)
	os.Stderr = log
	t.Cleanup(func() { os.Stderr = stderr; log.Close() })
	return report.Outputs{
		Format: "csv", Roster: "in.csv", Output: "out.csv", Feedback: "pages.zip", Options: on.options,
	}
}

func (on platform) check(t *testing.T, people []person, outputs report.Outputs) {
	t.Helper()
	filledIn, err := os.ReadFile(outputs.Output)
	require.NoError(t, err)
	rows, err := csv.NewReader(bytes.NewReader(filledIn)).ReadAll()
	require.NoError(t, err)
	log, err := os.ReadFile("log")
	require.NoError(t, err)
	pages, err := zip.OpenReader(outputs.Feedback)
	require.NoError(t, err)
	defer pages.Close()

	isMatched := func(p person) bool { return p.enrolled && (on.identifies == nil || on.identifies(p)) }
	for _, p := range people {
		score := strconv.Itoa(p.team.score)
		hasRow := slices.ContainsFunc(people, func(o person) bool { return o.team == p.team && isMatched(o) })
		if p.team.hasScore() && !hasRow {
			assert.Contains(t, string(log), "("+score+"/20) matches no row")
		}
		if !p.enrolled {
			continue
		}
		want, getsScore := p.mark, p.team.hasScore() && isMatched(p)
		if getsScore && (p.mark == "" || p.mark != "EX" && outputs.Overwrite) {
			want = score
		}
		rows = rows[1:]
		assert.Equal(t, append(on.row(p), want), rows[0], "%+v\n%s", *p.team, log)
		if getsScore && p.mark != "" {
			assert.Regexp(t, `(kept|replaced) "?`+p.mark+`\b.* `+score+"\n", string(log))
		}

		// Moodle hands a page to the participant whose id is in its name or, where groups submit, to that group.
		id := p.id
		if on.inTeams {
			id = p.team.id
		}
		addressed, err := fs.Glob(pages, fmt.Sprint("*_", id, "_assignsubmission_file/*"))
		require.NoError(t, err)
		if on.header[0] != "Identifier" || !p.team.handsIn {
			assert.Empty(t, addressed)
		} else if assert.Len(t, addressed, 1) && p.team.hasScore() {
			page, _ := fs.ReadFile(pages, addressed[0])
			assert.Contains(t, string(page), ": "+score+"/20\n")
		}
	}
}
