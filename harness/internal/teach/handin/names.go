package handin

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Platform is the service that named a submission. It is empty where a person did.
type Platform string

// The platforms whose names are known.
const (
	Moodle     Platform = "Moodle"
	Canvas     Platform = "Canvas"
	Blackboard Platform = "Blackboard"
	Classroom  Platform = "Classroom"
)

// Sender is what a submission's name says of who handed it in.
type Sender struct {
	Platform Platform
	// Name is the platform's field for the student. Without a platform it is the whole name.
	Name string
	// UserID is Canvas's id of the user, or Moodle's of the participant.
	UserID string
	Late   bool
}

var (
	// Ann Lee_50106_assignsubmission_file, perhaps after "Group A-" or "Default group-"
	moodleName = regexp.MustCompile(`^(?:[^-_]*(?i:\bgroup|gruppe|\bteam\b|グループ)[^-_]*-)?(.*?)_(\d+)_assignsubmission_`)
	// Kata_alee_attempt_2027-01-31-23-59-59_upload.zip, where "attempt" is in the teacher's language
	blackboardName = regexp.MustCompile(`^[^_]*_(.+?)_\pL+_\d{4}(?:-\d\d){5}`)
	// leeann_LATE_1042_77_upload.zip or leeann_1042_text.html, where 77 is the file's id
	canvasName = regexp.MustCompile(`^(.*?)_((?i)late_)?(\d+)_(?:\d+_.|(?:text|link)\.html$)`)
	// LATE_anon_x7Kq2_77_upload.zip
	anonymousName = regexp.MustCompile(`^(LATE_)?anon_([^_]+)_(?:\d+_.|(?:text|link)\.html$)`)
	// The end of hw_2027_01_31.zip, which only looks like one of Canvas's
	date = regexp.MustCompile(`^_20\d\d_[01]\d_[0-3]\d(\D|$)`)
	// types-submissions or cs-types_submissions_2027_01_31, where gh puts the repositories types-ann or cs-types-ann
	classroomDir = regexp.MustCompile(`^(.+)[-_]submissions(_[^/]*)?$`)
	// What the kata is called in our own zip and in GitHub's: tfkata-students.zip, tfkata-main
	kataName = regexp.MustCompile(`(?i)^tfkata(-students|-main|-master)?(\.zip)?$`)
	// .zip, .tar.gz. Of these only a zip is read. The others get a row that says so.
	archiveExtension = regexp.MustCompile(`(?i)\.(zipx?|7z|rar|lzh|t?[gx]z|bz2|tar(\.\w+)?)$`)
)

func isArchive(name string) bool { return archiveExtension.MatchString(name) }

// uploader reads the name of an upload into its fields. It gives the zero value for any other name.
func uploader(name string) Sender {
	if field := moodleName.FindStringSubmatch(name); field != nil {
		return Sender{Platform: Moodle, Name: field[1], UserID: field[2]}
	}
	if field := blackboardName.FindStringSubmatch(name); field != nil {
		return Sender{Platform: Blackboard, Name: field[1]}
	}
	if field := anonymousName.FindStringSubmatch(name); field != nil {
		code := field[2]
		if !strings.ContainsFunc(code, unicode.IsLetter) {
			code = "anon" + code // or it would pass for someone's number
		}
		return Sender{Platform: Canvas, Name: code, Late: field[1] != ""}
	}
	if field := canvasName.FindStringSubmatch(name); field != nil && !date.MatchString(name[len(field[1]):]) {
		return Sender{Platform: Canvas, Name: field[1], UserID: field[3], Late: field[2] != ""}
	}
	return Sender{}
}

// senderOf reads the name of a file or directory, which lies in one named parent.
func senderOf(parent, name string) Sender {
	name = norm.NFC.String(name)
	if sender := uploader(name); sender.Platform != "" {
		return sender
	}
	name = archiveExtension.ReplaceAllString(name, "")
	if slug := classroomDir.FindStringSubmatch(parent); slug != nil {
		if user, isRepository := strings.CutPrefix(name, slug[1]+"-"); isRepository {
			return Sender{Platform: Classroom, Name: user}
		}
	}
	return Sender{Name: name}
}

// user is the same for all that one student uploaded.
func (s Sender) user() string { return cmp.Or(s.UserID, s.Name) }

// isSure is false of Canvas's form, which the name of a course such as CS_101_2026_Fall has too.
func (s Sender) isSure() bool { return s.Platform == Moodle || s.Platform == Blackboard }

// legible composes the kana that macOS stores in two parts, and keeps names in another encoding apart.
func legible(name string) string {
	if !utf8.ValidString(name) {
		return strconv.QuoteToASCII(name)
	}
	return norm.NFC.String(name)
}
