//go:build unix

package tests

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// upload is a student's zip of one exercise.
func upload(t *testing.T, exercise katatest.Exercise, files katatest.Files) []byte {
	inZip := katatest.Files{"__MACOSX/tfkata/steps/._a": {}}
	for name, content := range files {
		inZip["tfkata/"+exercise.Dir()+"/"+name] = content
	}
	return katatest.Zip(t, inZip)
}

// partlySolved is step 1 with one variable left untyped.
func partlySolved(t *testing.T) katatest.Files {
	solved := katatest.Solved(t, "01-primitives")
	return katatest.Overlay(
		solved,
		katatest.Files{"variables.tf": bytes.Replace(solved["variables.tf"], []byte("= bool"), []byte("= any"), 1)},
	)
}

func TestMoodlesDownloadIsGradedAndHandedBack(t *testing.T) {
	t.Parallel()
	const step katatest.Exercise = "01-primitives"
	solved, dir := katatest.Solved(t, step), t.TempDir()
	download, feedback := filepath.Join(dir, "CS_101_2026_Fall-Kata-42.zip"), filepath.Join(dir, "feedback.zip")
	require.NoError(t, os.WriteFile(download, katatest.Zip(t, katatest.Files{
		"a_1_assignsubmission_file/hw.zip": upload(t, step, partlySolved(t)),
		"b_2_assignsubmission_file/hw.zip": upload(t, step, katatest.Starter(t, step)),
		"c_3_assignsubmission_file/hw.zip": upload(t, step, katatest.Overlay(solved, katatest.Files{"a.tofu": {}})),
		"d_4_assignsubmission_file/hw.zip": []byte("not a zip"),
		"notes.txt":                        {},
	}), 0o666))
	cmd := gradeCommand(t, download, "--steps", "1", "--partial", "--format", "json", "--feedback", feedback)
	report := decodeGrades(t, mustRun(t, cmd))
	pages, err := zip.OpenReader(feedback)
	require.NoError(t, err)
	defer pages.Close()

	assert.Equal(t, []string{download + "/notes.txt"}, report.PassedOver)
	require.Len(t, report.Submissions, 4)
	partly, untouched := report.Submissions[0].Steps[0], report.Submissions[1].Steps[0]
	earned := 8 * (partly.Module.Passed - untouched.Module.Passed) / (untouched.Module.Total - untouched.Module.Passed)
	require.Contains(t, []int{1, 2, 3, 4, 5, 6, 7}, earned)
	for i, want := range []struct {
		score   int
		problem string
	}{{earned + 2, "^$"}, {0, "^$"}, {2, "does not load"}, {noScore, "^hw.zip: the zip is broken"}} {
		submission := report.Submissions[i]
		assert.Equal(t, want.score, submission.Score, submission.Name)
		assert.Equal(t, 10, submission.MaxScore)
		assert.Regexp(t, want.problem, submission.Problem)
		page, err := fs.ReadFile(pages, submission.Name+"/feedback.md")
		require.NoError(t, err)
		assert.Equal(t, 1, bytes.Count(page, []byte("assignsubmission")), "only their own name")
		assert.NotContains(t, string(page), os.TempDir())
	}
	assert.Contains(t, report.Submissions[2].Steps[0].Failures[0].Message, "steps/01-primitives/a.tofu")
	require.NotEmpty(t, report.TeachAgain)
	for _, missed := range report.TeachAgain {
		assert.Equal(t, []int{1, 2}, []int{missed.Failed, missed.Attempted})
		assert.NotEmpty(t, missed.Given)
		assert.NotEmpty(t, missed.Want)
	}
}

// The test holds on any engine: an old one must give no score, and a new one the score that is earned.
func TestAnEngineThatIsTooOldGivesNoScore(t *testing.T) {
	t.Parallel()
	const guarded = `variable "a" {
  default = %s
  validation {
    condition     = var.a == null || var.a > 1
    error_message = "Too small."
  }
}`
	class, engine := t.TempDir(), katatest.DefaultEngine(t)
	submit(t, filepath.Join(class, "a"), shortStep, solvedWith(t, "a.tf", fmt.Sprintf(guarded, "2")))
	submit(t, filepath.Join(class, "b"), shortStep, solvedWith(t, "a.tf", fmt.Sprintf(guarded, "null")))
	report := decodeGrades(t, mustRun(t, gradeCommand(t, class, "--steps", "6", "--format", "json")))

	unharmed, atRisk := report.Submissions[0], report.Submissions[1]
	assert.Equal(t, gradeScore{"a", 10, 10, ""}, unharmed.gradeScore)
	assert.Equal(t, []string{"steps/06-nullable/a.tf:4"}, unharmed.Steps[0].EngineDependent)
	since := map[string]string{"Terraform": "1.12", "OpenTofu": "1.10"}[engine.Vendor]
	if version.Must(version.NewVersion(engine.Version)).Core().LessThan(version.Must(version.NewVersion(since))) {
		assert.Equal(t, []int{noScore, noScore}, []int{atRisk.Score, atRisk.Steps[0].Score})
		assert.Equal(t, "engine", atRisk.Steps[0].ProblemKind)
		assert.Contains(t, atRisk.Problem, "a.tf:4, and Terraform 1.12+ or OpenTofu 1.10+ would settle")
	} else {
		assert.Equal(t, gradeScore{"b", 10, 10, ""}, atRisk.gradeScore)
	}
}

func TestNoContentStopsAClass(t *testing.T) {
	t.Parallel()
	const incident, laterIncident katatest.Exercise = "incidents/07-new-setting", "incidents/08-new-switch"
	files := katatest.Files{}
	add := func(student, stray string, without ...string) {
		for name, content := range katatest.Solved(t, incident) {
			files[student+"/"+incident.Dir()+"/"+name] = content
		}
		for _, name := range without {
			delete(files, student+"/"+incident.Dir()+"/"+name)
		}
		files[student+"/"+incident.Dir()+"/"+stray] = []byte("a: 1\n")
	}
	add("a-clean.zip", "notes.md")
	add("state", "terraform.tfstate/a.yaml")
	add("var-file.zip", "callers/common.tfvars/a.yaml", "callers/common.tfvars")
	add("long-name.zip", strings.Repeat("n", 300)+".yaml")
	add("twice.zip", "main.tf/b.tf")
	add("nul.zip", "a\x00.yaml")
	class := t.TempDir()
	require.NoError(t, katatest.Layout(t, files).Write(class))

	list := incident.Name() + "," + laterIncident.Name()
	report := decodeGrades(t, mustRun(t, gradeCommand(t, class, "--steps", list, "--format", "json")))
	require.Len(t, report.Submissions, 6)
	// Like a copy from before it was written, none has the later incident.
	assert.Equal(t,
		gradeScore{"a-clean", 10, 20, string(laterIncident) + ": missing"},
		report.Submissions[0].gradeScore,
	)
	for _, submission := range report.Submissions[1:] {
		assert.Contains(t, []int{0, noScore}, submission.Score, submission.Name)
		assert.Regexp(t, "does not load|the zip is broken", submission.Problem, submission.Name)
	}
}
