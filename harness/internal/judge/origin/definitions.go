package origin

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
)

// definition is an argument of a block.
type definition struct {
	// block is an address such as "output.total" or "module.pool". That of every locals block is "local".
	block, name string
	expr        hcl.Expression
}

var blocksWithExpressions = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "locals"},
	{Type: "output", LabelNames: []string{"name"}},
	{Type: "module", LabelNames: []string{"name"}},
	{Type: "resource", LabelNames: []string{"type", "name"}},
}}

func parseDefinitions(files kata.Files, dir string) []definition {
	var definitions []definition
	for name, src := range files {
		if path.Dir(name) != dir || !kata.IsConfig(name) {
			continue
		}
		file, err := safehcl.Parse(name, src, kata.MaxFileBytes)
		if err != nil {
			continue // the allow-list has parsed it already
		}
		content, _, _ := file.Body.PartialContent(blocksWithExpressions)
		for _, block := range content.Blocks {
			arguments, _ := block.Body.JustAttributes() // it complains of nested blocks, and still gives the arguments
			for name, argument := range arguments {
				definitions = append(definitions, definition{addressOf(block), name, argument.Expr})
			}
		}
	}
	return definitions
}

func addressOf(block *hcl.Block) string {
	switch block.Type {
	case "locals":
		return "local"
	case "resource":
		return strings.Join(block.Labels, ".")
	default:
		return block.Type + "." + block.Labels[0]
	}
}

// partAt narrows an expression to the smallest part around a position that has
// references, and none to the names of an enclosing for. An error's position is
// only where it starts, so of several parts that start there the largest counts.
func partAt(whole hcl.Expression, pos hcl.Pos) hcl.Expression {
	tree, isNative := whole.(hclsyntax.Expression)
	if !isNative {
		return whole
	}
	var roots []string
	for _, reference := range whole.Variables() {
		roots = append(roots, reference.RootName())
	}
	part := whole
	_ = hclsyntax.VisitAll(tree, func(node hclsyntax.Node) hcl.Diagnostics { // outermost first, and without diagnostics
		expr, isExpression := node.(hclsyntax.Expression)
		if !isExpression || compare(part.Range().Start, pos) == 0 || !holds(expr.Range(), whole.Range().Filename, pos) {
			return nil
		}
		references := expr.Variables()
		if len(references) > 0 && !slices.ContainsFunc(references, func(r hcl.Traversal) bool { return !slices.Contains(roots, r.RootName()) }) {
			part = expr
		}
		return nil
	})
	return part
}

// holds goes by line and column, since an engine's error has no byte offset.
func holds(where hcl.Range, file string, pos hcl.Pos) bool {
	return where.Filename == file && compare(where.Start, pos) <= 0 && compare(pos, where.End) < 0
}

func compare(a, b hcl.Pos) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }
