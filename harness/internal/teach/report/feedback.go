package report

import (
	"archive/zip"
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
)

// writeFeedback writes one page for each submission into a directory or a zip.
func writeFeedback(target string, report grade.Report, found []handin.Submission) (err error) {
	if !handin.IsZip(target) {
		for i, name := range feedbackFiles(found, false) {
			err = cmp.Or(err, writeFile(filepath.Join(target, name), feedback(report, report.Submissions[i])))
		}
		return err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i, name := range feedbackFiles(found, true) {
		// A buffer cannot fail, and the names are short enough.
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		_, _ = file.Write(feedback(report, report.Submissions[i]))
	}
	_ = archive.Close()
	return writeFile(target, packed.Bytes())
}

// feedback says nothing of the rest of the class, and lists no failures of a starter.
func feedback(report grade.Report, submission grade.Submission) []byte {
	blocks := scoreBlocks(submission)
	for _, step := range submission.Steps {
		if step.Attempted {
			blocks = append(blocks, failureBlocks(step, maxExplanationBytes)...)
		} else if step.ProblemKind != grade.Missing && !submission.Unread {
			blocks = append(blocks, stepHeading(step)+"\n", message.GradeNotAttempted.With(step.Name.Argument())+"\n")
		}
	}
	if submission.Unread || strings.HasPrefix(submission.Problem, message.GradeNoStepsDirectory.String()) {
		blocks = append(blocks, message.GradeHandInAgain.String()+"\n")
	}
	return page(report, blocks)
}

// What some system does not allow in a file's name, as in "a:b" and "con", or would hide the file for, as in ".a"
var unfitForFileName = regexp.MustCompile(`[<>:"/\\|?*\p{C}]|^\.|(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

// feedbackFiles gives each submission a file of its own, also where the disk ignores case.
// In a zip, those from Moodle are named as its bulk upload expects.
func feedbackFiles(found []handin.Submission, inZip bool) (files []string) {
	const maxStemBytes = 200
	fit := func(name, substitute string) string {
		name = unfitForFileName.ReplaceAllString(name, "${1}"+substitute)
		return strings.ToValidUTF8(name[:min(len(name), maxStemBytes)], "")
	}
	taken := map[string]bool{}
	for _, submission := range found {
		stem, sender := fit(submission.Name, "_"), submission.Sender
		if inZip && sender.Platform == handin.Moodle {
			// Moodle cuts the name at its underscores, and goes by the second field.
			name := fit(strings.ReplaceAll(sender.Name, "_", " "), " ")
			stem = name + "_" + sender.UserID + "_assignsubmission_file/feedback"
		}
		file := stem + ".md"
		for number := 2; taken[strings.ToLower(file)]; number++ {
			file = stem + "~" + strconv.Itoa(number) + ".md"
		}
		taken[strings.ToLower(file)] = true
		files = append(files, file)
	}
	return files
}
