package katatest

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Page is a Markdown file. Package lessons states the convention that it follows.
type Page struct {
	// Path is inside the kata.
	Path, Text string
	Blocks     []Block
}

// Block is a code block or a table.
type Block struct {
	Line int
	// Label is a code block's info string, or the comment above a table.
	Label   string
	IsTable bool
	Code    string
	Rows    []Row
}

// Row holds the code spans of each cell of a table's row.
type Row [][]string

var (
	tableRule  = regexp.MustCompile(`^[\s>]*[|: -]*(-:? *\||\| *:?-)[|: -]*$`) // |---|:-:|
	tableLabel = regexp.MustCompile(`^<!-- (.*) -->$`)                         // <!-- arrives -->
	codeSpan   = regexp.MustCompile("`([^`]+)`")                               // `blocked`
	bareNames  = regexp.MustCompile(`^[a-z_ ]*$`)                              // number for_each
	otherCode  = regexp.MustCompile("^(    |\t)|```|~~~|<pre|<code")           // ~~~hcl
)

// ReadPage reads a page of the checkout.
func ReadPage(t testing.TB, name string) Page {
	text, err := os.ReadFile(Checkout(t).Path(name))
	require.NoError(t, err)
	return ParsePage(name, string(text))
}

// Lesson and Hints are the file names of a step's English pages.
const (
	Lesson = "README.md"
	Hints  = "hints.md"
)

// Twin gives the name of a page's Japanese twin.
func Twin(name string) string { return strings.TrimSuffix(name, ".md") + ".ja.md" }

// StepPage reads one of a step's pages.
func StepPage(t testing.TB, step Exercise, name string) Page {
	return ReadPage(t, path.Join(step.Dir(), name))
}

// ParsePage finds the blocks. Code in any other form than a plain fence becomes a block without a label.
func ParsePage(name, text string) Page {
	page := Page{Path: name, Text: strings.ReplaceAll(text, "\r\n", "\n")}
	lines := strings.Split(page.Text, "\n")
	for i := 0; i < len(lines); i++ {
		block := Block{Line: i + 1}
		label, isFence := strings.CutPrefix(lines[i], "```")
		switch {
		case isFence:
			block.Label = label
			for i++; i < len(lines) && lines[i] != "```"; i++ {
				block.Code += lines[i] + "\n"
			}
		case tableRule.MatchString(lines[i]):
			block.IsTable = true
			if comment := tableLabel.FindStringSubmatch(lines[max(i-2, 0)]); comment != nil {
				block.Label = comment[1]
			}
			for ; i+1 < len(lines) && strings.Contains(lines[i+1], "|"); i++ {
				block.Rows = append(block.Rows, parseRow(lines[i+1]))
			}
		case !otherCode.MatchString(lines[i]):
			continue
		}
		page.Blocks = append(page.Blocks, block)
	}
	return page
}

func parseRow(line string) Row {
	var row Row
	for cell := range strings.SplitSeq(strings.Trim(line, "| "), "|") {
		var spans []string
		for _, span := range codeSpan.FindAllStringSubmatch(cell, -1) {
			spans = append(spans, span[1])
		}
		row = append(row, spans)
	}
	return row
}

// Commands lists the lines of the page's sh blocks.
func (p Page) Commands() []string {
	var commands []string
	for _, block := range p.Blocks {
		if block.Label == "sh" {
			commands = append(commands, strings.Split(strings.TrimSpace(block.Code), "\n")...)
		}
	}
	return commands
}

// Claims lists the results that the page shows. Whatever would go unchecked is an error.
func (p Page) Claims() ([]Claim, error) {
	var claims []Claim
	var module string
	for i, block := range p.Blocks {
		before, after := p.block(i-1).Label, p.block(i+1)
		isInput := strings.HasPrefix(block.Label, "hcl input")
		isChecked := true
		switch {
		case block.IsTable:
			for n, row := range block.Rows {
				ofRow, fits := row.claims(block, block.Line+1+n, module)
				claims, isChecked = append(claims, ofRow...), isChecked && fits
			}
		case block.Label == "hcl module":
			module, isChecked = block.Code, after.Label == "hcl input" || after.Label == "applies"
		case isInput && after.Label == "text printed":
			claims = append(claims, Claim{
				Line: block.Line, subject: block.word(2), module: module, varFile: block.Code, printed: after.Code,
			})
		case block.Label == "text printed":
			isChecked = strings.HasPrefix(before, "hcl input")
		case block.Label == "text printed opentofu" && before == "text printed":
			claims[len(claims)-1].printedByOpenTofu = block.Code
		default:
			isChecked = block.Label == "sh"
		}
		if !isChecked {
			return nil, fmt.Errorf("%s:%d: nothing checks this; see katatest/lessons/doc.go", p.Path, block.Line)
		}
	}
	return claims, nil
}

func (p Page) block(i int) Block {
	if i < 0 || i >= len(p.Blocks) {
		return Block{}
	}
	return p.Blocks[i]
}

// word gives a word of the label, or "" past its end.
func (b Block) word(i int) string { return append(strings.Fields(b.Label), "", "", "")[i] }

// claims reads a row of the table, and reports whether it has the shape of the table's kind.
// Variables and outputs are named after the line, so that a failure leads to its row.
func (r Row) claims(table Block, line int, module string) ([]Claim, bool) {
	var shape string // the number of spans in each cell, such as "111"
	for _, spans := range r {
		shape += fmt.Sprint(min(len(spans), 9))
	}
	is := func(kind, pattern string) bool {
		return strings.HasPrefix(table.Label, kind) && regexp.MustCompile("^"+pattern+"$").MatchString(shape)
	}
	cell := func(i int) string { return strings.Join(r[i], "") }
	claim, name := Claim{Line: line, subject: table.word(1), module: module}, fmt.Sprint("line_", line)
	switch {
	case table.Label == "words":
		return nil, bareNames.MatchString(strings.Join(slices.Concat(r...), " "))
	case is("arrives", "111"):
		claim = evaluation(line, name, "var."+name, cell(2))
		claim.module += fmt.Sprintf("variable %q { type = %s }\n", name, cell(0))
		claim.varFile = name + " = " + cell(1) + "\n"
	case is("evaluates", "11"):
		claim = evaluation(line, name, cell(0), cell(1))
	case is("applies", "[1-9][1-9]"):
		claim.changes, claim.result = r[0], r[1]
	case is("omitted", "1.[01]"):
		claim.omitted = strings.TrimPrefix(table.word(2)+"."+cell(0), ".")
		probe := evaluation(line, name, "var."+claim.omitted, cmp.Or(cell(2), "blocked"))
		claim.module, claim.result = probe.module, probe.result
	default:
		return nil, false
	}
	return []Claim{claim}, true
}

// evaluation claims what an expression gives. The output is a tuple, because the engine leaves out a null one.
func evaluation(line int, name, expression, shown string) Claim {
	claim := Claim{Line: line, result: []string{shown}}
	claim.module = fmt.Sprintf("output %q { value = [%s] }\n", name, expression)
	if !claim.fails() {
		claim.result, claim.joins = []string{name + " = [" + shown + "]"}, true
	}
	return claim
}
