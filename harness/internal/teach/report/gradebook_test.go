package report

import (
	"bytes"
	"encoding/csv"
	"fmt"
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
	"tfkata/harness/internal/teach/roster"
	"tfkata/harness/katatest"
)

func fillIn(t *testing.T, source, into string, report grade.Report, found []handin.Submission) (string, entries) {
	file := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(file, []byte(source), 0o666))
	book, err := roster.Read(file, "", into)
	require.NoError(t, err)
	entered := enter(report, book, found, into != "")
	return string(book.Bytes()), entered
}

func named(report grade.Report) (found []handin.Submission) {
	for _, submission := range report.Submissions {
		found = append(found, handin.Submission{Name: submission.Name, Sender: handin.Sender{Name: submission.Name}})
	}
	return found
}

func TestAScoreIsEnteredOnlyWhereNothingIsInDoubt(t *testing.T) {
	scored := failing("hw-a", 1, "")
	scored.Score, scored.Problem = 8, "=x;y"
	class := of(scored, failing("b - c", 1, ""), failing("d", 1, ""), failing("4", 1, ""), failing("z", 1, ""))
	filledIn, entered := fillIn(t, "user;id\na;1\nb;2\nc;3\nd;4\ne;5\n", "", class, named(class))
	assert.Equal(t, `user;id;tfkata score;tfkata maximum;tfkata problem
a;1;8;10;"'=x;y"
b;2;;10;b - c (0/10) matches several rows, this one among them
c;3;;10;b - c (0/10) matches several rows, this one among them
d;4;;10;several submissions match this row: d (0/10), 4 (0/10)
e;5;;10;none of the submissions was matched to this row
`, filledIn)
	assert.Regexp(t,
		`^b - c .*several rows.*\nd .*same row.*\n4 .*same row.*\nz .*no row.*\n--match COLUMN settles`,
		strings.Join(entered.warnings, "\n"),
	)
}

func TestWhatAColumnOfScoresCannotShowIsSaid(t *testing.T) {
	untouched, unread := failing("a", 1, ""), failing("b", 1, "")
	untouched.Steps[0].Attempted, unread.Unread, unread.Problem = false, true, "broken"
	class := of(untouched, unread)
	found := named(class)
	found[0].Sender.Late = true
	filledIn, entered := fillIn(t, "user,Kata\nPoints Possible,12.5\na,1\nb,2\nc,3\n", "Kata", class, found)
	assert.Equal(t, "user,Kata\nPoints Possible,12.5\na,0\nb,2\nc,3\n", filledIn)
	assert.Equal(t, []string{
		"a (0/10) was handed in late.",
		"line 3, a 1: nothing was attempted: the files are as they were handed out",
		"line 4, b 2: broken",
		"line 5, c 3: no submission",
		"The gradebook's maximum is 12.5, but these scores are out of 10.",
	}, entered.warnings)
	assert.Regexp(t,
		`line 3, a 1 +a \(0/10\)\nline 4, b 2 +b \(not graded\)\n(?s:.*)maximum is 12.5`,
		string(summary(class, entered)),
	)
}

// person is drawn from so few names and numbers that they collide in every way.
type person struct {
	first, last, user     string
	id, number            int
	enrolled, handsIn     bool
	anonymous, unreadable bool
}

