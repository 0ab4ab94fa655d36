package main

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

const (
	// A report with more findings than fit a terminal only counts its routine ones.
	largeExplanation = 20
	// One long path must not push every other line's detail out of sight.
	widestFindingColumn = 60
)

var findingLabels = map[explain.Kind]message.Text{
	explain.Blocked: message.ExplainKindBlocked, explain.Dropped: message.ExplainKindDropped,
	explain.Undeclared: message.ExplainKindUndeclared, explain.Converted: message.ExplainKindConverted,
	explain.Merged: message.ExplainKindMerged, explain.Reordered: message.ExplainKindReordered,
	explain.NullKept: message.ExplainKindNullKept, explain.NullReplaced: message.ExplainKindNullReplaced,
	explain.Defaulted: message.ExplainKindDefaulted, explain.Overridden: message.ExplainKindOverridden,
	explain.Unset: message.ExplainKindUnset, explain.Unknown: message.ExplainKindUnknown,
	explain.Unchecked: message.ExplainKindUnchecked,
}

var findingStyles = map[explain.Weight]console.Style{
	explain.Fault: console.Red, explain.Loss: console.Yellow, explain.Change: console.Cyan,
	explain.Gap: console.Bold, explain.Routine: console.Faint,
}

func printExplanation(out console.Console, report *explain.Report, oneValue, all bool) {
	groups := map[explain.Weight][]explain.Finding{}
	for _, finding := range report.Findings {
		group := finding.Weight
		if group == explain.Fault || group == explain.Loss {
			group = explain.Change // these three share a table
		}
		groups[group] = append(groups[group], finding)
	}
	if report.AllClear() {
		out.Println(message.ExplainNothing.String() + "\n")
	}
	printFindings(out, groups[explain.Change], !oneValue)
	printFindings(out, groups[explain.Gap], !oneValue)
	if all || len(report.Findings) <= largeExplanation {
		printFindings(out, groups[explain.Routine], !oneValue)
	} else if len(groups[explain.Routine]) > 0 {
		out.Println(message.ExplainCounted.With(countFindings(groups[explain.Routine])))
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

func explanationTotals(report *explain.Report) string {
	files := cmp.Or(strings.Join(report.VarFiles, ", "), message.ExplainNoFiles.String())
	totals := message.ExplainChecked.With(strconv.Itoa(report.Variables), strconv.Itoa(report.CheckedCalls), files)
	if len(report.Modules) == 0 {
		return totals
	}
	return message.ExplainModules.With(strconv.Itoa(len(report.Modules)), totals)
}

// findingCells are the place, the path and the kind. The path is preceded by its
// root module where the place does not show that.
func findingCells(finding explain.Finding) [3]string {
	place, subject := (&safehcl.Problem{File: finding.File, Line: finding.Line}).Place(), finding.Path
	if finding.Module != "" && finding.Module != path.Dir(finding.File) && finding.Module != finding.Path {
		subject = finding.Module + ": " + subject
	}
	return [3]string{place, console.PrintableLine(subject), findingLabels[finding.Kind].String()}
}

func printFindings(out console.Console, findings []explain.Finding, withPlaces bool) {
	rows := make([][3]string, len(findings))
	var widths [3]int
	for i, finding := range findings {
		rows[i] = findingCells(finding)
		if finding.Kind == explain.Defaulted && finding.Weight == explain.Loss {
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

func countFindings(findings []explain.Finding) string {
	counts := map[explain.Kind]int{}
	for _, finding := range findings {
		counts[finding.Kind]++
	}
	var parts []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, message.ExplainCount.With(strconv.Itoa(counts[kind]), findingLabels[kind].String()))
	}
	return strings.Join(parts, ", ")
}

func printExplanationJSON(report *explain.Report) error {
	document := struct {
		Version    int                      `json:"version"`
		Findings   []explain.Finding        `json:"findings"`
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
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(document)
}
