package main

import (
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/learn/drill"
	"tfkata/harness/internal/message"
)

type drillPrinter struct {
	out   console.Console
	count int
	// lessons holds the path of each step's lesson, by the step's number.
	lessons map[int]string
}

// columns is the width to lay out for: the terminal's, up to a line that is easy to read.
func (p drillPrinter) columns() int { return min(p.out.Size().Columns, 88) }

func (p drillPrinter) prose(text string) {
	p.out.Print(strings.Join(console.Wrap(text, p.columns(), 0), ""))
}

func (p drillPrinter) question(position int, question drill.Question) {
	var rows [][2]string
	labelColumns := 0
	for _, row := range [][2]string{{"type", question.Type}, {"default", question.Default}, {"nullable", question.Nullable}, {message.DrillInput.String(), question.Input}} {
		if row[1] != "" {
			rows, labelColumns = append(rows, row), max(labelColumns, console.Width(row[0])+2)
		}
	}
	heading := message.DrillPosition.With(strconv.Itoa(position), strconv.Itoa(p.count)) + "   "
	margin := console.Pad("", console.Width(heading))
	indent := console.Pad(margin, len(margin)+labelColumns)
	lead := "\n" + p.out.Paint(console.Bold, heading)
	for _, row := range rows {
		lines := strings.Join(breakObject(row[1], p.columns()-len(indent)), "\n"+indent)
		p.out.Println(lead + p.out.Paint(console.Faint, console.Pad(row[0], labelColumns)) + lines)
		lead = margin
	}
}

// breakObject gives each attribute of the outermost object a line of its own, if the HCL is wider than columns.
func breakObject(source string, columns int) []string {
	start, end := strings.Index(source, "{ "), strings.LastIndex(source, " }")
	if len(source) <= columns || start < 0 {
		return []string{source}
	}
	lines, attribute := []string{source[:start+1]}, ""
	for part := range strings.SplitSeq(source[start+2:end], ", ") {
		if attribute += part; hasOpenBracket(attribute) {
			attribute += ", "
			continue
		}
		for _, line := range breakObject(attribute, columns-2) {
			lines = append(lines, "  "+line)
		}
		attribute = ""
	}
	return append(lines, source[end+1:])
}

func hasOpenBracket(source string) bool {
	open := 0
	for _, pair := range []string{"()", "[]", "{}"} {
		open += strings.Count(source, pair[:1]) - strings.Count(source, pair[1:])
	}
	return open > 0
}

func (p drillPrinter) tip(tip string) {
	p.prose(console.Printable(tip))
	p.prose(p.out.Paint(console.Yellow, message.DrillTryAgain.String()))
}

func (p drillPrinter) verdict(verdict drill.Verdict) {
	if verdict.Right {
		p.out.Println(p.out.Paint(console.Green, message.DrillRight.String()))
		return
	}
	p.out.Println("\n" + p.out.Paint(console.Red, message.DrillWrong.With(verdict.Arrives)))
	if verdict.Refutation != "" {
		p.prose(verdict.Refutation)
	}
	if len(verdict.Findings) == 0 {
		p.prose(message.DrillUnchanged.String() + "\n\n")
	}
	printFindings(p.out, verdict.Findings, false)
	p.readAgain(verdict.Step)
}

func (p drillPrinter) readAgain(step int) {
	if lesson, exists := p.lessons[step]; exists {
		p.out.Println(message.DrillReadAgain.With(console.PrintableLine(lesson)))
	}
}

func (p drillPrinter) summary(summary drill.Summary, commandLine string) {
	score := message.DrillScore.With(strconv.Itoa(summary.Right), strconv.Itoa(summary.Answered))
	if summary.Answered == 0 {
		score = message.DrillNoAnswers.String()
	}
	p.out.Println("\n" + p.out.Paint(console.Bold, score))
	for _, step := range summary.Steps {
		p.readAgain(step)
	}
	if summary.Unsettled > 0 {
		p.prose(message.DrillUnsettled.String())
	}
	p.out.Println(p.out.Paint(console.Faint, message.DrillRepeat.With(commandLine)))
}
