package report

import (
	"archive/zip"
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
)

// GitHub takes 125,000 characters as a release's text, and 1 MiB as a job's summary.
const maxExplanationBytes = 64 << 10

// summary has each submission's scores and first failures, and for a class what to teach again.
func summary(report grade.Report, entered entries) []byte {
	blocks := slices.Concat(
		section("## "+message.RosterHeading.String(), console.Table(entered.sources)),
		section("", entered.warnings...),
	)
	for _, submission := range report.Submissions {
		blocks = append(blocks, scoreBlocks(submission)...)
		for _, step := range submission.Steps {
			blocks = append(blocks, failureBlocks(step, maxExplanationBytes/len(submission.Steps))...)
		}
	}
	if len(report.Submissions) > 1 {
		blocks = append(blocks, section("## "+message.GradeTeachAgain.String(), teachAgain(report.TeachAgain))...)
	}
	return page(report, append(blocks, section("", howItWasRead(report)...)...))
}

// section is lines of code under an optional heading, or nothing if there are none.
func section(heading string, lines ...string) []string {
	text := Inert(strings.TrimRight(strings.Join(lines, "\n"), "\n"))
	if text == "" {
		return nil
	}
	code := fence(text, 3) + "text\n" + text + "\n" + fence(text, 3) + "\n"
	return []string{strings.TrimLeft(heading+"\n\n"+code, "\n")}
}

func scoreBlocks(submission grade.Submission) []string {
	name := inertLine(submission.Name)
	heading := "## " + fence(name, 1) + " " + name + " " + fence(name, 1) + ": " + total(submission) + "\n"
	blocks := append([]string{heading}, section("", remarks(submission)...)...)
	if submission.Unread {
		return blocks
	}
	var scores strings.Builder
	rows := stepRows(submission)
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		scores.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return append(blocks, scores.String())
}

func failureBlocks(step grade.Step, maxBytes int) []string {
	const failuresOfEachKind = 4
	return section(stepHeading(step), explain(step, failuresOfEachKind, maxBytes, verdict.Module, verdict.Prediction))
}

func stepHeading(step grade.Step) string {
	return "### " + string(step.Name) + ": " + fraction(step.Points)
}

func page(report grade.Report, blocks []string) []byte {
	return []byte(strings.Join(append(blocks, judgedWith(report)+"\n"), "\n"))
}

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
