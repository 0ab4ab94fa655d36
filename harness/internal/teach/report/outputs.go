package report

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/roster"
)

// Outputs is what `kata grade` was asked to write. Each field is the flag of that name.
type Outputs struct {
	Format, Output, Summary, Feedback, Roster string
	roster.Options

	gradebook *roster.Roster
}

// Prepare catches every mistake that it can before the long work.
func (o *Outputs) Prepare(submissions []handin.Submission) (err error) {
	if formats[o.Format] == nil {
		return message.GradeNoSuchFormat.Err(strconv.Quote(o.Format), Formats)
	}
	if strings.HasPrefix(o.Format, "classroom") && len(submissions) != 1 {
		return message.GradeNeedsOne.Err(o.Format, strconv.Itoa(len(submissions)))
	}
	flags, flagFor := []string{"--output", "--summary", "--roster", "--feedback"}, map[string]string{}
	for i, path := range []string{o.Output, o.Summary, o.Roster, o.Feedback} {
		if path == "" {
			continue
		}
		absolute, _ := filepath.Abs(path) // the working directory is known, since the kata was found from it
		if other := flagFor[absolute]; other != "" {
			return message.GradeSameFile.Err(other, flags[i], strconv.Quote(path))
		}
		flagFor[absolute] = flags[i]
	}
	if o.Roster != "" {
		o.gradebook, err = roster.Read(o.Roster, o.Options, submissions)
	}
	if err := cmp.Or(err, checkWritable(o.Output), checkWritable(o.Summary)); err != nil {
		return err
	}
	if o.Feedback == "" || handin.IsZip(o.Feedback) {
		return checkWritable(o.Feedback)
	}
	err = unwritten(o.Feedback, os.MkdirAll(o.Feedback, 0o777))
	return cmp.Or(err, checkWritable(filepath.Join(o.Feedback, "page.md")))
}

// Write writes the report itself last, so that after a failure there is no new one.
// What the report has no place for goes to standard error.
func (o *Outputs) Write(report grade.Report) (err error) {
	content := formats[o.Format](report)
	var entered entries
	if o.gradebook != nil {
		entered = enter(report, o.gradebook)
		content = o.gradebook.Bytes()
	}
	if o.Feedback != "" {
		err = o.writeFeedback(report)
	}
	if err == nil && o.Summary != "" {
		err = writeFile(o.Summary, summary(report, entered))
	}
	if err == nil {
		err = writeFile(o.Output, content)
	}
	if err != nil || o.Format == "text" {
		return err
	}
	warnings := append(howItWasRead(report), entered.warnings...)
	for _, submission := range report.Submissions {
		if submission.Score.IsWithheld && o.Into == "" {
			warnings = append(warnings, withScore(submission)+": "+remark(submission))
		}
	}
	for _, warning := range warnings {
		console.On(os.Stderr).Println(warning)
	}
	return nil
}

// checkWritable finds out, before the long work, whether [writeFile] would fail. It changes nothing.
// An empty path is a file that was not asked for.
func checkWritable(path string) error {
	if _, err := modeFor(path); err != nil || path == "" {
		return unwritten(path, err)
	}
	trial, err := os.CreateTemp(filepath.Dir(path), ".kata-")
	if err == nil {
		err = cmp.Or(trial.Close(), os.Remove(trial.Name()))
	}
	return unwritten(path, err)
}

// writeFile replaces path in one step, so that a reader finds the old report or the whole new one.
// An empty path is standard output.
func writeFile(path string, content []byte) error {
	if path == "" {
		_, err := os.Stdout.Write(content)
		return unwritten(os.Stdout.Name(), err)
	}
	mode, err := modeFor(path)
	if err == nil {
		err = kata.ReplaceFile(path, bytes.NewReader(content), mode)
	}
	return unwritten(path, err)
}

// modeFor returns the permissions for a report at path, so that grades that were
// private stay so. It fails where the file must not be replaced.
func modeFor(path string) (fs.FileMode, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0o666, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, message.GradeNotAFile.Err() // renaming over /dev/stdout would destroy it
	}
	// This fails for a file that is read-only, or open in Excel.
	old, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	return info.Mode().Perm(), old.Close()
}

func unwritten(path string, err error) error {
	if err == nil {
		return nil
	}
	// The outer error would name the temporary file.
	return message.GradeUnwritten.Err(strconv.Quote(path), cmp.Or(errors.Unwrap(err), err).Error())
}
