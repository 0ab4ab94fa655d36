// Package roster reads a gradebook's own CSV, finds each submission's row by one
// key, and returns the file with the scores, and otherwise byte for byte.
package roster

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/teach/handin"
)

// Options has the flags of `kata grade` that concern a gradebook. The first three are headers.
type Options struct {
	Match, Teams, Into string
	Overwrite          bool
}

// Roster is a gradebook.
type Roster struct {
	*sheet
	Options
	Students []*Student
	// Prefix is what was removed from the submissions' names before they were compared.
	Prefix string

	// headers are folded.
	headers []string
	// key and into are columns, or -1. So is canvasID, which only Canvas's export has.
	key, into, canvasID int
	// platform is the one whose ids are the key, if any is.
	platform handin.Platform
	// ours has the columns for a score, its maximum and a problem, where there is no --into.
	ours []int
}

// Student is a row that can take a score.
type Student struct {
	*row
	// ParticipantID is set only in Moodle's worksheet.
	ParticipantID string
	// key is the folded cell in the key's column.
	key string
}

// Name returns the row's first two cells.
func (s *Student) Name() string { return strings.TrimSpace(s.cell(0) + " " + s.cell(1)) }

// Label names the row for people.
func (s *Student) Label() string { return message.RosterRow.With(strconv.Itoa(s.line), s.Name()) }

// Read reads a gradebook, and chooses the key for these submissions.
func Read(path string, options Options, submissions []handin.Submission) (*Roster, error) {
	file, err := readSheet(path)
	if err != nil {
		return nil, err
	}
	r := &Roster{sheet: file, Options: options, canvasID: -1}
	for _, header := range r.rows[0].cells {
		r.headers = append(r.headers, fold(header))
	}
	if slices.ContainsFunc(r.headers, canvasHeader.MatchString) {
		r.canvasID = slices.Index(r.headers, "id")
	}
	for _, row := range r.rows[1:] {
		// Canvas puts rows that are no student under the header.
		lacksID := r.canvasID >= 0 && row.cell(r.canvasID) == ""
		if !lacksID && fold(row.cell(0)) != "points possible" {
			r.Students = append(r.Students, &Student{row: row})
		}
	}
	if r.Students == nil {
		return nil, message.RosterEmpty.Err(strconv.Quote(path))
	}
	if r.into, err = r.column(r.Into); err != nil {
		return nil, err
	}
	if r.key, err = r.column(cmp.Or(r.Match, r.Teams)); err != nil {
		return nil, err
	}
	if r.Into == "" {
		r.addOurColumns()
	}
	return r, r.chooseKey(submissions)
}

func (r *Roster) column(header string) (int, error) {
	if header == "" {
		return -1, nil
	}
	column := slices.Index(r.headers, fold(header))
	if column < 0 || slices.Contains(r.headers[column+1:], fold(header)) {
		return 0, message.RosterNoColumn.Err(strconv.Quote(header), r.listColumns())
	}
	return column, nil
}

func (r *Roster) listColumns() string { return strings.Join(r.rows[0].cells, " | ") }

// addOurColumns adds those that an earlier run has not.
func (r *Roster) addOurColumns() {
	width := 0
	for _, row := range r.rows {
		width = max(width, len(row.cells))
	}
	for _, header := range []string{"tfkata score", "tfkata maximum", "tfkata problem"} {
		column := slices.Index(r.headers, header)
		if column < 0 {
			column = width
			width++
			r.set(r.rows[0], column, header)
		}
		for _, row := range r.rows[1:] {
			r.set(row, column, "")
		}
		r.ours = append(r.ours, column)
	}
}

var (
	// "sis user id" or "kata (4711)", which only Canvas writes
	canvasHeader = regexp.MustCompile(`\bsis\b|\(\d+\)$`)
	// "18", "17.50" or "17,50"
	decimal = regexp.MustCompile(`^-?\d+([.,]\d+)?$`)
)

// Enter writes a student's result. It returns a note if the cell of --into held something else.
func (r *Roster) Enter(s *Student, score, maximum, problem string) (note string) {
	for i, column := range r.ours {
		r.set(s.row, column, []string{score, maximum, problem}[i])
	}
	if r.into < 0 || score == "" {
		return ""
	}
	old := s.cell(r.into)
	mark, isNumber := number(old)
	switch {
	case old == "":
	case !isNumber:
		return message.RosterKeptText.With(old, score)
	case mark == score:
		return ""
	case !r.Overwrite:
		return message.RosterKeptNumber.With(old, score)
	default:
		note = message.RosterReplaced.With(old, score)
	}
	r.set(s.row, r.into, score)
	return note
}

// Maximum returns what the gradebook takes for full marks in the column of --into, or "" if it does not say.
// Moodle says so in one of the next two columns, and Canvas just above the first student.
func (r *Roster) Maximum() string {
	first := r.Students[0]
	above := r.rows[slices.Index(r.rows, first.row)-1]
	cells := []string{above.cell(r.into)}
	if first.ParticipantID != "" {
		cells = []string{first.cell(r.into + 1), first.cell(r.into + 2)}
	}
	for _, cell := range cells {
		if maximum, isNumber := number(cell); isNumber && r.Into != "" {
			return maximum
		}
	}
	return ""
}

// number returns the number in a cell in its shortest form, such as "80" for "80,00".
func number(cell string) (shortest string, isNumber bool) {
	value, err := strconv.ParseFloat(strings.Replace(decimal.FindString(fold(cell)), ",", ".", 1), 64)
	return strconv.FormatFloat(value, 'f', -1, 64), err == nil
}
