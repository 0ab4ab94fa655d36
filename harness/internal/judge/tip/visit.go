package tip

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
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
