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

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/teach/grade"
	"tfkata/harness/internal/teach/handin"
	"tfkata/harness/internal/teach/roster"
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
	var team []*roster.Student
	if o.Teams != "" {
		team, _ = o.gradebook.Find(s.Name, s.Sender)
	}
	// Moodle cuts a name at its underscores, and goes by the second field.
	address := func(id string) string {
		return strings.ReplaceAll(fileName(s.Sender.Name), "_", " ") + "_" + id + "_assignsubmission_file/feedback"
	}
	isForMoodle := handin.IsZip(o.Feedback) && s.Sender.Platform == handin.Moodle
	isSender := func(member *roster.Student) bool { return member.IsParticipant(s.Sender) }
	if isForMoodle && !slices.ContainsFunc(team, isSender) {
		// Where groups submit, Moodle takes every id for a group's, and hands the page to all its members.
		return []string{address(s.Sender.UserID)}
	}
	for _, member := range team {
		if isForMoodle {
			names = append(names, address(member.ParticipantID))
		} else {
			names = append(names, fileName(s.Name+" - "+member.Name()))
		}
	}
	if names == nil {
		return []string{fileName(s.Name)}
	}
	return names
}

// What some system does not allow in a file's name, as in "a:b" and "con", or would hide the file for, as in ".a"
var unfitForFileName = regexp.MustCompile(`[<>:"/\\|?*\p{C}]|^\.|(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)

func fileName(name string) string {
	const maxBytes = 200
	name = unfitForFileName.ReplaceAllString(name, "${1}_")
	return strings.ToValidUTF8(name[:min(len(name), maxBytes)], "")
}
