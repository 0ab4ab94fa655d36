package report

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
)

// PrepareFeedback makes dir, and finds out before the long work whether [WriteFeedback] would fail.
func PrepareFeedback(dir string, names []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return unwritten(dir, err)
	}
	for _, file := range feedbackFiles(names) {
		if err := checkWritable(filepath.Join(dir, file)); err != nil {
			return err
		}
	}
	return nil
}

// WriteFeedback writes one page for each submission into dir.
func WriteFeedback(dir string, report grade.Report) error {
	var names []string
	for _, submission := range report.Submissions {
		names = append(names, submission.Name)
	}
	for i, file := range feedbackFiles(names) {
		if err := writeFile(filepath.Join(dir, file), feedback(report, report.Submissions[i])); err != nil {
			return err
		}
	}
	return nil
}

// feedback says nothing of the rest of the class, and lists no failures of a starter.
func feedback(report grade.Report, submission grade.Submission) []byte {
	blocks := scoreBlocks(submission)
	for _, step := range submission.Steps {
		if step.Attempted {
			blocks = append(blocks, failureBlocks(step, maxExplanationBytes)...)
		} else if step.ProblemKind != grade.Missing {
			blocks = append(blocks, stepHeading(step), message.GradeNotAttempted.With(step.Name.Argument())+"\n")
		}
	}
	return page(report, blocks)
}

// What some system does not allow in a file's name, or would hide the file for.
var unfitForFileName = regexp.MustCompile(`[<>:"/\\|?*\p{C}]|^\.|(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

// feedbackFiles gives each name a file of its own, also where the disk ignores case.
func feedbackFiles(names []string) (files []string) {
	const maxStemBytes = 200
	taken := map[string]bool{}
	for _, name := range names {
		stem := unfitForFileName.ReplaceAllString(name, "${1}_")
		stem = strings.ToValidUTF8(stem[:min(len(stem), maxStemBytes)], "")
		file := stem + ".md"
		for number := 2; taken[strings.ToLower(file)]; number++ {
			file = stem + "~" + strconv.Itoa(number) + ".md"
		}
		files, taken[strings.ToLower(file)] = append(files, file), true
	}
	return files
}
