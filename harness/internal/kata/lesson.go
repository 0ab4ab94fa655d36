package kata

import (
	"os"
	"path"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

// HintLevels is the number of hints in a step: the idea, the construct, a near example.
const HintLevels = 3

// Section is a "## " heading and its text.
type Section struct{ Title, Body string }

// LessonPath is the lesson's path inside the kata.
func LessonPath(step Exercise) string { return localised(step, "README") }

func localised(step Exercise, name string) string {
	if message.Japanese() {
		name += ".ja"
	}
	return path.Join(step.Dir(), name+".md")
}

// Hint gives the hint of a level from 1 to [HintLevels].
func Hint(checkout Checkout, step Exercise, level int) (Section, error) {
	all, err := sections(checkout, localised(step, "hints"), level)
	if err != nil {
		return Section{}, err
	}
	return all[level-1], nil
}

// LessonSummary gives the lesson's last section, which sums it up.
func LessonSummary(checkout Checkout, step Exercise) (Section, error) {
	all, err := sections(checkout, LessonPath(step), 1)
	if err != nil {
		return Section{}, err
	}
	return all[len(all)-1], nil
}

// sections splits a page for a terminal: code is indented instead of fenced, and comments go.
func sections(checkout Checkout, page string, atLeast int) ([]Section, error) {
	content, err := os.ReadFile(checkout.Path(page))
	if err != nil {
		return nil, err
	}
	var all []Section
	inCode := false
	for line := range strings.Lines(console.Printable(string(content))) {
		title, isHeading := strings.CutPrefix(line, "## ")
		switch {
		case strings.HasPrefix(line, "```"):
			inCode = !inCode
		case isHeading && !inCode:
			all = append(all, Section{Title: strings.TrimSpace(title)})
		case len(all) == 0, strings.HasPrefix(line, "<!--"):
		case inCode:
			all[len(all)-1].Body += "    " + line
		default:
			all[len(all)-1].Body += line
		}
	}
	if len(all) < atLeast {
		return nil, message.SectionMissing.Err(page)
	}
	for i := range all {
		all[i].Body = strings.Trim(all[i].Body, "\n")
	}
	return all, nil
}
