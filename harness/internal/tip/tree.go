package tip

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
)

// visit calls see for every node under root, with the nodes around it, outermost first.
func visit(root hclsyntax.Node, see func(node hclsyntax.Node, around []hclsyntax.Node)) {
	_ = hclsyntax.Walk(root, &visitor{see: see}) // the visitor makes no diagnostics
}

type visitor struct {
	see    func(node hclsyntax.Node, around []hclsyntax.Node)
	around []hclsyntax.Node
}

func (v *visitor) Enter(node hclsyntax.Node) hcl.Diagnostics {
	v.see(node, v.around)
	v.around = append(v.around, node)
	return nil
}

func (v *visitor) Exit(hclsyntax.Node) hcl.Diagnostics {
	v.around = v.around[:len(v.around)-1]
	return nil
}

// firstIn gives the first tip that a part of an expression earns.
func firstIn(expr hclsyntax.Expression, tipFor func(hclsyntax.Node) string) string {
	var tip string
	visit(expr, func(node hclsyntax.Node, _ []hclsyntax.Node) {
		if tip == "" {
			tip = tipFor(node)
		}
	})
	return tip
}

// variablesIn gives the variable blocks of a file, or none if it does not parse.
func variablesIn(name string, src []byte) hcl.Blocks {
	file, err := safehcl.Parse(name, src, kata.MaxFileBytes)
	if err != nil {
		return nil
	}
	return blocksOf(file.Body, "variable", "name")
}

func blocksOf(body hcl.Body, kind string, labels ...string) hcl.Blocks {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{{Type: kind, LabelNames: labels}}})
	return content.Blocks
}

func attributeOf(body hcl.Body, name string) *hcl.Attribute {
	content, _, _ := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	return content.Attributes[name]
}

// native gives an expression's syntax tree with its source. In JSON the source
// is a string, which parse reads; the tree is nil if it cannot.
func native(expr hcl.Expression, src []byte, parse func(string, []byte, int) (hclsyntax.Expression, error)) (hclsyntax.Expression, []byte) {
	if tree, ok := expr.(hclsyntax.Expression); ok {
		return tree, src
	}
	written, isString := stringOf(expr)
	if !isString {
		return nil, nil
	}
	tree, _ := parse("", []byte(written), kata.MaxFileBytes)
	return tree, []byte(written)
}

func stringOf(expr hcl.Expression) (string, bool) {
	value, err := safehcl.Literal(expr)
	if err != nil || value.Type() != cty.String {
		return "", false
	}
	return value.AsString(), true
}

func covers(where hcl.Range, line int) bool {
	return where.Start.Line <= line && line <= where.End.Line
}
