package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/safehcl"
)

// The kinds of block that declare a name.
const (
	Variable = "variable"
	Output   = "output"
	Call     = "module"
	Resource = "resource"
	// Local is one entry of a locals block, as a block with the one argument "value".
	Local = "locals"
)

var (
	labels = map[string][]string{
		Variable: {"name"}, Output: {"name"}, Call: {"name"}, "provider": {"name"}, "check": {"name"},
		Resource: {"type", "name"}, "data": {"type", "name"}, "ephemeral": {"type", "name"}, "action": {"type", "name"},
	}
	// innerKinds is for JSON, which does not show what is a block. "_" is the escape
	// block, whose arguments go to the called module even if one is named count.
	innerKinds = map[string][]string{
		Variable: {"validation"}, Output: {"precondition"}, Call: {"_", "lifecycle"}, "check": {"assert", "data"},
		Resource: {"lifecycle"}, "data": {"lifecycle"}, "ephemeral": {"lifecycle"},
		"lifecycle": {"precondition", "postcondition"},
	}
)

// Block is a block at the top of a file, or one inside it.
type Block struct {
	// Name is the Labels, joined by a dot.
	Kind, Name string
	Labels     []string
	// Header is the kind with the labels, and Whole runs on to the closing brace.
	Header, Whole hcl.Range
	Arguments     Arguments
	Inner         []*Block
	// Body is as it was parsed, without any override.
	Body hcl.Body
}

// IsOverride reports whether the block stands in an override file.
func (b *Block) IsOverride() bool { return isOverride(b.Header.Filename) }

// All lists the inner blocks of the given kinds.
func (b *Block) All(kinds ...string) []*Block { return ofKinds(b.Inner, kinds) }

// Schema admits the blocks of the given kinds, each with its labels.
func Schema(kinds ...string) *hcl.BodySchema {
	var schema hcl.BodySchema
	for _, kind := range kinds {
		schema.Blocks = append(schema.Blocks, hcl.BlockHeaderSchema{Type: kind, LabelNames: labels[kind]})
	}
	return &schema
}

// Blocks lists a file's blocks of the given kinds, in the order of the source.
// A malformed header gives a [*safehcl.Problem], along with the other blocks.
func Blocks(file *safehcl.File, kinds ...string) ([]*Block, error) {
	content, _, diags := file.Body.PartialContent(Schema(kinds...))
	var blocks []*Block
	for _, parsed := range content.Blocks {
		block := newBlock(parsed, file.Source, innerKinds[parsed.Type])
		if block.Kind != Local {
			blocks = append(blocks, block)
			continue
		}
		for _, local := range block.Arguments.InOrder() {
			blocks = append(blocks, &Block{
				Kind: Local, Name: local.Name, Header: local.NameRange, Whole: local.Range,
				Arguments: Arguments{"value": local},
			})
		}
	}
	if diags.HasErrors() {
		return blocks, safehcl.FirstError(file.Name, diags)
	}
	return blocks, nil
}

// Top gives all that a file holds, as one block of no kind. In JSON, only the given kinds count as blocks.
func Top(file *safehcl.File, kinds ...string) *Block {
	return newBlock(&hcl.Block{Body: file.Body}, file.Source, kinds)
}

func newBlock(parsed *hcl.Block, source []byte, kinds []string) *Block {
	b := &Block{Kind: parsed.Type, Labels: parsed.Labels, Header: parsed.DefRange, Body: parsed.Body}
	b.Name = strings.Join(b.Labels, ".")
	content, rest, _ := b.Body.PartialContent(Schema(kinds...))
	end := b.Body.MissingItemRange() // in JSON, that is the closing brace
	if native, isNative := b.Body.(*hclsyntax.Body); isNative {
		content.Blocks, end = nil, native.SrcRange
		for _, inner := range native.Blocks {
			content.Blocks = append(content.Blocks, inner.AsHCLBlock())
		}
	}
	for _, inner := range content.Blocks {
		b.Inner = append(b.Inner, newBlock(inner, source, innerKinds[inner.Type]))
	}
	attributes, _ := rest.JustAttributes() // it complains of the blocks, and still gives the rest
	if b.Kind == "" && len(attributes) == 0 && strings.HasSuffix(end.Filename, ".json") {
		attributes = attributesInArray(rest, source)
	}
	b.Arguments, b.Whole = ArgumentsOf(attributes, source), hcl.RangeBetween(b.Header, end)
	return b
}

