package report

import (
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/runner"
	"tfkata/harness/internal/teach/grade"
	_ "tfkata/harness/katatest" // for messages in English
)

const hostile = "::error::x ##[error]x\n \u3000::stop-commands::x\r\x1b[2J\u009b\u202e\n````\n# @everyone | <img src=x> `y`"

// failing is a submission that fails the named module specs in each of its steps.
func failing(name string, steps int, message string, specs ...string) grade.Submission {
	submission := grade.Submission{Name: name, Points: grade.Points{MaxScore: 10 * steps}}
	for i := range steps {
		step := grade.Step{Name: kata.Exercise(fmt.Sprintf("%02d-step", i+1)), Points: grade.Points{MaxScore: 10}}
		step.Module.MaxScore, step.Predictions.MaxScore = 8, 2
		for _, spec := range specs {
			step.Failures = append(step.Failures, runner.Failure{Spec: spec, Kind: verdict.Module, Fault: verdict.Wrong, Message: message})
		}
		submission.Steps = append(submission.Steps, step)
	}
	return submission
}

func of(submissions ...grade.Submission) grade.Report {
	return grade.Report{Engine: "OpenTofu 1.11.5", Seed: 7, Submissions: submissions}
}

func reporterTests(t *testing.T, report grade.Report) (tests []classroomTest) {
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
	student.Problem = hostile
	for name, output := range map[string][]byte{
		"text": asText(of(student)), "class": asText(of(student, student)), "json": asJSON(of(student)),
		"csv": asCSV(of(student)), "markdown": Markdown(of(student)), "reporter": []byte(reporterTests(t, of(student))[0].TestCode),
	} {
		assert.Contains(t, string(output), "@everyone", name)
		assert.NotRegexp(t, `(?m)^[\s\x{3000}]*::|##\[|[\x1b\x{9b}\x{202e}]|\r[^\n]`, string(output), name)
	}
}

func TestJSONGivesTheTextBackUnchanged(t *testing.T) {
	report := of(failing(hostile+"\U000e0041", 1, hostile, "TestA"))
	var decoded versioned
	require.NoError(t, json.Unmarshal(asJSON(report), &decoded))
	assert.Equal(t, versioned{1, report}, decoded)
}

func TestMarkdownKeepsAStudentsTextInCode(t *testing.T) {
	page := string(Markdown(of(failing("a`` *b*\n", 1, hostile, "TestA"))))
	assert.True(t, strings.HasPrefix(page, "## ``` a`` *b*\\n ```: 0/10\n"), page)
	assert.Regexp(t, "(?s)\n`````text\n--- FAIL: TestA\n.*@everyone.*\n`````\n\nJudged with OpenTofu 1.11.5, seed 7.\n$", page)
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
		assert.Equal(t, [][]string{{"name", "commit", "01-step", "02-step", "total", "maximum", "problem"}, {want, "", "0", "0", "0", "20", want}}, rows)
	}
}

func TestLongFailuresStayWithinThePlatformsLimits(t *testing.T) {
	specs := strings.Fields(strings.Repeat("TestA ", 20))
	for _, letter := range []string{"<", "型", "`", "\x01"} {
		for length := 50; length < 5000; length *= 2 {
			report := of(failing("student-a", 9, strings.Repeat(letter, length), specs...))
			assert.Contains(t, reporterTests(t, report)[0].TestCode, "`go tool kata check 1` lists them all")
			assert.Less(t, len(Markdown(report)), 125_000)
		}
	}
}

func TestAClassEndsWithWhatToTeachAgain(t *testing.T) {
	broken := failing("student-d", 1, "", "TestA", "TestB")
	for i := range broken.Steps[0].Failures {
		broken.Steps[0].Failures[i].Fault = verdict.Load
	}
	broken.Problem = "does not load"
	class := of(failing("student-a", 1, "", "TestA", "TestB", "TestC", "TestD"), failing("student-b", 1, "", "TestB", "TestD"), failing("山田", 1, "", "TestD"), broken)
	assert.Equal(t, `Judged with OpenTofu 1.11.5, seed 7.

Submission  1  Total
student-a   0  0/10
student-b   0  0/10
山田        0  0/10
student-d   0  0/10

Problems
student-d  does not load

To teach again: the specs that most students fail
3 of 4  01-step  TestD
2 of 4  01-step  TestB
1 of 4  01-step  TestA
`, string(asText(class)))
}
