package trace

import (
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	hcljson "github.com/hashicorp/hcl/v2/json"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"go.yaml.in/yaml/v3"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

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
	if f.marks.Has(Hidden) {
		f.secrets.Add(placeOfFile(result.file))
	}
	return result
}

// placeOfFile stands for a data file among the [Secrets], by whatever path it is reached.
func placeOfFile(path string) hcl.Range { return hcl.Range{Filename: filepath.Base(path)} }

// decode evaluates jsondecode or yamldecode.
func (f frame) decode(arg *Value, isYAML bool) *Value {
	document := f.key(arg)
	if arg.file != "" {
		document = f.decodeFile(decodedFile{path: arg.file, moduleDir: f.scope.dir, isYAML: isYAML}, arg.Marks)
		document = document.Marked(f.secrets.Marks(placeOfFile(arg.file)))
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
	name, content, err := f.host.ReadDataFile(file.path, file.moduleDir)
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

// decodeYAML takes the value from the engines' library, and the places from
// yaml/v3, since the former keeps none.
func (f frame) decodeYAML(content []byte, name string) (*Value, error) {
	var root yaml.Node
	if yaml.Unmarshal(content, &root) != nil || len(root.Content) == 0 {
		if _, err := ctyyaml.Standard.ImpliedType(content); err != nil {
			return nil, errMalformed
		}
		return nil, message.ExplainNotDecoded.Err()
	}
	limit := safehcl.YAMLLimit{MaxValues: maxValues, TooMany: message.ExplainTooManyValues, Weigh: weigh}
	_, err := limit.Check(root.Content[0])
	f.Spend(limit.Values)
	if err != nil {
		return nil, err
	}
	value, err := ctyyaml.YAMLDecodeFunc.Call([]cty.Value{cty.StringVal(string(content))})
	if err != nil {
		return nil, errMalformed
	}
	return yamlFile{f, name}.locate(value, root.Content[0]), nil
}

// weigh returns the number of values that a node counts for, and refuses a number such as 1e9_999_999.
func weigh(node *yaml.Node) (int, error) {
	for pair := range slices.Chunk(node.Content, 2) {
		if len(pair) == 2 && pair[0].Tag == "!!merge" && resolveAlias(pair[1]).Kind == yaml.SequenceNode {
			// The engines refuse <<: [*a, *b], but their next version of the library accepts it.
			return 0, message.ExplainNotDecoded.Err()
		}
	}
	mayBeNumber := !isQuoted(node) && strings.ContainsAny(node.Value, "0123456789")
	if mayBeNumber && becomesHugeNumber(cty.StringVal(strings.ReplaceAll(node.Value, "_", ""))) {
		return 0, errHugeNumber
	}
	return 1 + len(node.Value)/bytesPerValue, nil
}

// isQuoted reports whether a scalar is written in a style that always gives a string.
func isQuoted(node *yaml.Node) bool { return node.Style != 0 && node.Style&yaml.TaggedStyle == 0 }

type yamlFile struct {
	frame
	name string
}

func (y yamlFile) at(node *yaml.Node) hcl.Range {
	return y.place(hcl.Range{Filename: y.name, Start: hcl.Pos{Line: node.Line, Column: node.Column}})
}

func resolveAlias(node *yaml.Node) *yaml.Node { return cmp.Or(node.Alias, node) }

// locate returns each part of a decoded value the place of its node.
func (y yamlFile) locate(value cty.Value, node *yaml.Node) *Value {
	node = resolveAlias(node)
	where := y.at(node)
	switch {
	case !safehcl.InRange(value):
		return Unchecked(where, errHugeNumber)
	case value.IsNull():
		return single(value, where)
	case value.Type().IsObjectType() && node.Kind == yaml.MappingNode:
		return y.mapping(value, node)
	case value.Type().IsTupleType() && value.LengthInt() == len(node.Content):
		parts := make([]Part, len(node.Content))
		for i, element := range value.AsValueSlice() {
			parts[i] = Part{Where: y.at(node.Content[i]), Value: y.locate(element, node.Content[i])}
		}
		return container(Sequence, parts, false, where)
	case !value.Type().IsPrimitiveType():
		return Unknown(where) // the two parsers disagree
	}
	v, printed := single(value, where), safehcl.Format(value)
	if value.Type() == cty.String {
		printed = value.AsString()
	}
	if node.Style == 0 && !strings.EqualFold(printed, cty.NormalizeString(node.Value)) {
		v.Spelling, v.Respelled = node.Value, true
	} else if value.Type() != cty.String {
		v.Spelling = node.Value
	}
	return v
}

// yamlEntry is a key and a value of a mapping, or of one that "<<" merges into it.
type yamlEntry struct{ key, value, mapping *yaml.Node }

func yamlEntries(node *yaml.Node) (entries []yamlEntry) {
	node = resolveAlias(node)
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[0].Tag == "!!merge" {
			entries = append(entries, yamlEntries(pair[1])...)
		} else {
			entries = append(entries, yamlEntry{key: pair[0], value: pair[1], mapping: node})
		}
	}
	return entries
}

func (y yamlFile) mapping(value cty.Value, node *yaml.Node) *Value {
	var parts []Part
	var losses []KeyLoss
	last := map[string]yamlEntry{}
	for _, entry := range slices.Backward(yamlEntries(node)) {
		key, where := decodedKey(entry.key, value.Type()), y.at(entry.key)
		if !value.Type().HasAttribute(key) {
			continue
		}
		if later, repeated := last[key]; repeated {
			// Replacing a merged key is the point of "<<".
			if later.mapping == entry.mapping && later.key != entry.key {
				losses = append(losses, KeyLoss{Key: key, Where: where, RepeatedAt: new(y.at(later.key))})
			}
			continue
		}
		if key != cty.NormalizeString(entry.key.Value) {
			losses = append(losses, KeyLoss{Key: key, Where: where, Spelling: entry.key.Value})
		}
		last[key] = entry
		parts = append(parts, Part{Key: key, Where: where, Value: y.locate(value.GetAttr(key), entry.value)})
	}
	slices.Reverse(parts)
	result := container(Keyed, parts, len(parts) != value.LengthInt(), y.at(node))
	for _, loss := range slices.Backward(losses) {
		y.loseKey(result, loss)
	}
	return result
}

// decodedKey is the attribute of an object that a key node has become.
func decodedKey(node *yaml.Node, object cty.Type) string {
	if !object.HasAttribute(node.Value) {
		decoded, err := ctyyaml.Standard.Unmarshal([]byte(node.Value), cty.String)
		if err == nil && !decoded.IsNull() {
			return decoded.AsString()
		}
	}
	return cty.NormalizeString(node.Value)
}