func pick[T string | int](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

func drawPeople(random *rand.Rand) []person {
	users := []string{"ann", "ann-b", "ann_b", "b", "lee", "ann-b-2", "lee2", "kim"}
	ids, numbers := random.Perm(len(users)), random.Perm(len(users))
	var people []person
	for i, user := range random.Perm(len(users))[:3+random.IntN(5)] {
		people = append(people, person{
			first: pick(
				random,
				"Ann",
				"Mary Ann",
				"José",
				"Jose",
				"太郎",
			),
			last:       pick(random, "Lee", "Kim", "O'Neil", "van_Dijk", "山田"),
			user:       users[user],
			id:         50100 + ids[i],
			number:     50100 + numbers[i],
			enrolled:   i == 0 || random.IntN(4) > 0,
			handsIn:    i < 2 || random.IntN(4) > 0,
			anonymous:  random.IntN(6) == 0,
			unreadable: i > 1 && random.IntN(4) == 0,
		})
	}
	return people
}

func (p person) name() string { return p.first + " " + p.last }

// platform imitates a download and its gradebook.
type platform struct {
	header []string
	row    func(person) []string
	// upload is what goes before the name of a student's file.
	upload func(random *rand.Rand, p person) string
	// identifies reports whether the upload's name says which of the people it is from.
	identifies func(p person, all []person) bool
}

func moodleUpload(random *rand.Rand, p person) string {
	name := norm.NFD.String(strings.ReplaceAll(pick(random, p.name(), p.last+" "+p.first), "'", ""))
	if p.anonymous {
		name = "Participant"
	}
	return fmt.Sprint(name, "_", p.id, "_assignsubmission_file", pick(random, "/", "_"))
}

func always(person, []person) bool { return true }

var platforms = map[string]platform{
	"worksheet": {
		[]string{"Identifier", "Full name", "ID number"},
		func(p person) []string {
			return []string{fmt.Sprint("Participant ", p.id), p.name(), fmt.Sprint(p.number)}
		},
		moodleUpload,
		always,
	},
	"gradebook": {
		[]string{"First name", "Last name", "ID number", "Username"},
		func(p person) []string { return []string{p.first, p.last, fmt.Sprint(p.number), p.user} },
		moodleUpload,
		func(p person, all []person) bool {
			return !p.anonymous &&
				!slices.ContainsFunc(all, func(o person) bool { return o != p && o.name() == p.name() })
		},
	},
	"canvas": {
		[]string{"Student", "ID", "SIS User ID", "SIS Login ID"},
		func(p person) []string {
			return []string{p.last + ", " + p.first, fmt.Sprint(p.id), fmt.Sprint(p.number), p.user}
		},
		func(random *rand.Rand, p person) string {
			fileID := 50100 + random.IntN(8)
			if p.anonymous {
				return fmt.Sprint("anon_x", p.id, "_", fileID, "_")
			}
			name := strings.NewReplacer(" ", "", "'", "").Replace(strings.ToLower(p.last + p.first))
			return fmt.Sprint(name, pick(random, "_", "_LATE_"), p.id, "_", fileID, "_")
		},
		func(p person, _ []person) bool { return !p.anonymous },
	},
	"repositories": {
		[]string{"github_username", "group"},
		func(p person) []string { return []string{p.user, "b"} },
		func(_ *rand.Rand, p person) string { return "kata-" + p.user + "/" },
		always,
	},
}

// handIn lays out a download, in which the work of person i holds the score i+1. It gives the path to grade.
func (on platform) handIn(t *testing.T, random *rand.Rand, people []person) (path string, strays int) {
	top := pick(random, "class", "submissions.zip", "CS_101_2026_Fall-Kata-42.zip", "class.zip/class")
	files := kata.Files{}
	for i, p := range people {
		if !p.handsIn {
			continue
		}
		upload := pick(random, "tfkata", "ann", "lee_and_kim", "50101", "Ann Lee") + ".zip/"
		upload += pick(random, "tfkata/steps/", "steps/", "Steps/", "") + "01-a/a.tf"
		if p.unreadable {
			upload = pick(random, "work.tar.gz", "work.zip", "variables.tf")
		}
		files[top+"/"+on.upload(random, p)+upload] = []byte(strconv.Itoa(i + 1))
	}
	for _, stray := range []string{
		"go.mod", "notes.pdf", ".old/steps/01-a/a.tf", "steps/01-a/a.tf", "tfkata.zip/steps/x",
	} {
		if random.IntN(4) == 0 {
			files[top+"/"+stray] = []byte("0")
			strays++
		}
	}
	dir := t.TempDir()
	require.NoError(t, katatest.Layout(t, files).Write(dir))
	return filepath.Join(dir, strings.TrimSuffix(top, "/class")), strays
}

// scoreByContent stands in for the judge, whom these downloads do not concern.
func scoreByContent(t *testing.T, found []handin.Submission) (report grade.Report) {
	for _, submission := range found {
		result := failing(submission.Name, 1, "")
		contents, err := submission.Search()
		require.NoError(t, err)
		if len(contents.Copies) == 0 {
			result.Unread, result.Problem = true, "unread"
		} else {
			works, err := contents.Copies[0].Read([]kata.Exercise{"01-a"})
			require.NoError(t, err)
			result.Score, _ = strconv.Atoi(string(works[0].Files["a.tf"]))
		}
		report.Submissions = append(report.Submissions, result)
	}
	return report
}

func TestNobodyIsLostAndNobodyGetsAnothersScore(t *testing.T) {
	checkout := t.TempDir()
	require.NoError(t, kata.Files{"steps/01-a/a_test.go": {}}.Write(checkout))
	for name, on := range platforms {
		for seed := range uint64(40) {
			t.Run(fmt.Sprint(name, "/seed=", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				people := drawPeople(random)
				for i, p := range people {
					// Nothing could tell someone without a row from the only namesake who has one.
					people[i].enrolled = p.enrolled || name == "gradebook" && !on.identifies(p, people)
				}
				path, strays := on.handIn(t, random, people)
				found, err := handin.Finder{}.Find(kata.Checkout(checkout), path)
				require.NoError(t, err)
				if found.Classes == nil {
					require.Equal(t, "repositories", name, "a download is always known for a class")
					for _, p := range people {
						isNamed := slices.ContainsFunc(found.Submissions[0].MayBeStudents, func(student string) bool {
							return strings.HasSuffix(student, "kata-"+p.user)
						})
						assert.Equal(t, p.handsIn, isNamed, "%+v", p)
					}
					found, err = handin.Finder{Class: true}.Find(kata.Checkout(checkout), path)
					require.NoError(t, err)
				}
				checkClass(t, on, people, found, strays)
			})
		}
	}
}

func checkClass(t *testing.T, on platform, people []person, found handin.Found, strays int) {
	rows := [][]string{append(slices.Clone(on.header), "Kata")}
	for _, p := range people {
		if p.enrolled {
			rows = append(rows, append(on.row(p), "old"))
		}
	}
	var source bytes.Buffer
	require.NoError(t, csv.NewWriter(&source).WriteAll(rows))
	report := scoreByContent(t, found.Submissions)
	filledIn, entered := fillIn(t, source.String(), "Kata", report, found.Submissions)
	rows, err := csv.NewReader(strings.NewReader(filledIn)).ReadAll()
	require.NoError(t, err)

	assert.NotContains(t, strings.Join(found.PassedOver, " "), "variables.tf", "loose files alone get a row too")
	accounted := len(found.Submissions) + len(found.PassedOver) - strays
	warnings := strings.Join(entered.warnings, "\n")
	for i, p := range people {
		if p.handsIn {
			accounted--
		}
		isEntered, want := p.enrolled && p.handsIn && !p.unreadable && on.identifies(p, people), "old"
		if isEntered {
			want = strconv.Itoa(i + 1)
		} else if p.handsIn && !p.unreadable {
			assert.Regexp(t, fmt.Sprintf(`\(%d/10\) matches.*not entered`, i+1), warnings, "%+v", p)
		}
		if p.enrolled {
			rows = rows[1:]
			assert.Equal(t, want, rows[0][len(on.header)], "%+v\n%s", p, warnings)
		}
	}
	assert.Zero(t, accounted, "each upload and each stray has a row, or is passed over: %q", found.PassedOver)
}
