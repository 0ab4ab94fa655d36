package roster

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/handin"
)

var (
	// "Participant 50106", "Teilnehmer/in6" or "参加者6", as each row of Moodle's worksheet begins
	identifier = regexp.MustCompile(`^(?:\p{Lu}\p{Ll}|\p{Lo})\D*(\d+)$`)
	word       = regexp.MustCompile(`[\pL\pN\pM]+`)
	// Moodle strips these from a name.
	quotes = strings.NewReplacer("'", "", "’", "", "`", "", `"`, "")
)

// chooseKey takes the column that a flag names, or else the key that the download and the gradebook have in common.
func (r *Roster) chooseKey(submissions []handin.Submission) error {
	isFrom := func(platform handin.Platform) bool {
		return slices.ContainsFunc(submissions, func(s handin.Submission) bool { return s.Sender.Platform == platform })
	}
	isWorksheet := isFrom(handin.Moodle) && r.readParticipants()
	switch {
	case isWorksheet && r.key <= 0 && r.Teams == "":
		r.key, r.platform = 0, handin.Moodle
	case r.key >= 0:
	case isFrom(handin.Canvas) && r.canvasID >= 0:
		r.key, r.platform = r.canvasID, handin.Canvas
	case isFrom(""):
		r.key = slices.Index(r.headers, "github_username")
	}
	switch {
	case r.key < 0:
		return message.RosterNoKey.Err(r.listColumns())
	case r.key == r.into:
		return message.RosterIntoKey.Err(r.Into)
	}
	for _, student := range r.Students {
		student.key = fold(student.cell(r.key))
	}
	r.Prefix = r.sharedPrefix(submissions)
	return nil
}

// readParticipants reports whether the gradebook is Moodle's worksheet, and if so reads its ids.
func (r *Roster) readParticipants() bool {
	participants := slices.DeleteFunc(slices.Clone(r.Students), func(s *Student) bool {
		return !identifier.MatchString(s.cell(0))
	})
	if 2*len(participants) <= len(r.Students) {
		return false
	}
	for _, s := range participants {
		s.ParticipantID = identifier.FindStringSubmatch(s.cell(0))[1]
	}
	return true
}

// sharedPrefix returns a beginning that most of the names share, up to a hyphen or an underscore. It takes the
// shortest that leaves more keys than the whole names do, so that kata-user-a and kata-user-b never become a and b.
func (r *Roster) sharedPrefix(submissions []handin.Submission) string {
	sharing, keysLeft := map[string]int{}, map[string]int{}
	for _, submission := range submissions {
		name := fold(submission.Sender.Name)
		for end := range len(name) {
			if end == 0 || name[end-1] == '-' || name[end-1] == '_' {
				sharing[name[:end]]++
				if slices.ContainsFunc(r.Students, func(s *Student) bool { return s.key == name[end:] }) {
					keysLeft[name[:end]]++
				}
			}
		}
	}
	for _, prefix := range slices.Sorted(maps.Keys(sharing)) {
		isShared := prefix == "tfkata-" || sharing[prefix] > max(1, len(submissions)/2)
		if isShared && keysLeft[prefix] > keysLeft[""] {
			return prefix
		}
	}
	return ""
}

// Find returns the rows that get a submission's score, or the reason why none does.
func (r *Roster) Find(wholeName string, sender handin.Sender) (students []*Student, reason string) {
	keys := []string{strings.TrimPrefix(fold(sender.Name), r.Prefix)}
	if r.Match+r.Teams != "" {
		keys = append(keys, fold(wholeName))
		if slices.ContainsFunc(r.Students, func(s *Student) bool { return r.hasOwnID(s, sender) }) {
			keys = append(keys, sender.UserID)
		}
	}
	for _, s := range r.Students {
		hasKey := slices.Contains(keys, s.key)
		switch {
		case r.platform == handin.Moodle:
			hasKey = s.IsParticipant(sender)
		case r.platform == handin.Canvas:
			hasKey = sender.Platform == r.platform && sender.UserID == s.key
		case sender.Platform == handin.Moodle: // which writes each underscore of a name as a space
			hasKey = hasKey || keys[0] == strings.ReplaceAll(s.key, "_", " ")
		}
		if hasKey && s.key != "" {
			students = append(students, s)
		}
	}
	hasOtherKey := func(s *Student) bool { return s.key != students[0].key }
	switch {
	case students == nil:
		return nil, message.RosterNoRow.String()
	case len(students) > 1 && r.Teams == "", slices.ContainsFunc(students, hasOtherKey):
		return nil, message.RosterSeveralRows.String()
	}
	return students, ""
}

// hasOwnID reports whether the row's key is the sender's id, and not a student number or a group that equals it.
func (r *Roster) hasOwnID(s *Student, sender handin.Sender) bool {
	if sender.Platform == handin.Moodle {
		return s.key == sender.UserID && s.isNamed(sender.Name)
	}
	return s.key == sender.UserID && (r.canvasID < 0 || s.cell(r.canvasID) == s.key)
}

// IsParticipant reports whether an upload to Moodle is from this row of its worksheet.
// The id alone is not enough, since a team's upload has the id of its group, which a participant may have too.
func (s *Student) IsParticipant(sender handin.Sender) bool {
	return sender.Platform == handin.Moodle && sender.UserID == s.ParticipantID && s.isNamed(sender.Name)
}

// isNamed reports whether the name on an upload to Moodle is anonymous or the student's own.
func (s *Student) isNamed(name string) bool {
	name = fold(name)
	words := func(text string) []string { return word.FindAllString(fold(text), -1) }
	if name == "participant" || strings.Join(words(name), "")+s.ParticipantID == strings.Join(words(s.cell(0)), "") {
		return true
	}
	// The parts of a full name may come in either order, or after a group's name and a hyphen.
	parts := func(text string) []string { return slices.Sorted(slices.Values(words(text))) }
	isName := func(cell string) bool {
		return slices.Equal(parts(name), parts(cell)) || strings.HasSuffix(name, "-"+fold(cell))
	}
	if s.ParticipantID != "" {
		return isName(s.cell(1))
	}
	// Any other gradebook has the name somewhere, in one cell or in two.
	for i, cell := range s.cells {
		if isName(cell) || isName(cell+" "+s.cell(i+1)) {
			return true
		}
	}
	return false
}

// fold ignores case, the width of characters, how an accent is encoded, apostrophes and extra spaces.
func fold(text string) string {
	return strings.Join(strings.Fields(quotes.Replace(cases.Fold().String(norm.NFKC.String(text)))), " ")
}
