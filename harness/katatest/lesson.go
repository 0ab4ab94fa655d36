package katatest

import (
	"fmt"
	"os"
	"path"
	"regexp"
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
	tableRule  = regexp.MustCompile(`^[\s>]*[|: -]*(-:? *\||\| *:?-)[|: -]*$`)
	tableLabel = regexp.MustCompile(`^<!-- (.*) -->$`)
	codeSpan   = regexp.MustCompile("`([^`]+)`")
	otherCode  = regexp.MustCompile("^(    |\t)|```|~~~|<pre|<code")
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
func StepPage(t testing.TB, step Step, name string) Page {
	return ReadPage(t, path.Join(step.Dir(), name))
}

// ParsePage finds the blocks. Code in any other form than a plain fence becomes a block without a label.
func ParsePage(name, text string) Page {
	page := Page{Path: name, Text: strings.ReplaceAll(text, "\r\n", "\n")}
	lines := strings.Split(page.Text, "\n")
	for i := 0; i < len(lines); i++ {
		block := Block{Line: i + 1}
		switch label, isFence := strings.CutPrefix(lines[i], "```"); {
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

var (
	codeLabels  = regexp.MustCompile(`^(sh|hcl module|hcl input( starter| solution)?|text printed( opentofu)?)$`)
	tableLabels = regexp.MustCompile(`^(words|arrives|evaluates|applies( starter| solution)?|omitted (starter|solution)( \S+)?)$`)
	bareNames   = regexp.MustCompile(`^[a-z_ ]*$`)
)

// Claims lists the results that the page shows. Whatever would go unchecked is an error.
func (p Page) Claims() ([]Claim, error) {
	var claims []Claim
	var module string
	for i, block := range p.Blocks {
		fault := func(reason string) error { return fmt.Errorf("%s:%d: %s", p.Path, block.Line, reason) }
		words := append(strings.Fields(block.Label), "", "", "")
		switch {
		case block.IsTable && tableLabels.MatchString(block.Label):
			for n, row := range block.Rows {
				claim := Claim{Line: block.Line + 1 + n, subject: words[1], module: module}
				if !claim.readRow(words[0], words[2], row) {
					return nil, fault(fmt.Sprintf("row %d does not fit a table of the kind %q", n+1, words[0]))
				}
				if words[0] != "words" {
					claims = append(claims, claim)
				}
			}
		case block.IsTable || !codeLabels.MatchString(block.Label):
			return nil, fault(fmt.Sprintf("nothing checks a block labelled %q; see harness/katatest/lessons/doc.go", block.Label))
		case words[1] == "module":
			module = block.Code
			if next := p.label(i + 1); next != "hcl input" && next != "applies" {
				return nil, fault("an example module must be followed by an input")
			}
		case words[1] == "input":
			if p.label(i+1) != "text printed" {
				return nil, fault("an input must be followed by what is printed")
			}
			claims = append(claims, Claim{Line: block.Line, subject: words[2], module: module, varFile: block.Code, printed: p.Blocks[i+1].Code})
		case block.Label == "text printed opentofu":
			if p.label(i-1) != "text printed" {
				return nil, fault("what OpenTofu prints must follow what the other engines print")
			}
			claims[len(claims)-1].printedByOpenTofu = block.Code
		case words[1] == "printed" && !strings.HasPrefix(p.label(i-1), "hcl input"):
			return nil, fault("what is printed must follow an input")
		}
	}
	return claims, nil
}

func (p Page) label(i int) string {
	if i < 0 || i >= len(p.Blocks) {
		return ""
	}
	return p.Blocks[i].Label
}

// readRow completes the claim, and reports whether the row has the shape of its kind.
func (c *Claim) readRow(kind, parent string, row Row) bool {
	var shape string // the number of spans in each cell
	var all []string
	for _, spans := range row {
		shape, all = shape+fmt.Sprint(min(len(spans), 9)), append(all, spans...)
	}
	fits := func(pattern string) bool { return regexp.MustCompile("^" + pattern + "$").MatchString(shape) }
	switch {
	case kind == "words":
		return bareNames.MatchString(strings.Join(all, " "))
	case kind == "arrives" && fits("111"):
		c.module = fmt.Sprintf("variable \"v\" { type = %s }\noutput \"v\" { value = [var.v] }\n", all[0])
		c.varFile, c.result = "v = "+all[1]+"\n", valueOr("blocked", all[2])
	case kind == "evaluates" && fits("11"):
		c.module, c.result = fmt.Sprintf("output \"v\" { value = [%s] }\n", all[0]), valueOr("error", all[1])
	case kind == "applies" && fits("[1-9][1-9]"):
		c.changes, c.result = row[0], row[1]
	case kind == "omitted" && fits("1.[01]"):
		c.omitted, c.result = strings.TrimPrefix(parent+"."+all[0], "."), []string{"blocked"}
		if len(row[2]) == 1 {
			c.result = []string{probe + " = [" + row[2][0] + "]"}
		}
	default:
		return false
	}
	return true
}

// valueOr gives the result that a cell claims: the word for a failure, or a value of
// the output v. The value is put in a tuple, because the engine leaves out a null output.
func valueOr(failure, shown string) []string {
	if shown == failure {
		return []string{failure}
	}
	return []string{"v = [" + shown + "]"}
}
