package outcome

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	tfjson "github.com/hashicorp/terraform-json"
)

// Class says what raised an error.
type Class int

// The classes. Errors are listed in this order, the nearest to the input first.
const (
	Type       Class = iota // a variable's type
	Validation              // a variable's validation
	Nullable                // nullable = false
	Missing                 // a required variable was not given
	Broken                  // a declaration is wrong, whatever the input
	Inside                  // anything further in
)

// AtBoundary reports whether the class is a variable refusing its input.
func (c Class) AtBoundary() bool {
	return c == Type || c == Validation || c == Nullable || c == Missing
}

// An engine that words one of these summaries otherwise fails its proof. The details may differ.
var classes = map[string]Class{
	"Invalid value for input variable":             Type,
	"Invalid value for variable":                   Validation,
	"Required variable not set":                    Nullable,
	"No value for required variable":               Missing,
	"Invalid type specification":                   Broken,
	"Invalid default value for variable":           Broken,
	"Invalid default value for optional attribute": Broken,
}

// Error is one error of the engine's.
type Error struct {
	Class Class
	// Variable is an address such as "var.name" or "module.pool.var.sizes". A
	// Validation has none, since the engine names only the rule's place.
	Variable string
	// File is relative to the module, with slashes, and empty where the engine names no place.
	File string
	Pos  hcl.Pos
	// Text is the engine's own summary and detail.
	Text string
}

var (
	// As in "... not suitable for module.pool.var.sizes declared at ...".
	variableAddress = regexp.MustCompile(`(module\.[^ .]+\.)*var\.[\pL\pN_-]+`)
	// As in `The root module input variable "name" is not set`.
	missingName = regexp.MustCompile(`variable "([^"]+)"`)
	// As in "This was checked by the validation rule at variables.tf:4,3-13." It is anchored
	// at the end, because the learner's own message comes before it.
	rulePlace = regexp.MustCompile(`\s*This was checked by the validation rule at ([^\n]+):(\d+),(\d+)-[\d,]+\.\s*$`)
)

// Errors classifies the diagnostics that are errors, and puts them in an order
// that is the same on every run.
func Errors(diagnostics []tfjson.Diagnostic) []Error {
	var errors []Error
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == tfjson.DiagnosticSeverityError {
			errors = append(errors, classify(diagnostic))
		}
	}
	slices.SortFunc(errors, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Class, b.Class), cmp.Compare(a.File, b.File),
			cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Text, b.Text))
	})
	return errors
}

func classify(diagnostic tfjson.Diagnostic) Error {
	class, known := classes[diagnostic.Summary]
	if !known {
		class = Inside
	}
	result, detail := Error{Class: class}, diagnostic.Detail
	if where := diagnostic.Range; where != nil {
		result.File, result.Pos = where.Filename, hcl.Pos{Line: where.Start.Line, Column: where.Start.Column}
	}
	switch class {
	case Type, Nullable:
		// Not from the range: some engines point at the value, others at the declaration.
		result.Variable = variableAddress.FindString(detail)
	case Missing:
		if name := missingName.FindStringSubmatch(detail); name != nil {
			result.Variable = "var." + name[1]
		}
	case Validation:
		if rule := rulePlace.FindStringSubmatch(detail); rule != nil {
			line, _ := strconv.Atoi(rule[2])
			column, _ := strconv.Atoi(rule[3])
			result.File, result.Pos = rule[1], hcl.Pos{Line: line, Column: column}
			detail = strings.TrimSuffix(detail, rule[0])
		}
	}
	result.File = strings.ReplaceAll(result.File, `\`, "/")
	result.Text = strings.TrimSuffix(diagnostic.Summary+": "+strings.Join(strings.Fields(detail), " "), ": ")
	return result
}

// textError matches the three paragraphs of an error in plain text:
//
//	Error: Unsupported argument
//
//	  on main.tf line 2, in variable "v":
//	   2:   typ = string
//
//	An argument named "typ" is not expected here.
var textError = regexp.MustCompile(`(?m)^Error: (.+)\n\n +on (.+) line (\d+).*\n(?:.+\n)*\n((?:.+\n?)*)`)

// FromText finds the first error that has a place, in the output of a command that prints no JSON.
func FromText(stderr string) (Error, bool) {
	found := textError.FindStringSubmatch(stderr)
	if found == nil {
		return Error{}, false
	}
	line, _ := strconv.Atoi(found[3])
	where := &tfjson.Range{Filename: found[2], Start: tfjson.Pos{Line: line}}
	return classify(tfjson.Diagnostic{Summary: found[1], Detail: found[4], Range: where}), true
}
