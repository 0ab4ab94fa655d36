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
	source, separator string
	// rows begins with the header. Titles above it and empty rows are left out.
	rows []*row
}

type row struct {
	// start and end are offsets in the source.
	line, start, end int
	// written is each of the cells as the source has it.
	cells, written []string
}

// cell returns "" for a column that the row does not reach.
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
	s := &sheet{source: source, separator: string(separator)}
	// Excel for macOS can end lines with a carriage return alone. The offsets stay the same.
	text := strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(strings.TrimPrefix(source, "\uFEFF"))
	lineStarts := []int{len(source) - len(text)}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		r := &row{cells: cells, written: make([]string, len(cells))}
		r.end = lineStarts[0] + len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))
		// The reader tells where each cell begins. It ends where the next one's separator stands.
		end := r.end
		for i := range slices.Backward(cells) {
			line, column := reader.FieldPos(i)
			r.line, r.start = line, lineStarts[line-1]+column-1
			r.written[i], end = source[r.start:end], r.start-1
		}
		if filled(cells) > 0 {
			s.rows = append(s.rows, r)
		}
	}
	// A title above the header fills only one cell.
	s.rows = s.rows[max(0, slices.IndexFunc(s.rows, func(r *row) bool { return filled(r.cells) > 1 })):]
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

// Bytes returns the file with what has been entered.
func (s *sheet) Bytes() (file []byte) {
	copied := 0
	for _, r := range s.rows {
		file = append(file, s.source[copied:r.start]+strings.Join(r.written, s.separator)...)
		copied = r.end
	}
	return append(file, s.source[copied:]...)
}
