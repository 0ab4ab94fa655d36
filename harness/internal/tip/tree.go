package tip

import (
	"cmp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/config"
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
func firstIn(expr hclsyntax.Expression, tipFor func(hclsyntax.Node) string) (tip string) {
	visit(expr, func(node hclsyntax.Node, _ []hclsyntax.Node) { tip = cmp.Or(tip, tipFor(node)) })
	return tip
}

// variablesIn gives the variable blocks of a file, or none if it does not parse.
func variablesIn(name string, src []byte) []*config.Block {
	file, err := safehcl.Parse(name, src, kata.MaxFileBytes)
	if err != nil {
		return nil
	}
	variables, _ := config.Blocks(file, config.Variable)
	return variables
}

func covers(where hcl.Range, line int) bool {
	return where.Start.Line <= line && line <= where.End.Line
}

func isInside(part, whole hclsyntax.Node) bool { return whole.Range().Overlaps(part.Range()) }
