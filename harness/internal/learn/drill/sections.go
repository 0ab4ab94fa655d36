package drill

import (
	"strings"

	"tfkata/harness/internal/message"
)

// Sections holds the "Read again" line of each subject. A subject is the id
// of a belief or, for plain questions, the number of their step or of [Hard].
type Sections map[string]string

// Add notes the subjects that a lesson lists under its headings, as in "<!-- drill 3 set-keeps-order -->".
func (s Sections) Add(path, lesson string) {
	var heading string
	for line := range strings.Lines(lesson) {
		if title, isHeading := strings.CutPrefix(line, "## "); isHeading {
			heading = strings.TrimSpace(title)
		}
		if subjects, isList := strings.CutPrefix(line, "<!-- drill "); isList {
			for subject := range strings.FieldsSeq(strings.Replace(subjects, "-->", "", 1)) {
				s[subject] = message.DrillReadAgain.With(path, heading)
			}
		}
	}
}
