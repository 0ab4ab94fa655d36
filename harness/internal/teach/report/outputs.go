package report

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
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
	Format, Output, Summary, Feedback, Roster, Match, Into string

	submissions []handin.Submission
	gradebook   *roster.Roster
}

// Prepare catches every mistake that it can before the long work.
func (o *Outputs) Prepare(submissions []handin.Submission) (err error) {
	switch {
	case formats[o.Format] == nil:
		return message.GradeNoSuchFormat.Err(strconv.Quote(o.Format), Formats)
	case strings.HasPrefix(o.Format, "classroom") && len(submissions) != 1:
		return message.GradeNeedsOne.Err(o.Format, strconv.Itoa(len(submissions)))
	case o.Roster != "" && o.Format != "csv":
		return message.GradeFlagNeeds.Err("--roster", "--format csv")
	case o.Roster == "" && o.Match+o.Into != "":
		return message.GradeFlagNeeds.Err("--match/--into", "--roster")
	}
	o.submissions = submissions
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
		o.gradebook, err = roster.Read(o.Roster, o.Match, o.Into)
	}
	if err := cmp.Or(err, checkWritable(o.Output), checkWritable(o.Summary)); err != nil {
		return err
	}
	if o.Feedback == "" || handin.IsZip(o.Feedback) {
		return checkWritable(o.Feedback)
	}
	err = unwritten(o.Feedback, os.MkdirAll(o.Feedback, 0o777))
	for _, file := range feedbackFiles(submissions, false) {
		err = cmp.Or(err, checkWritable(filepath.Join(o.Feedback, file)))
	}
	return err
}

// Write writes the report itself last, so that after a failure there is no new one.
// What the report has no place for goes to standard error.
func (o *Outputs) Write(report grade.Report) error {
	content := formats[o.Format](report)
	var entered entries
	if o.gradebook != nil {
		entered = enter(report, o.gradebook, o.submissions, o.Into != "")
		content = o.gradebook.Bytes()
	}
	if o.Feedback != "" {
		if err := writeFeedback(o.Feedback, report, o.submissions); err != nil {
			return err
		}
	}
	if o.Summary != "" {
		if err := writeFile(o.Summary, summary(report, entered)); err != nil {
			return err
		}
	}
	if err := o.writeReport(content); err != nil {
		return err
	}
	warnings := slices.Concat(entered.warnings, engineWarnings(report))
	if o.Format != "text" {
		warnings = append(howItWasRead(report), warnings...)
	}
	for _, warning := range warnings {
		console.On(os.Stderr).Println(warning)
	}
	return nil
}

func (o *Outputs) writeReport(content []byte) error {
	if o.Output != "" {
		return writeFile(o.Output, content)
	}
	_, err := os.Stdout.Write(content)
	return unwritten(os.Stdout.Name(), err)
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
func writeFile(path string, content []byte) error {
	mode, err := modeFor(path)
	if err == nil {
		err = kata.ReplaceFile(path, bytes.NewReader(content), mode)
	}
	return unwritten(path, err)
}

// modeFor gives the permissions for a report at path, so that grades that were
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
