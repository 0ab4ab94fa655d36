package tip

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/message"
)

var (
	valueWords = vocabulary{"true": "", "false": "", "null": "none nil undefined"}
	rootWords  = vocabulary{"var": "vars variable variables input inputs", "local": "", "module": ""}
	// No synonym here, and no slip of one of these names, is a function of an engine.
	functionWords = vocabulary{
		"length": "len size count", "contains": "includes include has", "alltrue": "all every", "anytrue": "any some",
		"startswith": "hasprefix beginswith", "endswith": "hassuffix", "regex": "match matches", "floor": "trunc",
		"lower": "tolower lowercase tolowercase", "upper": "toupper uppercase touppercase", "sort": "sorted",
		"tostring": "str string", "tonumber": "number float parsefloat", "tobool": "bool boolean",
		"tolist": "list", "toset": "set", "flatten": "flat", "distinct": "unique uniq", "jsonencode": "tojson",
		"keys": "", "values": "", "can": "", "try": "", "sum": "",
	}
)

// forLiteral explains an expression that stands where only a literal can.
func forLiteral(expr hclsyntax.Expression) string {
	return firstIn(expr, func(node hclsyntax.Node, _ ancestors) string {
		switch node := node.(type) {
		case *hclsyntax.FunctionCallExpr:
			return message.TipLiteralsOnly.String()
		case *hclsyntax.ScopeTraversalExpr:
			if root := node.Traversal.RootName(); rootWords.meant(root) == root {
				return message.TipLiteralsOnly.String()
			}
		}
		return forBareWord(node)
	})
}

// forBareWord explains a name that stands where only a value can.
func forBareWord(node hclsyntax.Node) string {
	name, ok := node.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return ""
	}
	word := name.Traversal.RootName()
	if meant := valueWords.meant(word); meant != "" {
		return respell(word, meant)
	}
	return message.TipBareWord.With(shown(word))
}

// forCondition explains a validation's condition that cannot give true or false.
func forCondition(condition hclsyntax.Expression) string {
	switch {
	case is[*hclsyntax.TemplateExpr](condition):
		return message.TipQuotedCondition.String()
	case is[*hclsyntax.ForExpr](condition), asCall(condition, "flatten") != nil:
		return message.TipOneResult.String()
	}
	return ""
}

// forExpression explains a part of an expression for which atFault is true.
func forExpression(expr hclsyntax.Expression, atFault func(hcl.Range) bool) string {
	return cmp.Or(
		first(expr.Variables(), func(reference hcl.Traversal) string {
			if !atFault(reference.SourceRange()) {
				return ""
			}
			return forReference(reference)
		}),
		firstIn(expr, func(node hclsyntax.Node, _ ancestors) string {
			if !atFault(node.Range()) {
				return ""
			}
			return forOperation(node)
		}))
}

// forReference explains a reference that no for expression has declared.
func forReference(reference hcl.Traversal) string {
	root := reference.RootName()
	meant := cmp.Or(rootWords.meant(root), valueWords.meant(root))
	switch {
	case meant == "" && functionWords.meant(root) == root:
		return message.TipCallForm.With(root)
	case meant == "" && !slices.Contains([]string{"count", "each", "path", "terraform", "tofu"}, root):
		return message.TipUnknownName.With(shown(root))
	case meant != "" && meant != root:
		return respell(root, meant)
	}
	if last, ok := reference[len(reference)-1].(hcl.TraverseAttr); ok && last.Name == "length" && len(reference) > 2 {
		return message.TipNoMethods.String()
	}
	return ""
}

func forOperation(node hclsyntax.Node) string {
	switch node := node.(type) {
	case *hclsyntax.FunctionCallExpr:
		if meant := functionWords.meant(node.Name); meant != "" && meant != node.Name {
			return respell(node.Name, meant)
		}
		if node.Name != "contains" || node.ExpandFinal {
			return ""
		}
		isList := is[*hclsyntax.TupleConsExpr]
		if len(node.Args) != 2 || !isList(node.Args[0]) && isList(node.Args[1]) {
			return message.TipMembership.String()
		}
	case *hclsyntax.BinaryOpExpr:
		left, _ := node.LHS.(*hclsyntax.BinaryOpExpr)
		isString := is[*hclsyntax.TemplateExpr]
		switch {
		case left != nil && isOrdering(left.Op) && isOrdering(node.Op):
			return message.TipChainedComparison.String()
		case node.Op == hclsyntax.OpAdd && (isString(node.LHS) || isString(node.RHS)):
			return message.TipJoinStrings.String()
		case node.Op == hclsyntax.OpLogicalOr && isString(node.RHS):
			return message.TipMembership.String()
		}
	}
	return ""
}
