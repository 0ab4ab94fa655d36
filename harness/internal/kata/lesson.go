package kata

import (
	"cmp"
	"os"
	"path"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// HintLevels is the number of hints in an exercise. Each gives away more than the one before.
const HintLevels = 3

// Section is a heading and its text.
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
		runsOn := console.IsWide(before) && (console.IsWide(after) || unicode.IsPunct(before))
		if !runsOn {
			line = " " + line
		}
		lines[last] += line
	}
	return strings.Join(lines, "\n")
}

var (
	// notProse is an empty line, "    code", "| a table |" or "# A heading".
	notProse = regexp.MustCompile(`^(\s*$|    |[|#])`)
	// listItem is "- one" or "  1. one".
	listItem = regexp.MustCompile(`^ *(-|\d+\.) `)
)

// LessonPath is the path inside the kata of a step's lesson, or of an incident's ticket.
func LessonPath(exercise Exercise) string { return localised(exercise.Dir(), "README") }

// CheatSheetPath is the cheat sheet's path inside the kata.
func CheatSheetPath() string { return localised("docs/learners", "cheatsheet") }

// BetweenPath is the path inside the kata of the lesson between the steps and the incidents.
func BetweenPath() string { return localised("docs/learners", "between") }

// localised is the path of a page in the user's language.
func localised(dir, name string) string {
	if message.Japanese() {
		name += ".ja"
	}
	return path.Join(dir, name+".md")
}

// WhyPath is the path inside the kata of the reasons for an exercise's solution.
func WhyPath(exercise Exercise) string { return localised(exercise.SolutionDir(), "WHY") }

// ReadPage gives a Markdown page, safe to print. Where it has no translation, it gives the English one.
func (c Checkout) ReadPage(page string) (string, error) {
	content, err := os.ReadFile(c.Path(page))
	if err != nil {
		content, err = os.ReadFile(c.Path(strings.Replace(page, ".ja.md", ".md", 1)))
	}
	return console.Printable(string(safehcl.WithoutBOM(content))), err
}

// Hint gives the hint of a level from 1 to [HintLevels].
func Hint(checkout Checkout, exercise Exercise, level int) (Section, error) {
	all, err := sections(checkout, localised(exercise.Dir(), "hints"), level)
	if err != nil {
		return Section{}, err
	}
	return all[level-1], nil
}

// LessonSummary gives the list in the lesson's last section, which sums it up.
func LessonSummary(checkout Checkout, step Exercise) (Section, error) {
	all, err := sections(checkout, LessonPath(step), 1)
	if err != nil {
		return Section{}, err
	}
	summary := all[len(all)-1]
	summary.Body, _, _ = strings.Cut(summary.Body, "\n\n")
	return summary, nil
}

// Debrief gives what a learner reads after solving an incident: one section, or none without the page.
func Debrief(checkout Checkout, exercise Exercise) []Section {
	page, _ := checkout.ReadPage(localised(exercise.Dir(), "debrief"))
	return split(page, "# ")
}

func sections(checkout Checkout, page string, atLeast int) ([]Section, error) {
	text, err := checkout.ReadPage(page)
	all := split(text, "## ")
	if len(all) < atLeast {
		return nil, cmp.Or(err, message.SectionMissing.Err(page))
	}
	return all, nil
}

// split cuts a page at the headings that begin with marker. For a terminal,
// code is indented instead of fenced, and comments go.
func split(page, marker string) []Section {
	var all []Section
	inCode := false
	for line := range strings.Lines(page) {
		title, isHeading := strings.CutPrefix(line, marker)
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
	for i := range all {
		all[i].Body = strings.Trim(all[i].Body, "\n")
	}
	return all
}
