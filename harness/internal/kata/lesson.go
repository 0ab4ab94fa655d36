package kata

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

// HintLevels is the most hints that an exercise has.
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

// LessonPath returns the path inside the kata of an exercise's README.
func (c Checkout) LessonPath(exercise Exercise) string { return c.PagePath(exercise.Dir(), "README") }

// ManualPath returns the path inside the kata of a page for learners, such as "cheatsheet".
func (c Checkout) ManualPath(name string) string { return c.PagePath("docs/learners", name) }

// PagePath returns the path inside the kata of a Markdown page in the user's
// language. A page that exists only in the other language is returned in that.
func (c Checkout) PagePath(dir, name string) string {
	pages := []string{path.Join(dir, name+".md"), path.Join(dir, name+".ja.md")}
	if message.Japanese() {
		slices.Reverse(pages)
	}
	for _, page := range pages {
		if _, err := os.Stat(c.Path(page)); err == nil {
			return page
		}
	}
	return pages[0]
}

// ReadPage returns the text of a Markdown page, safe to print. It is empty where there is no such page.
func (c Checkout) ReadPage(dir, name string) string {
	content, _ := os.ReadFile(c.Path(c.PagePath(dir, name))) // every page is optional
	return console.Printable(string(AsUnix(content)))
}

// Hints returns an exercise's hints, of which each gives away more than the one before.
func (c Checkout) Hints(exercise Exercise) []Section {
	return split(c.ReadPage(exercise.Dir(), "hints"), "## ")
}

// LessonSummary returns the list that begins the README's last section: one section, or none.
func (c Checkout) LessonSummary(exercise Exercise) []Section {
	all := split(c.ReadPage(exercise.Dir(), "README"), "## ")
	if len(all) == 0 {
		return nil
	}
	summary := all[len(all)-1]
	summary.Body, _, _ = strings.Cut(summary.Body, "\n\n")
	return []Section{summary}
}

// NumberedItem returns one item of the numbered list in an exercise's README, or "" if there is none.
func (c Checkout) NumberedItem(exercise Exercise, number int) string {
	page := Section{Body: c.ReadPage(exercise.Dir(), "README")}
	for line := range strings.SplitSeq(page.Unwrapped(), "\n") {
		if item, found := strings.CutPrefix(line, strconv.Itoa(number)+". "); found {
			return item
		}
	}
	return ""
}

// Debrief returns what a learner reads after solving an exercise: one section, or none.
func (c Checkout) Debrief(exercise Exercise) []Section {
	return split(c.ReadPage(exercise.Dir(), "debrief"), "# ")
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
