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
	called, problem := scanJSON(name, src)
	if problem != nil {
		return nil, problem
	}
	file, diags := hcljson.Parse(src, name)
	if diags.HasErrors() {
		return nil, FirstError(name, diags)
	}
	return &File{Name: name, Source: src, Body: file.Body, Calls: called}, nil
}

// jsonComment matches a comment, in any of HCL's three forms, that follows a token.
var jsonComment = regexp.MustCompile(`^[\s,:]*(//|/\*|#)`)

// scanJSON checks the nesting, and looks inside every string: in HCL's JSON
// syntax a string is a template, and the one under "type" is an expression.
func scanJSON(name string, src []byte) ([]Call, *Problem) {
	decoder := json.NewDecoder(bytes.NewReader(src))
	decoder.UseNumber()
	var called []Call
	var previous json.Token
	depth, line, counted := 0, 1, 0
	for {
		token, err := decoder.Token()
		line += bytes.Count(src[counted:decoder.InputOffset()], []byte("\n"))
		counted = int(decoder.InputOffset())
		switch {
		case errors.Is(err, io.EOF):
			return called, nil
		case err != nil && jsonComment.Match(src[counted:]):
			line += bytes.Count(jsonComment.Find(src[counted:]), []byte("\n"))
			return nil, &Problem{File: name, Line: line, Reason: message.JSONComment.String()}
		case err != nil && counted < len(src) && src[counted] >= utf8.RuneSelf:
			return nil, &Problem{File: name, Line: line, Reason: describeCharacter(src[counted:])}
		case err != nil:
			return nil, &Problem{File: name, Line: line, Reason: "Invalid JSON: " + err.Error()}
		}
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		if depth > MaxNesting {
			return nil, &Problem{File: name, Line: line, Reason: message.NestedTooDeep.With(strconv.Itoa(MaxNesting))}
		}
		if text, isString := token.(string); isString {
			inside, problem := scanString(text, previous == "type")
			if problem != nil {
				return nil, &Problem{File: name, Line: line, Reason: problem.Reason}
			}
			for _, call := range inside {
				called = append(called, Call{Name: call.Name, Line: line})
			}
		}
		previous = token
	}
}

func scanString(text string, mayBeType bool) ([]Call, *Problem) {
	if mayBeType {
		tokens, _ := hclsyntax.LexExpression([]byte(text), "", hcl.InitialPos)
		if problem := checkLimits(tokens, false); problem != nil {
			return nil, problem
		}
	}
	tokens, _ := hclsyntax.LexTemplate([]byte(text), "", hcl.InitialPos)
	return calls(tokens), checkLimits(tokens, false)
}
