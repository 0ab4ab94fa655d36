package safehcl

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"

	"tfkata/harness/internal/message"
)

func parseJSON(name string, src []byte) (*File, *Problem) {
	file := &File{Name: name, Source: src}
	if line, reason := file.scanJSON(); reason != "" {
		return nil, &Problem{File: name, Line: line, Reason: reason}
	}
	parsed, diags := hcljson.Parse(src, name)
	if diags.HasErrors() {
		return nil, FirstError(name, diags)
	}
	file.Body = parsed.Body
	return file, nil
}

// jsonComment matches `, // note`: a comment, in any of HCL's three forms, that follows a token.
var jsonComment = regexp.MustCompile(`^[\s,:]*(//|/\*|#)`)

// scanJSON checks the nesting, and looks inside every string: in HCL's JSON syntax a string
// is a template, and the one under "type" is an expression. It returns any reason to refuse the file.
func (f *File) scanJSON() (line int, reason string) {
	decoder := json.NewDecoder(bytes.NewReader(f.Source))
	decoder.UseNumber()
	var previous json.Token
	depth, line, counted := 0, 1, 0
	for {
		token, err := decoder.Token()
		line += bytes.Count(f.Source[counted:decoder.InputOffset()], newline)
		counted = int(decoder.InputOffset())
		rest := f.Source[counted:]
		switch {
		case errors.Is(err, io.EOF):
			return line, ""
		case err != nil && jsonComment.Match(rest):
			return line + bytes.Count(jsonComment.Find(rest), newline), message.JSONComment.String()
		case err != nil && len(rest) > 0 && rest[0] >= utf8.RuneSelf:
			return line, describeCharacter(rest)
		case err != nil:
			return line, "Invalid JSON: " + err.Error()
		case token == json.Delim('{'), token == json.Delim('['):
			depth++
		case token == json.Delim('}'), token == json.Delim(']'):
			depth--
		}
		if depth > MaxNesting {
			return line, message.NestedTooDeep.With(strconv.Itoa(MaxNesting))
		}
		if text, isString := token.(string); isString {
			if problem := f.scanString(Template{[]byte(text), line}, previous == "type"); problem != nil {
				return line, problem.Reason
			}
		}
		previous = token
	}
}

func (f *File) scanString(text Template, mayBeType bool) *Problem {
	if mayBeType {
		tokens, _ := hclsyntax.LexExpression(text.Source, "", hcl.InitialPos)
		if problem := checkLimits(tokens, false); problem != nil {
			return problem
		}
	}
	tokens, _ := hclsyntax.LexTemplate(text.Source, "", hcl.InitialPos)
	called := calls(tokens)
	for _, call := range called {
		f.Calls = append(f.Calls, Call{call.Name, text.Line})
	}
	if called != nil {
		f.Templates = append(f.Templates, text)
	}
	return checkLimits(tokens, false)
}
