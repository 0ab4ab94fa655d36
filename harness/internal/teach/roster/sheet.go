package roster

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

const maxBytes = 8 << 20

// sheet is a CSV file that can be changed a cell at a time.
type sheet struct {
	separator string
	// rows begins with the header. Titles above it and empty rows are left out.
	rows []*row
	// tail is the source after the last row.
	tail string
}

type row struct {
	line  int
	cells []string
	// written is each cell as the source has it, and before all that stands between the last row and this one.
	written []string
	before  string
}

// cell gives "" for a column that the row does not reach.
func (r *row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

// readSheet reads CSV in UTF-8 whose separator is a comma, a semicolon or a tab.
func readSheet(path string) (*sheet, error) {
	source, err := kata.ReadLimited(path, path, maxBytes)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(string(source), "\n") {
		if !utf8.ValidString(line) || strings.Contains(line, "\x00") {
			return nil, message.RosterNotUTF8.Err(strconv.Quote(path), strconv.Itoa(i+1))
		}
	}
	var best *sheet
	var firstErr error
	for _, separator := range ",;\t" {
		candidate, err := parse(string(source), separator)
		firstErr = cmp.Or(firstErr, err)
		if err == nil && (best == nil || candidate.fit() > best.fit()) {
			best = candidate
		}
	}
	switch {
	case best == nil, firstErr != nil && best.fit() == 0:
		return nil, message.RosterNotCSV.Err(strconv.Quote(path), firstErr.Error())
	case len(best.rows) < 2:
		return nil, message.RosterEmpty.Err(strconv.Quote(path))
	}
	return best, nil
}

func parse(source string, separator rune) (*sheet, error) {
	s := &sheet{separator: string(separator)}
	body := strings.TrimPrefix(source, "\uFEFF")
	skipped := source[:len(source)-len(body)]
	// Excel for macOS can end lines with a carriage return alone. The offsets stay the same.
	text := strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(body)
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	copied := 0
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if filled(cells) == 0 {
			continue
		}
		// The reader tells where each cell begins. It ends where the next one's separator stands.
		r := &row{cells: cells, written: make([]string, len(cells))}
		rowEnd := len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))
		start := rowEnd + 1
		for i := range slices.Backward(cells) {
			end := start - 1
			line, column := reader.FieldPos(i)
			start = lineStarts[line-1] + column - 1
			r.line, r.written[i] = line, body[start:end]
		}
		r.before, copied = body[copied:start], rowEnd
		s.rows = append(s.rows, r)
	}
	s.tail = body[copied:]
	// A title above the header fills only one cell.
	header := max(0, slices.IndexFunc(s.rows, func(r *row) bool { return filled(r.cells) > 1 }))
	if len(s.rows) > 0 {
		s.rows[header].before = skipped + s.join(s.rows[:header]) + s.rows[header].before
	}
	s.rows = s.rows[header:]
	return s, nil
}

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}

// fit counts the rows that the separator splits. The wrong one splits at most those with a name such as "Doe, Jan".
func (s *sheet) fit() (split int) {
	for _, r := range s.rows {
		if len(r.cells) > 1 {
			split++
		}
	}
	return split
}

// set writes one line of text into a cell, in quotes if it needs them or the cell had them.
func (s *sheet) set(r *row, column int, text string) {
	for len(r.written) <= column {
		r.written = append(r.written, "")
	}
	if strings.HasPrefix(r.written[column], `"`) || strings.ContainsAny(text, `"`+s.separator) {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	r.written[column] = text
}

func (s *sheet) join(rows []*row) string {
	var text strings.Builder
	for _, r := range rows {
		text.WriteString(r.before + strings.Join(r.written, s.separator))
	}
	return text.String()
}

// Bytes gives the file with what has been entered.
func (s *sheet) Bytes() []byte { return []byte(s.join(s.rows) + s.tail) }
