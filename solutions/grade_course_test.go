//go:build unix

package solutions

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// upload is a student's zip of one exercise.
func upload(t *testing.T, exercise katatest.Step, files katatest.Files) []byte {
	inZip := katatest.Files{"__MACOSX/tfkata/steps/._a": {}}
	for name, content := range files {
		inZip["tfkata/"+exercise.Dir()+"/"+name] = content
	}
	return katatest.Zip(t, inZip)
}

// partlySolved is step 1 with one variable left untyped.
func partlySolved(t *testing.T) katatest.Files {
	solved := katatest.Solved(t, "01-primitives")
	return katatest.Overlay(solved, katatest.Files{"variables.tf": bytes.Replace(solved["variables.tf"], []byte("= bool"), []byte("= any"), 1)})
}

func TestMoodlesDownloadIsGradedAndHandedBack(t *testing.T) {
	t.Parallel()
	const step katatest.Step = "01-primitives"
	solved, dir := katatest.Solved(t, step), t.TempDir()
	require.NoError(t, katatest.Files{"download.zip": katatest.Zip(t, katatest.Files{
		"a_1_assignsubmission_file/hw.zip": upload(t, step, partlySolved(t)),
		"b_2_assignsubmission_file/hw.zip": upload(t, step, katatest.Starter(t, step)),
		"c_3_assignsubmission_file/hw.zip": upload(t, step, katatest.Overlay(solved, katatest.Files{"a.tofu": {}})),
		"d_4_assignsubmission_file/hw.zip": []byte("not a zip"),
	})}.Write(dir))
	feedback := filepath.Join(dir, "feedback")
	report := decodeGrades(t, mustRun(t, gradeCommand(t, filepath.Join(dir, "download.zip"), "--steps", "1", "--partial", "--format", "json", "--feedback", feedback)))

	require.Len(t, report.Submissions, 4)
	partly, untouched := report.Submissions[0].Steps[0], report.Submissions[1].Steps[0]
	earned := 8 * (partly.Module.Passed - untouched.Module.Passed) / (untouched.Module.Total - untouched.Module.Passed)
	require.Contains(t, []int{1, 2, 3, 4, 5, 6, 7}, earned)
	for i, want := range []struct {
		score   int
		problem string
	}{{earned + 2, "^$"}, {0, "^$"}, {2, "does not load"}, {0, "^hw.zip: the zip is broken"}} {
		submission := report.Submissions[i]
		assert.Equal(t, want.score, submission.Score, submission.Name)
		assert.Equal(t, 10, submission.MaxScore)
		assert.Regexp(t, want.problem, submission.Problem)
		page := readText(t, filepath.Join(feedback, submission.Name+".md"))
		assert.Equal(t, 1, bytes.Count([]byte(page), []byte("assignsubmission")), "only their own name")
		assert.NotContains(t, page, os.TempDir())
	}
	assert.Contains(t, report.Submissions[2].Steps[0].Failures[0].Message, "steps/01-primitives/a.tofu")
	require.NotEmpty(t, report.TeachAgain)
	for _, missed := range report.TeachAgain {
		assert.Equal(t, []int{1, 2}, []int{missed.Failed, missed.Attempted})
		assert.NotEmpty(t, missed.Given)
		assert.NotEmpty(t, missed.Want)
	}
}

func TestAnAnswerThatDependsOnTheEngineIsMarked(t *testing.T) {
	t.Parallel()
	const guarded = "variable \"a\" {\n  default = 2\n  validation {\n    condition = var.a != null && var.a > 1\n    error_message = \"Too small.\"\n  }\n}\n"
	tree := t.TempDir()
	submit(t, tree, shortStep, solvedWith(t, "a.tf", guarded))
	step := decodeGrades(t, mustRun(t, gradeCommand(t, tree, "--steps", "6", "--format", "json"))).Submissions[0].Steps[0]
	assert.Equal(t, []string{"steps/06-nullable/a.tf:4"}, step.EngineDependent)
}

func TestAnIncidentIsGradedWhenItIsNamed(t *testing.T) {
	t.Parallel()
	incident, class := katatest.Incidents(t)[0], t.TempDir()
	inZip := katatest.Files{"steps/README.md": {}}
	for name, content := range katatest.Solved(t, incident) {
		inZip[incident.Dir()+"/"+name] = content
	}
	require.NoError(t, katatest.Files{"a.zip": katatest.Zip(t, inZip)}.Write(class))
	submission := decodeGrades(t, mustRun(t, gradeCommand(t, class, "--steps", incident.Name(), "--format", "json"))).Submissions[0]
	assert.Equal(t, gradeScore{"a", 10, 10, ""}, submission.gradeScore)
}
