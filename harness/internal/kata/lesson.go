package kata

import (
	"os"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

// HintLevels is the number of hints in an exercise. Each gives away more than the one before.
const HintLevels = 3

// Section is a "## " heading and its text.
type Section struct{ Title, Body string }

// Unwrapped is the body with each paragraph and each list item on one line, ready to be wrapped to another width.
func (s Section) Unwrapped() string {
	var lines []string
	for line := range strings.SplitSeq(s.Body, "\n") {
		last := len(lines) - 1
		if last < 0 || notProse.MatchString(lines[last]) || notProse.MatchString(line) || listItem.MatchString(line) {
			lines = append(lines, line)
			continue
		}
		line = strings.TrimLeft(line, " ")
		before, _ := utf8.DecodeLastRuneInString(lines[last])
		after, _ := utf8.DecodeRuneInString(line)
		// Japanese has no space between its characters, nor after its punctuation.
		if !console.IsWide(before) || !console.IsWide(after) && !unicode.IsPunct(before) {
			line = " " + line
		}
		lines[last] += line
	}
	return strings.Join(lines, "\n")
}

var (
	// notProse is an empty line, code, a table or a heading.
	notProse = regexp.MustCompile(`^(\s*$|    |[|#])`)
	listItem = regexp.MustCompile(`^ *(-|\d+\.) `)
)

// LessonPath is the path inside the kata of a step's lesson, or of an incident's ticket.
func LessonPath(exercise Exercise) string { return localised(exercise.Dir(), "README") }

// CheatSheetPath is the cheat sheet's path inside the kata.
func CheatSheetPath() string { return localised("docs/learners", "cheatsheet") }

// localised is the path of a page in the user's language.
func localised(dir, name string) string {
	if message.Japanese() {
		name += ".ja"
	}
	return path.Join(dir, name+".md")
}

// Hint gives the hint of a level from 1 to [HintLevels].
func Hint(checkout Checkout, exercise Exercise, level int) (Section, error) {
	all, err := sections(checkout, localised(exercise.Dir(), "hints"), level)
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
	// The list is followed by the lesson's drill, which watch offers in its own words.
	summary := all[len(all)-1]
	if !step.IsIncident() {
		summary.Body, _, _ = strings.Cut(summary.Body, "\n\n")
	}
	return summary, nil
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
