package trace

import (
	"encoding/json"

	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfkata/harness/internal/message"
)

// FileReader reads the file at a path that is relative to the root module, for
// the module at moduleDir. It also gives the name that a report uses for the file.
type FileReader func(path, moduleDir string) (name string, content []byte, err error)

type decodedFile struct {
	path, moduleDir string
	isYAML          bool
}

// file only remembers the path. A file is read when it is decoded, so the
// content of any other file, such as a key, stays unknown.
func (f frame) file(path *Value, where hcl.Range) *Value {
	if path = f.key(path); path.IsUnknown() {
		return path
	}
	result := Unknown(where)
	result.file = path.Cty.AsString()
	return result
}

// decode evaluates jsondecode or yamldecode.
func (f frame) decode(arg *Value, isYAML bool, where hcl.Range) *Value {
	if arg.file == "" {
		if arg = f.key(arg); arg.IsUnknown() {
			return arg
		}
		return f.document([]byte(arg.Cty.AsString()), "", isYAML, where).placedAt(where, f.Evaluator)
	}
	id := decodedFile{path: arg.file, moduleDir: f.scope.dir, isYAML: isYAML}
	if f.decodedFiles[id] == nil || arg.Marks.Has(Sensitive) {
		name, content, err := f.read(arg.file, f.scope.dir)
		if err != nil {
			return Unchecked(where, err)
		}
		if arg.Marks.Has(Sensitive) { // the file's name is made from a sensitive value
			return f.document(content, "", isYAML, where).placedAt(where, f.Evaluator)
		}
		f.decodedFiles[id] = f.document(content, name, isYAML, where)
	}
	return f.decodedFiles[id]
}

func (f frame) document(content []byte, name string, isYAML bool, where hcl.Range) *Value {
	if err := f.afford(len(content) / bytesPerValue); err != nil {
		return Unchecked(where, err)
	}
	decode := f.decodeJSON
	if isYAML {
		decode = f.decodeYAML
	}
	v, err := decode(content, name)
	if err != nil {
		return Unchecked(where, err)
	}
	return v
}

// decodeJSON reads a document for its places. cty's jsondecode has the last word on whether it is valid.
func (f frame) decodeJSON(content []byte, name string) (*Value, error) {
	if !json.Valid(content) { // this also bounds the nesting for hcl's parser
		return nil, message.ExplainNotDecoded.Err()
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

// placedAt moves a document that has no file of its own to the call that decodes it.
// Each part keeps its position in the document as the End of its range, and so stays distinct.
func (v *Value) placedAt(call hcl.Range, e *Evaluator) *Value {
	move := func(where hcl.Range) hcl.Range {
		return hcl.Range{Filename: call.Filename, Start: call.Start, End: where.Start}
	}
	return v.with(func(c *Value) {
		c.Where, c.Parts, c.KeyLosses = move(v.Where), nil, nil
		for _, part := range v.Parts {
			part.Where, part.Value = move(part.Where), part.Value.placedAt(call, e)
			c.Parts = append(c.Parts, part)
		}
		for _, loss := range v.KeyLosses {
			if loss.Where = move(loss.Where); loss.RepeatedAt != nil {
				loss.RepeatedAt = &call
			}
			e.loseKey(c, loss)
		}
	})
}
