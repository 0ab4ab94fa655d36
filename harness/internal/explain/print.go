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
	largeExplanation = 20
	// One long path must not push every other line's detail out of sight.
	widestFindingColumn = 60
)

var findingLabels = map[Kind]message.Text{
	Blocked: message.ExplainKindBlocked, Dropped: message.ExplainKindDropped,
	Undeclared: message.ExplainKindUndeclared, Converted: message.ExplainKindConverted,
	Merged: message.ExplainKindMerged, Reordered: message.ExplainKindReordered,
	NullKept: message.ExplainKindNullKept, NullReplaced: message.ExplainKindNullReplaced,
	Defaulted: message.ExplainKindDefaulted, Overridden: message.ExplainKindOverridden,
	Unset: message.ExplainKindUnset, Unknown: message.ExplainKindUnknown,
	Unchecked: message.ExplainKindUnchecked,
}

var findingStyles = map[Weight]console.Style{
	Fault: console.Red, Loss: console.Yellow, Change: console.Cyan,
	Gap: console.Bold, Routine: console.Faint,
}

// Print writes the report for people. With all, nothing is only counted.
func Print(out console.Console, report *Report, oneValue, all bool) {
	groups := map[Weight][]Finding{}
	for _, finding := range report.Findings {
		group := finding.Weight
		if group == Fault || group == Loss {
			group = Change // these three share a table
		}
		groups[group] = append(groups[group], finding)
	}
	if report.AllClear() {
		out.Println(message.ExplainNothing.String() + "\n")
	}
	PrintFindings(out, groups[Change], !oneValue)
	PrintFindings(out, groups[Gap], !oneValue)
	if all || len(report.Findings) <= largeExplanation {
		PrintFindings(out, groups[Routine], !oneValue)
	} else if len(groups[Routine]) > 0 {
		out.Println(message.ExplainCounted.With(countFindings(groups[Routine])))
	}
	for _, note := range report.Notes {
		out.Println(console.PrintableLine(note))
	}
	if report.Result != nil {
		out.Println(console.Printable(message.ExplainArrives.With(safehcl.Format(*report.Result), typeexpr.TypeString(report.Result.Type()))))
	}
	if !oneValue {
		out.Println(console.PrintableLine(explanationTotals(report)))
	}
	out.Println(out.Paint(console.Faint, message.ExplainNoValidations.String()))
}

func explanationTotals(report *Report) string {
	files := cmp.Or(strings.Join(report.VarFiles, ", "), message.ExplainNoFiles.String())
	totals := message.ExplainChecked.With(strconv.Itoa(report.Variables), strconv.Itoa(report.CheckedCalls), files)
	if len(report.Modules) == 0 {
		return totals
	}
	return message.ExplainModules.With(strconv.Itoa(len(report.Modules)), totals)
}

// findingCells are the place, the path and the kind. The path is preceded by its
// root module where the place does not show that.
func findingCells(finding Finding) [3]string {
	place, subject := (&safehcl.Problem{File: finding.File, Line: finding.Line}).Place(), finding.Path
	if finding.Module != "" && finding.Module != path.Dir(finding.File) && finding.Module != finding.Path {
		subject = finding.Module + ": " + subject
	}
	return [3]string{place, console.PrintableLine(subject), findingLabels[finding.Kind].String()}
}

// PrintFindings writes findings as a table.
func PrintFindings(out console.Console, findings []Finding, withPlaces bool) {
	rows := make([][3]string, len(findings))
	var widths [3]int
	for i, finding := range findings {
		rows[i] = findingCells(finding)
		if finding.Kind == Defaulted && finding.Weight == Loss {
			rows[i][0] = "" // it follows from the typo on the line above
		}
		for column, cell := range rows[i] {
			widths[column] = max(widths[column], min(console.Width(cell), widestFindingColumn))
		}
	}
	var table strings.Builder
	for i, finding := range findings {
		line := console.Pad(rows[i][1], widths[1]) + "  " + out.Paint(findingStyles[finding.Weight], console.Pad(rows[i][2], widths[2])) +
			"  " + console.PrintableLine(finding.Detail)
		if withPlaces {
			line = console.Pad(rows[i][0], widths[0]) + "  " + line
		}
		table.WriteString(line + "\n")
	}
	if len(findings) > 0 {
		out.Println(table.String())
	}
}

func countFindings(findings []Finding) string {
	counts := map[Kind]int{}
	for _, finding := range findings {
		counts[finding.Kind]++
	}
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, message.ExplainCount.With(strconv.Itoa(counts[kind]), findingLabels[kind].String()))
	}
	return strings.Join(parts, ", ")
}

// WriteJSON writes the report for programs.
func WriteJSON(out io.Writer, report *Report) error {
	document := struct {
		Version    int                      `json:"version"`
		Findings   []Finding                `json:"findings"`
		Result     *ctyjson.SimpleJSONValue `json:"result,omitempty"`
		ResultType string                   `json:"result_type,omitempty"`
		VarFiles   []string                 `json:"var_files,omitempty"`
		Modules    []string                 `json:"modules,omitempty"`
		Broken     []string                 `json:"broken_modules,omitempty"`
		AllClear   bool                     `json:"all_clear,omitempty"`
		Notes      []string                 `json:"notes"`
	}{
		Version: 1, Findings: report.Findings, VarFiles: report.VarFiles, Modules: report.Modules, Broken: report.Broken,
		AllClear: report.AllClear(), Notes: append(report.Notes, message.ExplainNoValidations.String()),
	}
	if report.Result != nil {
		document.Result, document.ResultType = &ctyjson.SimpleJSONValue{Value: *report.Result}, typeexpr.TypeString(report.Result.Type())
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
