package report

import (
	"archive/zip"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	_ "tfkata/harness/katatest" // for messages in English
)

const hostile = "::error::x ##[error]x\n \u3000::stop-commands::x\r\x1b[2J\u009b\u202e\n````\n# @everyone | " +
	"<img src=x> `y`"

// failing is a submission that fails the named module specs in each of its steps.
func failing(name string, steps int, message string, specs ...string) grade.Submission {
	submission := grade.Submission{Name: name, Points: grade.Points{MaxScore: 10 * steps}}
	for i := range steps {
		step := grade.Step{
			Name:      kata.Exercise(fmt.Sprintf("%02d-step", i+1)),
			Points:    grade.Points{MaxScore: 10},
			Attempted: true,
		}
		step.Module.MaxScore, step.Predictions.MaxScore = 8, 2
		for _, spec := range specs {
			step.Failures = append(
				step.Failures,
				runner.Failure{Spec: spec, Kind: verdict.Module, Fault: verdict.Wrong, Message: message},
			)
		}
		submission.Steps = append(submission.Steps, step)
	}
	return submission
}

func of(submissions ...grade.Submission) grade.Report {
	return grade.Report{Engine: "OpenTofu 1.11.5", Seed: 7, Submissions: submissions}
}

func markdown(report grade.Report) []byte { return summary(report, entries{}) }

func feedback(report grade.Report, submission grade.Submission) []byte {
	return page(report, submissionBlocks(submission))
}

func reporterTests(t *testing.T, report grade.Report) (tests []classroomTest) {
	t.Helper()
	for line := range strings.Lines(string(asClassroom(report))) {
		assert.Less(t, len(line), 128<<10)
		_, value, _ := strings.Cut(line, "=")
		decoded, err := base64.StdEncoding.DecodeString(value)
		require.NoError(t, err)
		var result classroomResult
		require.NoError(t, json.Unmarshal(decoded, &result))
		tests = append(tests, result.Tests...)
	}
	return tests
}

func TestAStudentsTextCommandsNoTerminalAndNoLog(t *testing.T) {
	student := failing(hostile, 1, hostile, "TestA")
	student.Problem, student.Steps[0].EngineDependent = hostile, []string{hostile}
	class := of(student, student)
	class.PassedOver, class.Classes = []string{hostile}, []string{hostile}
	class.TeachAgain = []grade.MissedSpec{{Given: hostile, Want: hostile}}
	for name, output := range map[string][]byte{
		"text": asText(of(student)), "class": asText(class), "summary": markdown(class),
		"feedback": feedback(class, student), "json": asJSON(of(student)),
		"csv": asCSV(of(student)), "markdown": markdown(of(student)),
		"reporter": []byte(reporterTests(t, of(student))[0].TestCode),
	} {
		assert.Contains(t, string(output), "@everyone", name)
		assert.NotRegexp(t, `(?m)^[\s\x{3000}]*::|##\[|[\x1b\x{9b}\x{202e}]|\r[^\n]`, string(output), name)
	}
}

func TestJSONGivesTheTextBackUnchanged(t *testing.T) {
	report := of(failing(hostile+"\U000e0041", 1, hostile, "TestA"))
	var decoded struct{ Submissions []struct{ Name string } }
	require.NoError(t, json.Unmarshal(asJSON(report), &decoded))
	assert.Equal(t, report.Submissions[0].Name, decoded.Submissions[0].Name)
}

func TestNoScoreIsNoZeroExceptOnThePlatforms(t *testing.T) {
	student := failing("a", 1, "why", "TestA")
	withheld := grade.Score{Value: 2, IsWithheld: true}
	student.Score, student.Steps[0].Score, student.Steps[0].Predictions.Score = withheld, withheld, withheld
	student.InDoubt, student.Problem = true, "two copies"
	report := of(student)

	assert.Equal(t, 3, strings.Count(string(asJSON(report)), `"score": null`))
	assert.Contains(t, string(asCSV(report)), "\na,,,,10,two copies\r\n")
	for _, page := range [][]byte{asText(report), asText(of(student, student)), feedback(report, student)} {
		assert.Regexp(t, "(?s)no score.*two copies", string(page))
		assert.NotContains(t, string(page), "/10")
	}
	tests := reporterTests(t, report)
	assert.Equal(t, 2, tests[0].Score+tests[1].Score)
	assert.Contains(t, tests[0].TestCode, "two copies")
	assert.Contains(t, string(asClassroom50(report)), "\n  \"score\": 2,")
}

func TestTheSummaryGivesFailuresOnlyOfAttempts(t *testing.T) {
	student := failing("a", 3, "why", "TestA")
	student.Steps[1].Attempted, student.Steps[2].Attempted = false, false
	page := string(markdown(of(student)))
	assert.Equal(t, 1, strings.Count(page, "TestA"))
	assert.Contains(t, page, "Not attempted: 2, 3. Begin with `go tool kata watch 2`.")
}

func TestMarkdownKeepsAStudentsTextInCode(t *testing.T) {
	page := string(markdown(of(failing("a`` *b*\n", 1, hostile, "TestA"))))
	assert.True(t, strings.HasPrefix(page, "## ``` a`` *b*\\n ```: 0/10\n"), page)
	assert.Regexp(t,
		"(?s)\n`````text\n--- FAIL: TestA\n.*@everyone.*\n`````\n\nJudged with OpenTofu 1.11.5, seed 7.\n$",
		page,
	)
}

