package console

import (
	"regexp"
	"strings"
)

// Wrap gives the rows that text fills on a terminal of the given width. It breaks
// between words, and between Japanese characters. The further rows of a line are
// indented as the line is, and by at least minIndent.
//
// A command, or a word that is wider than the terminal, gets no line break, so that
// it can be copied whole: its rows do not end in "\n", and the terminal continues them.
func Wrap(text string, columns, minIndent int) []string {
	var rows []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\t", "    ")) {
		indent := min(max(minIndent, len(margin.FindString(line))), columns/2)
		rows = append(rows, wrapLine(strings.TrimRight(line, " \n"), columns, indent)...)
	}
	return rows
}

var (
	// margin is a line's indentation, with the marker of a list item: "  - " or "1. ".
	margin = regexp.MustCompile(`^ *(- |\d+\. )?`)
	// unbreakable is code in backquotes, or a command up to the end of its line: "TF_VAR_a=1 tofu plan".
	unbreakable = regexp.MustCompile("`[^`]+`|" +
		`\b(echo '.*' \| )?(\w+=\S+ )*(go (tool|test)|(terraform|tofu) (-chdir|init|plan|apply|console))\b.*`)
	// styleCode is what [Console.Paint] adds: "\x1b[31m".
	styleCode = regexp.MustCompile(`\x1b\[\d+m`)
	// cell is a style code, or a character with its combining marks: "e\u0301".
	cell = regexp.MustCompile(`^(` + styleCode.String() + `|.\pM*)`)
)

// Japanese typesetting keeps these characters away from a row's start, and from its end.
const (
	neverFirst = "、。，．・：；？！）」』】ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.:;?!)]}"
	neverLast  = "（「『【([{"
)

func wrapLine(line string, columns, indent int) []string {
	var rows []string
	row, continued := "", false
	for _, word := range words(line) {
		hasWords := continued || visibleWidth(row) > indent
		if hasWords && visibleWidth(row+word) > columns {
			rows = append(rows, row+"\n")
			row, word, continued = Pad("", indent), strings.TrimLeft(word, " "), false
		}
		row += word
		// A long word may still fit on one row, with less indentation.
		row = strings.TrimPrefix(row, Pad("", visibleWidth(row)-columns))
		// What is still too wide is cut where the terminal would wrap it, with no line break.
		for full, rest := cutAt(row, columns); rest != ""; full, rest = cutAt(row, columns) {
			rows, row, continued = append(rows, full), rest, true
		}
	}
	return append(rows, row+"\n")
}

// words splits a line wherever a row may end. Spaces stay with the word after them.
func words(line string) []string {
	var words []string
	spans := unbreakable.FindAllStringIndex(line, -1)
	start, previous := 0, ' '
	for at, r := range line {
		for len(spans) > 0 && spans[0][1] <= at {
			spans = spans[1:]
		}
		inSpan := len(spans) > 0 && spans[0][0] < at
		beforeCloser := strings.HasPrefix(line[at:], " }") || strings.HasPrefix(line[at:], " ]")
		if !inSpan && !beforeCloser && mayBreak(previous, r) {
			words, start = append(words, line[start:at]), at
		}
		previous = r
	}
	return append(words, line[start:])
}

func mayBreak(before, after rune) bool {
	switch {
	case before == ' ', after == '\x1b':
		return false
	case after == ' ':
		return true
	}
	staysTogether := strings.ContainsRune(neverFirst, after) || strings.ContainsRune(neverLast, before)
	return (IsWide(before) || IsWide(after)) && !staysTogether
}

// IsWide reports whether r fills two columns, as Japanese characters do.
func IsWide(r rune) bool { return widths.RuneWidth(r) == 2 }

func visibleWidth(s string) int { return Width(styleCode.ReplaceAllString(s, "")) }

// cutAt splits s where a row of the given width is full. The head holds at least one character.
func cutAt(s string, columns int) (head, rest string) {
	used := 0
	for rest = s; rest != ""; {
		next := cell.FindString(rest)
		filled := used + visibleWidth(next)
		if filled > columns && used > 0 && filled > used {
			break
		}
		used, rest = filled, rest[len(next):]
	}
	return s[:len(s)-len(rest)], rest
}

// Clip gives at most limit of the rows that [Wrap] made, and marks the cut.
func Clip(rows []string, columns, limit int) []string {
	if len(rows) <= limit {
		return rows
	}
	if limit < 1 {
		return nil
	}
	const mark = " ..."
	last, _ := cutAt(strings.TrimSuffix(rows[limit-1], "\n"), columns-len(mark))
	if styleCode.MatchString(last) {
		last += styleOff
	}
	return append(rows[:limit-1:limit-1], last+mark+"\n")
}

// Pages splits the rows that [Wrap] made into pages of at most limit rows. No page
// begins with an empty row, and a command stays on one page if it fits there.
func Pages(rows []string, limit int) [][]string {
	var pages [][]string
	for len(rows) > 0 {
		if rows[0] == "\n" {
			rows = rows[1:]
			continue
		}
		end := min(max(limit, 1), len(rows))
		for whole := end; whole > 0; whole-- {
			if strings.HasSuffix(rows[whole-1], "\n") {
				end = whole
				break
			}
		}
		last := strings.TrimSuffix(rows[end-1], "\n") + "\n"
		pages, rows = append(pages, append(rows[:end-1:end-1], last)), rows[end:]
	}
	return pages
}
