// Package roster reads a gradebook's own CSV, matches submissions to its rows,
// and gives it back with the scores, and otherwise byte for byte.
package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/message"
)

// Roster is a gradebook. Its students are counted from 0.
type Roster struct {
	*sheet
	// headers are folded.
	headers  []string
	students []*row
	// match and into are the columns that those flags name, or -1.
	match, into int
	// ours has the columns for a score, its maximum and a problem, where there is no --into.
	ours []int
}

// Read reads a gradebook. match and into are headers, or empty.
func Read(path, match, into string) (*Roster, error) {
	file, err := readSheet(path)
	if err != nil {
		return nil, err
	}
	r := &Roster{sheet: file}
	for _, header := range r.rows[0].cells {
		r.headers = append(r.headers, fold(header))
	}
	if r.match, err = r.column(match); err != nil {
		return nil, err
	}
	if r.into, err = r.column(into); err != nil {
		return nil, err
	}
	r.students = slices.DeleteFunc(slices.Clone(r.rows[1:]), r.isNoStudent)
	if len(r.students) == 0 {
		return nil, message.RosterEmpty.Err(strconv.Quote(path))
	}
	if into == "" {
		r.addOurColumns()
	}
	return r, nil
}

func (r *Roster) column(header string) (int, error) {
	if header == "" {
		return -1, nil
	}
	column := slices.Index(r.headers, fold(header))
	if column < 0 || slices.Contains(r.headers[column+1:], fold(header)) {
		return 0, message.RosterNoColumn.Err(strconv.Quote(header), strings.Join(r.rows[0].cells, " | "))
	}
	return column, nil
}

// cellsIn gives each student's cell.
func (r *Roster) cellsIn(column int) (cells []string) {
	for _, row := range r.students {
		cells = append(cells, row.cell(column))
	}
	return cells
}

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
	// "maximum grade" in Moodle's offline worksheet
	maximumHeader = regexp.MustCompile(`m[aá]x|massim|bestwert|最大|最高|满分`)
)

// isNoStudent is true of the rows that Canvas and Google Classroom put under the header.
// Canvas's have no ID, whatever their language.
func (r *Roster) isNoStudent(row *row) bool {
	id := slices.Index(r.headers, "id")
	lacksCanvasID := id >= 0 && row.cell(id) == "" && slices.ContainsFunc(r.headers, canvasHeader.MatchString)
	label := fold(row.cell(0))
	isGoogles := (label == "date" || label == "points") && row.cell(1) == ""
	return lacksCanvasID || isGoogles || label == "points possible" || slices.Contains(row.cells, "Manual Posting")
}

// Students is the number of students.
func (r *Roster) Students() int { return len(r.students) }

// Label names a student's row for people, by its line and its first cells.
func (r *Roster) Label(student int) string {
	row := r.students[student]
	return message.RosterRow.With(strconv.Itoa(row.line), strings.TrimSpace(row.cell(0)+" "+row.cell(1)))
}

// Enter writes a student's result. The column of --into takes only a score, and keeps what it held without one.
func (r *Roster) Enter(student int, score, maximum, problem string) {
	if r.into >= 0 && score != "" {
		r.set(r.students[student], r.into, score)
	}
	for i, column := range r.ours {
		r.set(r.students[student], column, []string{score, maximum, problem}[i])
	}
}

// Maximum gives what the gradebook takes for full marks in the column of --into, if it says.
// Moodle says so in one of the next two columns, and the others in a row that is no student.
func (r *Roster) Maximum() (maximum float64, isStated bool) {
	if r.into < 0 {
		return 0, false
	}
	var cells []string
	for _, row := range r.rows[1:] {
		if r.isNoStudent(row) {
			cells = append(cells, row.cell(r.into))
		}
	}
	for column := r.into + 1; column < min(r.into+3, len(r.headers)); column++ {
		if maximumHeader.MatchString(r.headers[column]) {
			cells = append(cells, r.students[0].cell(column))
		}
	}
	for _, cell := range cells {
		if maximum, err := strconv.ParseFloat(strings.Replace(fold(cell), ",", ".", 1), 64); err == nil {
			return maximum, true
		}
	}
	return 0, false
}
