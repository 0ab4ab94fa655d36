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

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
)

// writeFeedback gives each page a file of its own, also where the disk ignores case.
func (o *Outputs) writeFeedback(report grade.Report) (err error) {
	pages, taken := kata.Files{}, map[string]bool{}
	for _, submission := range report.Submissions {
		for _, stem := range o.feedbackNames(submission) {
			file := stem + ".md"
			for number := 2; taken[strings.ToLower(file)]; number++ {
				file = stem + "~" + strconv.Itoa(number) + ".md"
			}
			pages[file], taken[strings.ToLower(file)] = page(report, submissionBlocks(submission)), true
		}
	}
	if !handin.IsZip(o.Feedback) {
		for file, content := range pages {
			err = cmp.Or(err, writeFile(filepath.Join(o.Feedback, file), content))
		}
		return err
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range pages.Names() {
		// A buffer cannot fail, and the names are short enough.
		file, _ := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		_, _ = file.Write(pages[name])
	}
	_ = archive.Close()
	return writeFile(o.Feedback, packed.Bytes())
}

// feedbackNames returns a name for the sender's page, or for that of each member of a team.
func (o *Outputs) feedbackNames(s grade.Submission) (names []string) {
	if o.gradebook == nil {
		return []string{o.addressed(s, s.Sender.UserID, s.Name)}
	}
	students, _ := o.gradebook.Find(s.Name, s.Sender)
	for _, student := range students {
		id, plain := cmp.Or(student.ParticipantID, s.Sender.UserID), s.Name
		if o.Teams != "" {
			id, plain = student.ParticipantID, s.Name+" - "+student.Name()
		}
		names = append(names, o.addressed(s, id, plain))
	}
	if names == nil {
		// Its id may be a team's, which Moodle would take for a participant's.
		return []string{o.addressed(s, "", s.Name)}
	}
	return names
}

// addressed returns the name by which Moodle hands a page in a zip to a participant, or else the plain name.
func (o *Outputs) addressed(s grade.Submission, participantID, plain string) string {
	// Moodle cuts a name at its underscores, and goes by the second field.
	switch {
	case !handin.IsZip(o.Feedback) || s.Sender.Platform != handin.Moodle:
		return fileName(plain)
	case participantID == "":
		return strings.ReplaceAll(fileName(plain), "_", " ")
	}
	name := strings.ReplaceAll(fileName(s.Sender.Name), "_", " ")
	return name + "_" + participantID + "_assignsubmission_file/feedback"
}

// What some system does not allow in a file's name, as in "a:b" and "con", or would hide the file for, as in ".a"
var unfitForFileName = regexp.MustCompile(`[<>:"/\\|?*\p{C}]|^\.|(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

func fileName(name string) string {
	const maxBytes = 200
	name = unfitForFileName.ReplaceAllString(name, "${1}_")
	return strings.ToValidUTF8(name[:min(len(name), maxBytes)], "")
}
