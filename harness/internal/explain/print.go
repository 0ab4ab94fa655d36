package explain

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

const (
	// A report with more findings than fit a terminal only counts its routine ones.
	maxListedWhole = 20
	// If the others are still more than maxRows, it lists only the first few of each kind
	// and of each reason for a gap, besides all that is blocked or dropped.
	maxRows, rowsPerKind, rowsPerReason = 100, 10, 3
	maxFilesListed                      = 10
)

var labels = map[Kind]message.Text{
	Blocked: message.ExplainKindBlocked, Dropped: message.ExplainKindDropped,
	Undeclared: message.ExplainKindUndeclared, Converted: message.ExplainKindConverted,
	Merged: message.ExplainKindMerged, Reordered: message.ExplainKindReordered,
	NullKept: message.ExplainKindNullKept, NullReplaced: message.ExplainKindNullReplaced,
	Defaulted: message.ExplainKindDefaulted, Overridden: message.ExplainKindOverridden,
	Unset: message.ExplainKindUnset, Unknown: message.ExplainKindUnknown, Unchecked: message.ExplainKindUnchecked,
}

var styles = map[Weight]console.Style{
	Fault: console.Red, Loss: console.Yellow, Change: console.Cyan, Gap: console.Bold, Routine: console.Faint,
}

// Print writes the report for people, that of a [Trial] if oneValue is set. With all, it leaves nothing out.
func (r *Report) Print(out console.Console, oneValue, all bool) {
	if r.AllClear() {
		out.Println(r.allClear(oneValue) + "\n")
	}
	findings, counted := r.Findings, r.Counted
	if !all {
		findings, counted = r.abridged()
	}
	tables := map[Weight][]Finding{}
	for _, finding := range findings {
		table := max(finding.Weight, Change) // faults, losses and changes share one
		tables[table] = append(tables[table], finding)
	}
	for _, table := range []Weight{Change, Gap, Routine} {
		PrintFindings(out, tables[table], !oneValue)
	}
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(counted)) {
		counts = append(counts, message.ExplainCount.With(strconv.Itoa(counted[kind]), labels[kind].String()))
	}
	if len(counts) > 0 {
		out.Println(message.ExplainCounted.With(strings.Join(counts, ", ")))
	}
	for _, note := range r.sentences(all) {
		out.Println(console.PrintableLine(note))
	}
	if r.Result != nil {
		arrives := message.ExplainArrives.With(safehcl.Format(*r.Result), typeexpr.TypeString(r.Result.Type()))
		out.Println(console.Printable(arrives))
	}
	if !oneValue {
		out.Println(r.totals())
	}
	out.Println(out.Paint(console.Faint, message.ExplainNoValidations.String()))
}

// allClear says what was verified, and no more.
func (r *Report) allClear(oneValue bool) string {
	sentence := message.ExplainNoneChanged.With(strconv.Itoa(r.Values))
	if r.Values == 1 {
		sentence = message.ExplainOneUnchanged.String()
	}
	if oneValue {
		return sentence
	}
	return sentence + "\n" + message.ExplainOtherErrors.String()
}

// abridged picks the findings to list, and counts the others.
func (r *Report) abridged() (findings []Finding, counted map[Kind]int) {
	counted = maps.Clone(r.Counted)
	ofKind, ofReason := map[Kind]int{}, map[string]int{}
	isCrowded := len(r.Findings) > maxRows && r.Findings[maxRows].Weight != Routine
	afterListed := false
	for _, f := range r.Findings {
		isListed := true
		switch {
		case f.Weight == Routine:
			isListed = len(r.Findings) <= maxListedWhole
		case f.Kind == Defaulted: // it goes with the typo above it
			isListed = afterListed
		case isCrowded && f.Kind != Blocked && f.Kind != Dropped:
			isListed = ofKind[f.Kind] < rowsPerKind && (f.Weight != Gap || ofReason[f.Detail] < rowsPerReason)
		}
		if isListed {
			findings = append(findings, f)
			ofKind[f.Kind]++
			ofReason[f.Detail]++
		} else {
			counted[f.Kind]++
		}
		afterListed = isListed
	}
	return findings, counted
}

// sentences words the notes. Unless all is set, those that differ only in their places stand once.
func (r *Report) sentences(all bool) (sentences []string) {
	places := map[string][]string{}
	for _, note := range r.notes {
		places[note.sentence] = append(places[note.sentence], note.place)
	}
	for _, note := range r.notes {
		sentence, same := note.place+": "+note.sentence, places[note.sentence]
		switch {
		case all || len(same) == 1:
			sentences = append(sentences, sentence)
		case same[0] == note.place:
			sentences = append(sentences, message.ExplainAlsoIn.With(sentence, listed(same[1:])))
		}
	}
	return sentences
}

// ListFiles names the first few of some files or directories, and counts the rest.
func ListFiles(names []string) string {
	return console.PrintableLine(listedUpTo(maxFilesListed, names))
}

func (r *Report) totals() string {
	files := cmp.Or(ListFiles(r.VarFiles), message.ExplainNoFiles.String())
	totals := message.ExplainChecked.With(strconv.Itoa(r.Variables), strconv.Itoa(r.CheckedCalls), files)
	if len(r.Modules) == 0 {
		return totals
	}
	return message.ExplainModules.With(strconv.Itoa(len(r.Modules)), totals)
}

// PrintFindings writes findings as a table, with a blank line after it.
func PrintFindings(out console.Console, findings []Finding, withPlaces bool) {
	rows := make([][]string, len(findings))
	for i, f := range findings {
		place, subject := (&safehcl.Problem{File: f.File, Line: f.Line}).Place(), f.Path
		if f.Kind == Defaulted && f.Weight == Loss {
			place = "" // it follows from the typo on the line above
		}
		if f.Module != "" && f.Module != path.Dir(f.File) && f.Module != f.Path {
			subject = f.Module + ": " + subject // the place does not show the root module
		}
		label, detail := labels[f.Kind], console.PrintableLine(f.Detail)
		if f.Kind == Defaulted && f.To == "null" {
			label, detail = message.ExplainKindOmitted, message.ExplainOmittedNull.String()
		}
		rows[i] = []string{place, console.PrintableLine(subject), out.Paint(styles[f.Weight], label.String()), detail}
		if !withPlaces {
			rows[i] = rows[i][1:]
		}
	}
	if len(rows) > 0 {
		out.Println(console.Table(rows))
	}
}

// WriteJSON writes the report for programs.
func (r *Report) WriteJSON(out io.Writer, oneValue bool) error {
	document := struct {
		Version int `json:"version"`
		*Report
		Result     *ctyjson.SimpleJSONValue `json:"result,omitempty"`
		ResultType string                   `json:"result_type,omitempty"`
		AllClear   bool                     `json:"all_clear,omitempty"`
		Notes      []string                 `json:"notes"`
	}{Version: 1, Report: r, AllClear: r.AllClear(), Notes: r.sentences(true)}
	if document.AllClear {
		document.Notes = append(document.Notes, strings.Split(r.allClear(oneValue), "\n")...)
	}
	document.Notes = append(document.Notes, message.ExplainNoValidations.String())
	if r.Result != nil {
		document.Result = &ctyjson.SimpleJSONValue{Value: *r.Result}
		document.ResultType = typeexpr.TypeString(r.Result.Type())
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
