package drill

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Screen is where a person plays a round.
type Screen struct {
	Out      console.Console
	Sections Sections
	// Command repeats the round.
	Command string
}

// Play asks the questions on the screen, and reads the answers from standard input.
func (r *Round) Play(ctx context.Context, s Screen) error {
	intro, prompt := message.DrillIntro, message.DrillPrompt
	if r.topics[0].step == Hard {
		intro, prompt = message.DrillHardIntro, message.DrillHardPrompt
	}
	read := prompted(ctx, s.Out, prompt.String())
	s.prose(intro.String())
	for !r.over() {
		if err := r.next(); err != nil {
			return err
		}
		s.question(r)
		line, more := read()
		for more && r.tip(line) != "" {
			s.prose(console.Printable(r.tip(line)))
			s.prose(s.Out.Paint(console.Yellow, message.DrillTryAgain.String()))
			line, more = read()
		}
		if !more {
			break
		}
		s.verdict(r.current, r.judge(line))
	}
	s.summary(r)
	return nil
}

// PlayJSON prints each question and each verdict as a line of JSON.
func (r *Round) PlayJSON(ctx context.Context) error {
	const version = 1
	type questionLine struct {
		Version  int      `json:"version"`
		Question question `json:"question"`
	}
	type verdictLine struct {
		Version int    `json:"version"`
		Right   bool   `json:"right"`
		Arrives string `json:"arrives"`
		Belief  string `json:"belief"`
	}
	read, encoder := plain(ctx, os.Stdin), json.NewEncoder(os.Stdout)
	for !r.over() {
		if err := r.next(); err != nil {
			return err
		}
		if err := encoder.Encode(questionLine{version, r.current.question}); err != nil {
			return err
		}
		line, more := read()
		if !more {
			break
		}
		v, arrives := r.judge(line), formatAnswer(r.current.arrives)
		if err := encoder.Encode(verdictLine{version, v.right, arrives, v.belief.id}); err != nil {
			return err
		}
	}
	return nil
}

// columns is the width to lay out for: the terminal's, up to a line that is easy to read.
func (s Screen) columns() int { return min(s.Out.Size().Columns, 80) }

func (s Screen) prose(text string) {
	s.Out.Print(strings.Join(console.Wrap(text, s.columns(), 0), ""))
}

func (s Screen) question(r *Round) {
	heading := message.DrillPosition.With(strconv.Itoa(r.answered+1), strconv.Itoa(r.count))
	rows := r.current.rows()
	columns := append(console.Columns{console.Width(heading) + 3}, console.Measure(rows)...)
	s.Out.Println("")
	heading = s.Out.Paint(console.Bold, heading)
	if _, isModule := r.current.question.(module); isModule { // it needs the whole width
		s.Out.Println(heading)
		s.table(rows)
		return
	}
	for _, row := range rows {
		code := strings.Join(breakObject(row[1], s.columns()-columns.Indent()), "\n")
		s.Out.Print(columns.Row(heading, s.Out.Paint(console.Faint, row[0]), code))
		heading = ""
	}
}

func (s Screen) table(rows [][]string) {
	for _, row := range rows {
		row[0] = s.Out.Paint(console.Cyan, row[0])
	}
	s.Out.Print(strings.Join(console.Wrap(console.Table(rows), s.columns(), console.Measure(rows).Indent()), ""))
}

// breakObject gives each attribute of the outermost object a line of its own, if the HCL is wider than columns.
func breakObject(source string, columns int) []string {
	start, end := strings.Index(source, "{ "), strings.LastIndex(source, " }")
	if len(source) <= columns || start < 0 {
		return []string{source}
	}
	lines, attribute := []string{source[:start+1]}, ""
	for part := range strings.SplitSeq(source[start+2:end], ", ") {
		attribute += part
		if hasOpenBracket(attribute) {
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

func (s Screen) verdict(c *card, v verdict) {
	if v.right {
		s.Out.Println(s.Out.Paint(console.Green, message.DrillRight.String()))
		return
	}
	s.Out.Println("\n" + s.Out.Paint(console.Red, message.DrillWrong.With(formatAnswer(c.arrives))))
	s.prose(v.belief.refutation.String())
	m, isModule := c.question.(module)
	switch {
	case isModule:
		s.table(stageRows(m, c))
	case len(c.findings) == 0:
		s.prose(message.DrillUnchanged.String() + "\n\n")
	default:
		explain.PrintFindings(s.Out, c.findings, false)
	}
	s.readAgain(v.subject)
}

// stageRows give the type and the value at each stage, and the reason at one that is blocked.
func stageRows(m module, c *card) (rows [][]string) {
	stages := m.stages()
	for i, value := range c.stages {
		row := []string{stages[i].header, safehcl.TypeName(value.Type()), formatAnswer(value)}
		if isBlocked(value) {
			row[1], row[2] = "blocked", c.findings[0].Detail // the gravest finding comes first
		}
		rows = append(rows, row)
	}
	return rows
}

// readAgain names each section that teaches one of the subjects, once.
func (s Screen) readAgain(subjects ...string) {
	lines := map[string]bool{}
	for _, subject := range subjects {
		if line, exists := s.Sections[subject]; exists {
			lines[line] = true
		}
	}
	for _, line := range slices.Sorted(maps.Keys(lines)) {
		s.Out.Println(console.PrintableLine(line))
	}
}

func (s Screen) summary(r *Round) {
	score := message.DrillScore.With(strconv.Itoa(r.right), strconv.Itoa(r.answered))
	if r.answered == 0 {
		score = message.DrillNoAnswers.String()
	}
	s.Out.Println("\n" + s.Out.Paint(console.Bold, score))
	s.readAgain(r.missed...)
	if len(r.open) > 0 {
		s.prose(message.DrillUnsettled.String())
	}
	s.Out.Println(s.Out.Paint(console.Faint, message.DrillRepeat.With(s.Command)))
}
