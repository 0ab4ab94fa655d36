// Package roster reads a gradebook's own CSV, matches submissions to its rows,
// and gives it back byte for byte with more columns.
package roster

import (
	"bytes"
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

const (
	maxBytes      = 8 << 20
	byteOrderMark = "\uFEFF"
)

// Roster is a gradebook.
type Roster struct {
	source    []byte
	separator rune
	// rows begins with the header. Titles above it and empty rows are left out.
	rows []row
}

type row struct {
	cells []string
	// end is the offset in the source just past the last cell.
	end int
}

// Read reads a gradebook in UTF-8 whose separator is a comma, a semicolon or a tab.
func Read(path string) (*Roster, error) {
	source, err := kata.ReadLimited(path, path, maxBytes)
	if err != nil {
		return nil, err
	}
	if err := checkEncoding(strconv.Quote(path), source); err != nil {
		return nil, err
	}
	var best *Roster
	var firstErr error
	for _, separator := range ",;\t" {
		candidate := &Roster{source: source, separator: separator}
		if err := candidate.parse(); err != nil {
			firstErr = cmp.Or(firstErr, err)
		} else if best == nil || candidate.fit() > best.fit() {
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

func checkEncoding(name string, source []byte) error {
	switch {
	case bytes.HasPrefix(source, []byte("PK\x03\x04")):
		return message.RosterWorkbook.Err(name)
	case isUTF16(source):
		return message.RosterUTF16.Err(name)
	}
	for i, line := range bytes.Split(source, []byte("\n")) {
		if !utf8.Valid(line) {
			return message.RosterNotUTF8.Err(name, strconv.Itoa(i+1))
		}
	}
	return nil
}

// isUTF16 looks for a byte-order mark of UTF-16, or the zero half of its first letter.
func isUTF16(source []byte) bool {
	start := string(source[:min(2, len(source))])
	return start == "\xff\xfe" || start == "\xfe\xff" || strings.Contains(start, "\x00")
}

func (r *Roster) parse() error {
	text := strings.TrimPrefix(string(r.source), byteOrderMark)
	start := len(r.source) - len(text)
	// Excel for macOS can end lines with a carriage return alone. The offsets stay the same.
	text = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = r.separator, -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if filled(cells) > 0 {
			r.rows = append(r.rows, row{cells, start + len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))})
		}
	}
	// A title above the header fills only one cell.
	r.rows = r.rows[max(0, slices.IndexFunc(r.rows, func(row row) bool { return filled(row.cells) > 1 })):]
	return nil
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
func (r *Roster) fit() (split int) {
	for _, row := range r.rows {
		if len(row.cells) > 1 {
			split++
		}
	}
	return split
}

// Students is the number of rows below the header.
func (r *Roster) Students() int { return len(r.rows) - 1 }

// WithColumns gives the gradebook with cells added to the header and to the row of each student.
func (r *Roster) WithColumns(header []string, cellsOf func(student int) []string) []byte {
	width := 0
	for _, row := range r.rows {
		width = max(width, len(row.cells))
	}
	var out bytes.Buffer
	writer, copied := csv.NewWriter(&out), 0
	writer.Comma = r.separator
	for i, row := range r.rows {
		added := header
		if i > 0 {
			added = cellsOf(i - 1)
		}
		out.Write(r.source[copied:row.end])
		out.WriteString(strings.Repeat(string(r.separator), 1+width-len(row.cells)))
		_ = writer.WriteAll([][]string{added}) // a buffer cannot fail
		out.Truncate(out.Len() - len("\n"))    // the row's own line break follows
		copied = row.end
	}
	return append(out.Bytes(), r.source[copied:]...)
}
