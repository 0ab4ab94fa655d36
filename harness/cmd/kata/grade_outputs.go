package main

import (
	"os"
	"path/filepath"
	"strconv"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/report"
	"tfkata/harness/internal/teach/roster"
)

// gradeOutputs is what `kata grade` was asked to write.
type gradeOutputs struct {
	formatName, reportFile, summaryFile, feedbackDir, rosterFile string

	// These are set by prepare.
	format report.Format
	roster *roster.Roster
}

// prepare catches every mistake that it can before the long work.
func (o *gradeOutputs) prepare(submissions []handin.Submission) (err error) {
	if o.format, err = report.Choose(o.formatName, len(submissions)); err != nil {
		return err
	}
	if err := o.checkFiles(); err != nil {
		return err
	}
	if o.rosterFile != "" {
		if o.formatName != "csv" {
			return message.RosterNeedsCSV.Err()
		}
		if o.roster, err = roster.Read(o.rosterFile); err != nil {
			return err
		}
	}
	if o.feedbackDir == "" {
		return nil
	}
	var names []string
	for _, submission := range submissions {
		names = append(names, submission.Name)
	}
	return report.PrepareFeedback(o.feedbackDir, names)
}

func (o *gradeOutputs) checkFiles() error {
	flagFor := map[string]string{}
	for _, file := range []struct {
		flag, path string
		isWritten  bool
	}{{"--output", o.reportFile, true}, {"--summary", o.summaryFile, true}, {"--roster", o.rosterFile, false}, {"--feedback", o.feedbackDir, false}} {
		if file.path == "" {
			continue
		}
		absolute, err := filepath.Abs(file.path)
		if err == nil && file.isWritten {
			err = report.CheckWritable(file.path)
		}
		if err != nil {
			return err
		}
		if other := flagFor[absolute]; other != "" {
			return message.GradeSameFile.Err(other, file.flag, strconv.Quote(file.path))
		}
		flagFor[absolute] = file.flag
	}
	return nil
}

// write writes the report itself last, so that after a failure there is no new one.
func (o *gradeOutputs) write(grades grade.Report) error {
	if o.feedbackDir != "" {
		if err := report.WriteFeedback(o.feedbackDir, grades); err != nil {
			return err
		}
	}
	if o.summaryFile != "" {
		if err := report.WriteFile(o.summaryFile, report.Markdown(grades)); err != nil {
			return err
		}
	}
	if o.roster == nil {
		return o.writeReport(o.format.Render(grades))
	}
	filledIn, unplaced := report.Gradebook(grades, o.roster)
	err := o.writeReport(filledIn)
	for _, line := range unplaced {
		console.On(os.Stderr).Println(line)
	}
	return err
}

func (o *gradeOutputs) writeReport(content []byte) error {
	if o.reportFile != "" {
		return report.WriteFile(o.reportFile, content)
	}
	if _, err := os.Stdout.Write(content); err != nil {
		return message.GradeUnwritten.Err(message.GradeStdout.String(), err.Error())
	}
	return nil
}
