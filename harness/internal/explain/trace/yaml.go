package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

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

// weigh gives the number of values that a node counts for, and refuses a number such as 1e9_999_999.
func weigh(node *yaml.Node) (int, error) {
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

// locate gives each part of a decoded value the place of its node.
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
	if node.Kind == yaml.SequenceNode {
		for _, merged := range node.Content {
			entries = append(entries, yamlEntries(merged)...)
		}
		return entries
	}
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
