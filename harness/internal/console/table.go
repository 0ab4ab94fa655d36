package console

import (
	"strings"

	"tfkata/harness/internal/message"
)

const (
	columnGap = 2
	// A wider cell sticks out, so that one long path does not push every other row out of sight.
	widestColumn = 60
)

// Columns holds the width of each column of a table but the last, with the gap after it.
type Columns []int

// Measure gives the columns that the rows need. All rows have the same number of cells.
func Measure(rows [][]string) Columns {
	if len(rows) == 0 {
		return nil
	}
	columns := make(Columns, len(rows[0])-1)
	for _, row := range rows {
		for i := range columns {
			columns[i] = max(columns[i], min(visibleWidth(row[i]), widestColumn)+columnGap)
		}
	}
	return columns
}

// Indent is where the last column begins.
func (c Columns) Indent() int {
	indent := 0
	for _, width := range c {
		indent += width
	}
	return indent
}

// Row lays out one row. Cells may be painted, and the last may have several lines.
func (c Columns) Row(cells ...string) string {
	var row strings.Builder
	for i, width := range c {
		row.WriteString(cells[i] + Pad("", max(columnGap, width-visibleWidth(cells[i]))))
	}
	return row.String() + hang(cells[len(c)], c.Indent())
}

// Table lines rows up by their width on a terminal, which text/tabwriter does not know for Japanese.
func Table(rows [][]string) string {
	columns := Measure(rows)
	var table strings.Builder
	for _, row := range rows {
		table.WriteString(columns.Row(row...))
	}
	return table.String()
}

// The indentation of a failure's rows, and of each row's body within them.
const (
	FailureColumns = 4
	LabelColumns   = 7
)

// Row lays out one labelled row of a failure, such as "given  replicas = 2".
// Further lines of the body line up under the first.
func Row(label message.Text, body string) string {
	return Pad(label.String()+" ", LabelColumns) + hang(Printable(body), LabelColumns)
}

// Failure lays out a failed spec as `go test` does. The zero [Console] gives it without colour.
func (c Console) Failure(spec, rows string) string {
	return IndentUnder(c.Paint(Red, "--- FAIL: "+spec), rows)
}

// IndentUnder puts body under a heading, indented like the rows of a failure.
func IndentUnder(heading, body string) string {
	return hang(heading+"\n"+strings.TrimRight(body, "\n"), FailureColumns)
}

// hang indents every line of text but the first, and ends the last.
func hang(text string, indent int) string {
	return strings.ReplaceAll(text, "\n", "\n"+Pad("", indent)) + "\n"
}