func TestCSVOpensInExcel(t *testing.T) {
	for name, want := range map[string]string{
		"山田 太郎": "山田 太郎", `a,"b"`: `a,"b"`, "student-a": "student-a", "a\nb": `a\nb`, "\t=1": `\t=1`,
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@a": "'@a", " =1": "' =1", "＝1": "'＝1", "a;=1": "a;'=1",
	} {
		student := failing(name, 2, "")
		student.Problem = name
		text, hasMark := strings.CutPrefix(string(asCSV(of(student))), "\xef\xbb\xbf")
		assert.True(t, hasMark)
		assert.Equal(t, 2, strings.Count(text, "\r\n"))
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t,
			[][]string{
				{"name", "commit", "01-step", "02-step", "total", "maximum", "problem"},
				{want, "", "0", "0", "0", "20", want},
			},
			rows,
		)
	}
}

func TestLongFailuresStayWithinThePlatformsLimits(t *testing.T) {
	specs := strings.Fields(strings.Repeat("TestA ", 20))
	for _, letter := range []string{"<", "型", "`", "\x01"} {
		for length := 50; length < 5000; length *= 2 {
			report := of(failing("student-a", 9, strings.Repeat(letter, length), specs...))
			report.Submissions[0].InDoubt, report.Submissions[0].Problem = true, strings.Repeat(letter, length)
			assert.Contains(t, reporterTests(t, report)[0].TestCode, "`go tool kata check 1` shows more")
			assert.Less(t, len(markdown(report)), 125_000)
		}
	}
}

func TestAClassEndsWithWhatToTeachAgain(t *testing.T) {
	broken, untouched := failing("student-d", 1, ""), failing("山田", 1, "")
	broken.Problem, untouched.Steps[0].Attempted = "does not load", false
	class := of(failing("student-a", 1, ""), untouched, broken)
	class.TeachAgain = []grade.MissedSpec{
		{Step: "01-step", Spec: "TestD", Given: "a = 1\nb = 2", Want: "a = \"1\"", Failed: 2, Attempted: 3},
	}
	const ranking = `2 of 3  01-step  TestD
    given  a = 1
           b = 2
    want   a = "1"
`
	assert.Equal(t, `Judged with OpenTofu 1.11.5, seed 7.

Submission  1  Total  Problem
student-a   0  0/10   -
山田        0  0/10   nothing was attempted: the files are as they were handed out
student-d   0  0/10   does not load

To teach again: the specs that most students fail, of those who attempted the step
`+ranking, string(asText(class)))
	assert.Contains(t, string(markdown(class)), ranking)
	assert.NotContains(t, string(feedback(class, broken)), "TestD", "that is about the others")
}

func TestAnExerciseWithoutPredictionsIsWorthTenOnBothPlatforms(t *testing.T) {
	ten := grade.Points{Score: grade.Score{Value: 10}, MaxScore: 10}
	fixed := grade.Step{Name: "09-a", Points: ten, Module: grade.Part{Points: ten}}
	open := failing("", 1, "why", "TestA").Steps[0]
	open.Name, open.Score.Value, open.Predictions = "mine/02-b", 9, grade.Part{}
	report := of(grade.Submission{Steps: []grade.Step{fixed, open}})
	var tests []string
	for _, test := range reporterTests(t, report) {
		tests = append(
			tests,
			fmt.Sprint(test.Name, " ", test.Status, " ", test.Score, strings.Contains(test.TestCode, "why")),
		)
	}
	assert.Equal(t, []string{
		"09-a (8/10) pass 8 false",
		"mine/02-b (8/10) pass 8 false",
		"09-a (2/10) pass 2 false",
		"mine/02-b (2/10) fail 1 true",
	}, tests)
	var result classroom50Result
	require.NoError(t, json.Unmarshal(asClassroom50(report), &result))
	assert.Equal(t, []classroom50Test{{"09-a", true, 10, 10}, {"mine/02-b", false, 9, 10}}, result.Tests)
}

func TestEachSubmissionHasAFeedbackFileOfItsOwn(t *testing.T) {
	var class grade.Report
	for _, name := range []string{"a", "A", "mon/a", "mon_a", "../b", "con", "山田 太郎", "a\nb", strings.Repeat("型", 99)} {
		class.Submissions = append(class.Submissions, failing(name, 1, ""))
	}
	outputs := Outputs{Feedback: t.TempDir()}
	require.NoError(t, outputs.writeFeedback(class))
	files, err := fs.Glob(os.DirFS(outputs.Feedback), "*")
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{
		"a.md", "A~2.md", "mon_a.md", "mon_a~2.md", "_._b.md", "con_.md", "山田 太郎.md", "a_b.md",
		strings.Repeat("型", 66) + ".md",
	}, files)
}

func TestFeedbackInAZipIsNamedForMoodle(t *testing.T) {
	outputs := Outputs{Feedback: filepath.Join(t.TempDir(), "pages.ZIP")}
	wrong, unread := failing("a", 1, "why", "TestA"), failing("b", 1, "")
	wrong.Sender, unread.InDoubt = handin.Sender{Platform: handin.Moodle, Name: "山田_a/b", UserID: "7"}, true
	require.NoError(t, outputs.writeFeedback(of(wrong, unread)))
	archive, err := zip.OpenReader(outputs.Feedback)
	require.NoError(t, err)
	defer archive.Close()
	require.Len(t, archive.File, 2)
	for name, says := range map[string]string{
		"山田 a b_7_assignsubmission_file/feedback.md": "TestA", "b.md": "Hand in again",
	} {
		page, err := fs.ReadFile(archive, name)
		require.NoError(t, err)
		assert.Contains(t, string(page), says)
	}
}
