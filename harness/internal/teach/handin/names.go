package handin

import (
	"regexp"
	"strconv"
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
)

// Sender is what a submission's name says of who handed it in.
type Sender struct {
	Platform Platform
	// Name is the platform's field for the student or the team. Without a platform it is the whole name.
	Name string
	// UserID is Canvas's id of the user, or Moodle's of the participant or the team.
	UserID string
	Late   bool
}

var (
	// Ann Lee_50106_assignsubmission_file
	moodleName = regexp.MustCompile(`^(.*?)_(\d+)_assignsubmission_`)
	// Kata_alee_attempt_2027-01-31-23-59-59_upload.zip, where "attempt" is in the teacher's language
	blackboardName = regexp.MustCompile(`^[^_]*_(.+?)_\pL+_\d{4}(?:-\d\d){5}(?:_|\.txt$|$)`)
	// leeann_LATE_1042_77_upload.zip or leeann_1042_text.html, where 77 is the file's id
	canvasName = regexp.MustCompile(`^(.*?)_((?i)late_)?(\d+)_(?:\d+_.|(?:text|link)\.html$)`)
	// LATE_anon_x7Kq2_77_upload.zip
	anonymousName = regexp.MustCompile(`^(LATE_)?(anon_[^_]+)_(?:\d+_.|(?:text|link)\.html$)`)
	// The end of hw_2027_01_31.zip, which only looks like one of Canvas's
	date = regexp.MustCompile(`^_20\d\d_[01]\d_[0-3]\d(\D|$)`)
	// What the kata is called in our own zip and in GitHub's: tfkata-students.zip, tfkata-main
	kataName = regexp.MustCompile(`(?i)^tfkata(-students|-main|-master)?(\.zip)?$`)
	// .zip, .tar.gz. Of these only a zip is read.
	archiveExtension = regexp.MustCompile(`(?i)\.(zipx?|7z|rar|lzh|t?[gx]z|bz2|tar(\.\w+)?)$`)
)

func isArchive(name string) bool { return archiveExtension.MatchString(name) }

func isUpload(name string) bool { return senderOf(name).Platform != "" }

// senderOf splits the name of a file or a directory into its fields.
func senderOf(name string) Sender {
	if field := moodleName.FindStringSubmatch(name); field != nil {
		return Sender{Platform: Moodle, Name: field[1], UserID: field[2]}
	}
	if field := blackboardName.FindStringSubmatch(name); field != nil {
		return Sender{Platform: Blackboard, Name: field[1]}
	}
	if field := anonymousName.FindStringSubmatch(name); field != nil {
		return Sender{Platform: Canvas, Name: field[2], Late: field[1] != ""}
	}
	if field := canvasName.FindStringSubmatch(name); field != nil && !date.MatchString(name[len(field[1]):]) {
		return Sender{Platform: Canvas, Name: field[1], UserID: field[3], Late: field[2] != ""}
	}
	return Sender{Name: archiveExtension.ReplaceAllString(name, "")}
}

// legible composes the kana that macOS stores in two parts, and keeps names in another encoding apart.
func legible(name string) string {
	if !utf8.ValidString(name) {
		return strconv.QuoteToASCII(name)
	}
	return norm.NFC.String(name)
}
