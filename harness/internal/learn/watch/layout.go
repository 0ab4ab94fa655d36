package watch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// view is what watch shows at one time, from top to bottom. Any part may be empty.
type view struct {
	title, bar, score string
	failure           string
	prose             string
	// otherFailures gives the command that shows all failures. Where there are
	// no others but something had to be shortened, wayToAll does.
	otherFailures, wayToAll string
	signposts               string
	hint                    kata.Section
	hintPage                int
	keys                    string
	// incomplete is true while specs still run.
	incomplete bool
}

// minHintRows is how much of a hint's body is shown even beside a long failure.
const minHintRows = 4

// layOut fits the view into size. It leaves the last row to the progress line.
func (v view) layOut(out console.Console, size console.Size) string {
	l := layout{out, size.Columns, size.Rows - 1}
	rows := l.full(v)
	switch {
	case len(rows) <= l.rows:
	case v.prose != "" && len(withoutGaps(rows)) <= l.rows:
	case v.hint.Title != "":
		rows = l.pagedHint(v)
	default:
		rows = l.shortened(v)
	}
	// Where that is still too much, the empty rows go first, and the keys stay.
	if len(rows) > l.rows {
		rows = withoutGaps(rows)
	}
	if len(rows) > l.rows {
		rows = append(console.Clip(rows, l.columns, l.rows-1), rows[len(rows)-1])
	}
	return strings.Join(rows, "")
}

func withoutGaps(rows []string) []string {
	return slices.DeleteFunc(slices.Clone(rows), func(row string) bool { return row == "\n" })
}

// layout turns a view into the rows of a terminal, as [console.Wrap] makes them.
type layout struct {
	out           console.Console
	columns, rows int
}

func (l layout) wrap(text string) []string { return console.Wrap(text, l.columns, 0) }

func (l layout) keys(keys string) []string {
	if keys == "" {
		return nil
	}
	return l.wrap(l.out.Paint(console.Cyan, keys))
}

func (l layout) header(v view) []string {
	return append(l.wrap(v.title), l.wrap(v.bar+v.score)...)
}

// full leaves nothing out.
func (l layout) full(v view) []string {
	return paragraphs(l.header(v), l.failure(v.failure, -1), l.wrap(v.prose), l.wrap(v.otherFailures+v.signposts),
		l.wrap(v.hint.Title), l.wrap(v.hint.Body), l.keys(v.keys))
}

// shortened cuts the failure or the prose down to the room that the rest leaves.
func (l layout) shortened(v view) []string {
	around := func(body []string) []string {
		return paragraphs(l.header(v), body, l.wrap(cmp.Or(v.otherFailures, v.wayToAll)+v.signposts), l.keys(v.keys))
	}
	room := max(1, l.rows-len(around(nil))-1)
	return around(append(l.failure(v.failure, room), console.Clip(l.wrap(v.prose), l.columns, room)...))
}

// pagedHint shows the failure and one page of the hint, with as little else as possible.
func (l layout) pagedHint(v view) []string {
	header, title, body := l.wrap(v.title+"  "+v.score), l.wrap(v.hint.Title), l.wrap(v.hint.Body)
	keys := l.keys(v.keys)
	pageKeys := func(page, pages int) []string {
		return l.keys(message.WatchKeysMore.With(strconv.Itoa(page), strconv.Itoa(pages)))
	}
	room := l.rows - len(header) - len(title) - max(len(keys), len(pageKeys(len(body), len(body)))) - 1
	failure := l.failure(v.failure, max(1, room-min(len(body), minHintRows)))
	pages := console.Pages(body, room-len(failure))
	if len(pages) > 1 {
		at := v.hintPage % len(pages)
		body, keys = pages[at], pageKeys(at+1, len(pages))
	}
	return slices.Concat(header, failure, []string{"\n"}, title, body, keys)
}

// failure wraps a failure. Unless limit is negative, it then shortens the longest
// of the labelled parts (given, want, got and so on), so that each keeps its beginning.
func (l layout) failure(text string, limit int) []string {
	indent := console.FailureColumns + console.LabelColumns
	var parts [][]string
	total := 0
	for line := range strings.Lines(text) {
		if len(parts) == 0 || !strings.HasPrefix(line, console.Pad("", console.FailureColumns+1)) {
			parts = append(parts, nil)
		}
		rows := console.Wrap(line, l.columns, indent)
		parts[len(parts)-1] = append(parts[len(parts)-1], rows...)
		total += len(rows)
	}
	for ; limit >= 0 && total > max(limit, len(parts)); total-- {
		longest := 0
		for i, part := range parts {
			if len(part) > len(parts[longest]) {
				longest = i
			}
		}
		parts[longest] = console.Clip(parts[longest], l.columns, len(parts[longest])-1)
	}
	return slices.Concat(parts...)
}

// paragraphs joins those blocks that have rows, with an empty row between them.
func paragraphs(blocks ...[]string) []string {
	var rows []string
	for _, block := range blocks {
		if len(rows) > 0 && len(block) > 0 {
			rows = append(rows, "\n")
		}
		rows = append(rows, block...)
	}
	return rows
}
