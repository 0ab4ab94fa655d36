// Package safehcl parses HCL and YAML that someone else wrote, and prints and compares values.
//
// The parser and evaluator of hcl/v2 can exhaust the stack or run without end.
// This package therefore checks a file's size first, then its tokens, and
// evaluates nothing but literals.
package safehcl

import (
	"bytes"
	"cmp"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/message"
)

// The limits, each far above real use.
const (
	MaxNesting   = 100
	maxOperators = 1000
	MaxExponent  = 1000
)

// Problem is a reason to refuse a file, with its place. Line 0 stands for the
// file as a whole.
type Problem struct {
	File   string
	Line   int
	Reason string
	// Cause is the file system's error behind the problem, if there is one.
	Cause error
}

// Unwrap returns the Cause.
func (p *Problem) Unwrap() error { return p.Cause }

// ProblemAt makes a Problem at the start of a range.
func ProblemAt(where hcl.Range, reason string) *Problem {
	return &Problem{File: where.Filename, Line: where.Start.Line, Reason: reason}
}

// Place is "file:line", or the file alone.
func (p *Problem) Place() string {
	if p.Line == 0 {
		return console.PrintableLine(p.File)
	}
	return console.PrintableLine(p.File) + ":" + strconv.Itoa(p.Line)
}

func (p *Problem) Error() string { return p.Place() + ": " + console.Printable(p.Reason) }

// File is a parsed file.
type File struct {
	Name string
	// Source is what the ranges point into: the content without a byte-order mark.
	Source []byte
	Body   hcl.Body
	// Calls lists every function that the file calls, in templates too.
	Calls []Call
	// Templates lists the strings of a JSON file that hold any of those calls.
	Templates []Template
}

// Template is a JSON string, without its quotes and escapes.
type Template struct {
	Source []byte
	Line   int
}

// Call is a function's name, without its namespace, and where it is called.
type Call struct {
	Name string
	Line int
}

// WithoutBOM drops the mark that Windows editors put before UTF-8.
func WithoutBOM(src []byte) []byte { return bytes.TrimPrefix(src, []byte("\uFEFF")) }

// TooLarge is the Problem of a file past its size limit.
func TooLarge(name string, maxBytes int) *Problem {
	return &Problem{File: name, Line: 1, Reason: message.FileTooLarge.With(strconv.Itoa(maxBytes >> 10))}
}

// Parse reads native syntax, or JSON where the name ends in ".json". Its error
// is a [*Problem].
func Parse(name string, src []byte, maxBytes int) (*File, error) {
	if len(src) > maxBytes {
		return nil, TooLarge(name, maxBytes)
	}
	if problem := checkSaving(name, src); problem != nil {
		return nil, problem
	}
	parse := parseNative
	if isJSON(name) {
		parse = parseJSON
	}
	file, problem := parse(name, WithoutBOM(src))
	if problem == nil {
		return file, nil
	}
	return nil, cmp.Or(checkConflict(name, src), problem)
}

// ParseExpression reads one expression. Its error is a [*Problem].
func ParseExpression(name string, src []byte, maxBytes int) (hclsyntax.Expression, error) {
	return parseWith(hclsyntax.LexExpression, hclsyntax.ParseExpression, name, src, maxBytes)
}

// ParseTemplate reads a string's content, which is how JSON holds an expression. Its error is a [*Problem].
func ParseTemplate(name string, src []byte, maxBytes int) (hclsyntax.Expression, error) {
	return parseWith(hclsyntax.LexTemplate, hclsyntax.ParseTemplate, name, src, maxBytes)
}

type (
	lexer  func(src []byte, name string, start hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)
	parser func(src []byte, name string, start hcl.Pos) (hclsyntax.Expression, hcl.Diagnostics)
)

func parseWith(lex lexer, parse parser, name string, src []byte, maxBytes int) (hclsyntax.Expression, error) {
	if len(src) > maxBytes {
		return nil, TooLarge(name, maxBytes)
	}
	tokens, _ := lex(src, name, hcl.InitialPos) // the parser repeats these diagnostics
	if problem := cmp.Or(checkCharacters(tokens), checkLimits(tokens, false)); problem != nil {
		return nil, problem
	}
	expr, diags := parse(src, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, FirstError(name, diags)
	}
	return expr, nil
}

func parseNative(name string, src []byte) (*File, *Problem) {
	tokens, _ := hclsyntax.LexConfig(src, name, hcl.InitialPos) // the parser repeats these diagnostics
	if problem := cmp.Or(checkCharacters(tokens), checkLimits(tokens, true)); problem != nil {
		return nil, problem
	}
	called := calls(tokens)
	file, diags := hclsyntax.ParseConfig(src, name, hcl.InitialPos)
	if diags.HasErrors() {
		return nil, FirstError(name, diags)
	}
	return &File{Name: name, Source: src, Body: file.Body, Calls: called}, nil
}

// FirstError turns the first error among diags into a Problem, or gives nil.
// Later errors mostly follow from the first.
func FirstError(name string, diags hcl.Diagnostics) *Problem {
	for _, diag := range diags {
		if diag.Severity != hcl.DiagError {
			continue
		}
		problem := &Problem{File: name, Reason: diag.Summary + ": " + diag.Detail}
		if diag.Subject != nil {
			problem.Line = diag.Subject.Start.Line
		}
		return problem
	}
	return nil
}
