package trace

import (
	"encoding/json"
	"errors"

	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfkata/harness/internal/message"
)

// FileReader reads the file at a path that is relative to the root module, for
// the module at moduleDir. It also gives the name that a report uses for the file.
type FileReader func(path, moduleDir string) (name string, content []byte, err error)

// errMalformed is for a document that the engine cannot decode either.
var errMalformed = message.ExplainNotDecoded.Err()

type decodedFile struct {
	path, moduleDir string
	isYAML          bool
}

// file only remembers the path. A file is read when it is decoded, so the
// content of any other file, such as a key, stays unknown.
func (f frame) file(path *Value) *Value {
	path = f.key(path)
	if path.IsUnknown() {
		return path
	}
	result := Unknown(f.where)
	result.file = path.Cty.AsString()
	return result
}

// decode evaluates jsondecode or yamldecode.
func (f frame) decode(arg *Value, isYAML bool) *Value {
	document := f.key(arg)
	if arg.file != "" {
		document = f.decodeFile(decodedFile{path: arg.file, moduleDir: f.scope.dir, isYAML: isYAML}, arg.Marks)
	} else if !document.IsUnknown() {
		document = f.document([]byte(document.Cty.AsString()), "", isYAML)
	}
	if errors.Is(document.Problem, errMalformed) {
		return f.fail(errMalformed)
	}
	return document
}

func (f frame) decodeFile(file decodedFile, marks Marks) *Value {
	if document, known := f.decodedFiles[file]; known && !marks.Has(Hidden) {
		return document
	}
	name, content, err := f.read(file.path, file.moduleDir)
	switch {
	case err != nil: // the file may be there by the time that the engine runs
		return Unchecked(f.where, err)
	case marks.Has(Hidden): // the file's name is made from a sensitive value
		return f.document(content, "", file.isYAML)
	}
	f.decodedFiles[file] = f.document(content, name, file.isYAML)
	return f.decodedFiles[file]
}

// document decodes the content of the file with this name, if it has one.
func (f frame) document(content []byte, name string, isYAML bool) *Value {
	f.charge(len(content) / bytesPerValue)
	decode := f.decodeJSON
	if isYAML {
		decode = f.decodeYAML
	}
	v, err := decode(content, name)
	if err != nil {
		return Unchecked(f.where, err)
	}
	return v
}

// decodeJSON reads a document for its places. cty's jsondecode has the last word on whether it is valid.
func (f frame) decodeJSON(content []byte, name string) (*Value, error) {
	if !json.Valid(content) { // this also bounds the nesting for hcl's parser
		return nil, errMalformed
	}
	expr, diags := hcljson.ParseExpression(content, name)
	if diags.HasErrors() {
		return nil, message.ExplainNotDecoded.Err()
	}
	f.source, f.decoding = content, true
	v := f.eval(expr)
	if err := v.tooLarge(); err != nil {
		return nil, err
	}
	if _, err := stdlib.JSONDecode(cty.StringVal(string(content))); err != nil {
		return nil, message.ExplainNotDecoded.Err()
	}
	return v, nil
}

// place moves a part of a document that has no file of its own to the call that decodes
// it. The part keeps its position in the document as the End of its range, and so stays distinct.
func (f frame) place(where hcl.Range) hcl.Range {
	if where.Filename != "" {
		return where
	}
	return hcl.Range{Filename: f.where.Filename, Start: f.where.Start, End: where.Start}
}
