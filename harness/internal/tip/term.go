package tip

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/safehcl"
)

// term is a part of an expression, in one form for all kinds, so that a tip can ask
// in a line for a shape such as length(x) >= 0. Parentheses and "${ }" are no terms.
type term struct {
	hclsyntax.Expression
	kind string
	// name is that of a call's function, or an operation's sign.
	name string
	// path is a reference's steps, and root the name that it begins with.
	path hcl.Traversal
	root string
	// parts are x, y and z in the example of the kind. An object's go on with its next key and value.
	parts []*term
	// outer is nil for the whole expression.
	outer         *term
	inParentheses bool
	source        []byte
}

// The kinds of term, each by an example.
const (
	aCall       = "f(x, y)"
	anOperation = "x + y"
	aNegation   = "!x"
	aChoice     = "x ? y : z"
	aLoop       = "[for _ in x : y if z]"
	aSplat      = "x[*]"
	aReference  = "var.a[0]"
	anIndex     = "(x)[y]"
	aTuple      = "[x, y]"
	anObject    = "{ x = y }"
	aString     = `"a"`
	aLiteral    = "1"
)

var signs = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalOr: "||", hclsyntax.OpAdd: "+",
	hclsyntax.OpEqual: "==", hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpNotEqual: "!=", hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
}

// termOf converts a syntax tree, whose ranges point into source. A nil tree gives a term of no kind.
func termOf(tree hclsyntax.Expression, source []byte) *term {
	t := &term{Expression: tree, source: source}
	switch tree := tree.(type) {
	case nil:
		t.Expression = &hclsyntax.AnonSymbolExpr{} // it has no text and no value
	case *hclsyntax.ParenthesesExpr:
		t = termOf(tree.Expression, source)
		t.inParentheses = true
	case *hclsyntax.TemplateWrapExpr:
		t = termOf(tree.Wrapped, source)
	case *hclsyntax.LiteralValueExpr:
		t.kind = aLiteral
	case *hclsyntax.ScopeTraversalExpr:
		t.kind, t.path, t.root = aReference, tree.Traversal, tree.Traversal.RootName()
	case *hclsyntax.FunctionCallExpr:
		t.name = tree.Name
		t.add(aCall, tree.Args...)
		if t.is("convert") && len(t.parts) == 2 {
			t.parts = t.parts[:1] // the other argument is a type, and no expression
		}
	case *hclsyntax.BinaryOpExpr:
		t.name = signs[tree.Op]
		t.add(anOperation, tree.LHS, tree.RHS)
	case *hclsyntax.UnaryOpExpr:
		t.add(aNegation, tree.Val)
	case *hclsyntax.ConditionalExpr:
		t.add(aChoice, tree.Condition, tree.TrueResult, tree.FalseResult)
	case *hclsyntax.ForExpr:
		t.add(aLoop, tree.CollExpr, tree.ValExpr, tree.CondExpr, tree.KeyExpr)
	case *hclsyntax.SplatExpr:
		t.add(aSplat, tree.Source, tree.Each)
	case *hclsyntax.IndexExpr:
		t.add(anIndex, tree.Collection, tree.Key)
	case *hclsyntax.RelativeTraversalExpr:
		t.add(anIndex, tree.Source)
	case *hclsyntax.TemplateExpr:
		t.add(aString, tree.Parts...)
	case *hclsyntax.TemplateJoinExpr:
		t.add(aString, tree.Tuple)
	case *hclsyntax.TupleConsExpr:
		t.add(aTuple, tree.Exprs...)
	case *hclsyntax.ObjectConsExpr:
		t.kind = anObject
		for _, item := range tree.Items {
			t.add(anObject, item.KeyExpr, item.ValueExpr)
		}
	case *hclsyntax.ObjectConsKeyExpr:
		if hcl.ExprAsKeyword(tree) == "" { // a plain name is no reference here
			t.add("", tree.Wrapped)
		}
	}
	return t
}

func (t *term) add(kind string, parts ...hclsyntax.Expression) {
	t.kind = kind
	for _, tree := range parts {
		part := termOf(tree, t.source)
		part.outer, t.parts = t, append(t.parts, part)
	}
}

// is reports whether there is a term, with one of these kinds, functions or signs.
func (t *term) is(words ...string) bool {
	return t != nil && (slices.Contains(words, t.kind) || slices.Contains(words, t.name))
}

func (t *term) isOrdering() bool { return t.is("<", "<=", ">", ">=") }

// part gives a term of no kind where there is no such part, so a question can go on past it.
func (t *term) part(i int) *term {
	if i >= len(t.parts) {
		return termOf(nil, nil)
	}
	return t.parts[i]
}

// declaredBy gives the loop that declares a reference's root, and whether as its key. It gives nil if none does.
func (t *term) declaredBy() (_ *term, isKey bool) {
	for inner := t; inner.outer != nil; inner = inner.outer {
		loop, isLoop := inner.outer.Expression.(*hclsyntax.ForExpr)
		if isLoop && inner != inner.outer.part(0) && (t.root == loop.KeyVar || t.root == loop.ValVar) {
			return inner.outer, t.root == loop.KeyVar
		}
	}
	return nil, false
}

func (t *term) text() string { return string(t.Range().SliceBytes(t.source)) }

// literal gives the value, which is unknown if the term computes something.
func (t *term) literal() cty.Value {
	if value, err := safehcl.Literal(t.Expression); err == nil {
		return value
	}
	return cty.DynamicVal
}

// has reports whether a test holds for the term or for any inside it.
func (t *term) has(test func(*term) bool) bool {
	return test(t) || slices.ContainsFunc(t.parts, func(part *term) bool { return part.has(test) })
}

// first gives the first tip that the term or any inside it earns on a line, outermost first.
func (t *term) first(line int, tipFor func(*term) string) (tip string) {
	t.has(func(part *term) bool {
		if reaches(part.Range(), line) {
			tip = tipFor(part)
		}
		return tip != ""
	})
	return tip
}

// anyLine is for an error whose line is not known, or is not counted as the tree's are.
const anyLine = 0

func reaches(where hcl.Range, line int) bool { return line == anyLine || covers(where, line) }

func covers(where hcl.Range, line int) bool {
	return where.Start.Line <= line && line <= where.End.Line
}