// attributesInArray reads a JSON file whose top level is an array of objects. hcl gives
// its members only by name, and names them only in its complaints about an empty schema.
func attributesInArray(body hcl.Body, source []byte) hcl.Attributes {
	var schema hcl.BodySchema
	_, complaints := body.Content(&schema)
	for _, complaint := range complaints {
		var name string
		if json.Unmarshal(complaint.Subject.SliceBytes(source), &name) == nil {
			schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name})
		}
	}
	content, _, _ := body.PartialContent(&schema)
	return content.Attributes
}

// Argument is a "name = value".
type Argument struct {
	*hcl.Attribute
	// Source is the content of its file.
	Source []byte
	// Replaced is the argument that this one overrides, or nil.
	Replaced *Argument
}

// Arguments holds those of one block or var file, by name.
type Arguments map[string]*Argument

// ArgumentsOf pairs attributes with the source of their file.
func ArgumentsOf(attributes hcl.Attributes, source []byte) Arguments {
	arguments := make(Arguments, len(attributes))
	for name, attribute := range attributes {
		arguments[name] = &Argument{Attribute: attribute, Source: source}
	}
	return arguments
}

// InOrder lists the arguments by file, and then as they stand in it.
func (all Arguments) InOrder() []*Argument {
	return slices.SortedFunc(maps.Values(all), func(a, b *Argument) int { return Compare(a.Range, b.Range) })
}

// Literal gives the value, or cty.DynamicVal if the argument is nil or computes something.
func (a *Argument) Literal() cty.Value {
	if a != nil {
		if value, err := safehcl.Literal(a.Expr); err == nil {
			return value
		}
	}
	return cty.DynamicVal
}

// Text gives the value of an argument that is there, and is a literal string.
func (a *Argument) Text() (string, bool) {
	if a == nil {
		return "", false
	}
	return safehcl.Text(a.Expr)
}

// Tree gives the value's syntax tree, and the source that its ranges point into.
// In JSON the tree is that of a string's template, and nil for any other value.
func (a *Argument) Tree() (hclsyntax.Expression, []byte, error) {
	if tree, isNative := a.Expr.(hclsyntax.Expression); isNative {
		return tree, a.Source, nil
	}
	text, isString := a.Text()
	if !isString {
		return nil, nil, nil
	}
	tree, err := safehcl.ParseTemplate(a.Range.Filename, []byte(text), len(text))
	return tree, []byte(text), err
}

// TypeTree is Tree for a variable's type, which JSON holds as a bare expression in a string.
func (a *Argument) TypeTree() (hclsyntax.Expression, []byte, error) {
	text, isString := a.Text()
	if _, isNative := a.Expr.(hclsyntax.Expression); isNative || !isString {
		return a.Tree()
	}
	source := append(bytes.Repeat([]byte("\n"), a.Range.Start.Line-1), text...) // the blank lines keep its line number
	tree, err := safehcl.ParseExpression(a.Range.Filename, source, len(source))
	return tree, source, err
}

// Compare orders two places by file, line and column.
func Compare(a, b hcl.Range) int {
	return cmp.Or(cmp.Compare(a.Filename, b.Filename), comparePositions(a.Start, b.Start))
}

// Holds reports whether a position in a file lies in a range. It goes by line and
// column, since an engine's error has no byte offset.
func Holds(where hcl.Range, file string, pos hcl.Pos) bool {
	return where.Filename == file && comparePositions(where.Start, pos) <= 0 && comparePositions(pos, where.End) < 0
}

func comparePositions(a, b hcl.Pos) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }
