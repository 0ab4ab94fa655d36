package explain

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// argument is a "name = expr" with the text of its file.
type argument struct {
	name  string
	expr  hcl.Expression
	where hcl.Range
	src   []byte
}

// scope says what an expression may hold.
type scope bool

const (
	constants  scope = false // a var file or a default
	references scope = true  // a module block
)

// given is a value as it was written. What is not a literal is unknown.
type given struct {
	value    cty.Value
	where    hcl.Range
	key      string // its name in the object around it
	spelling string // of a number
	shape    shape
	parts    []*given
	open     bool // an object with computed keys, which parts leaves out
}

type shape int

const (
	single shape = iota
	sequence
	keyed
)

func (a *argument) read(in scope) (*given, error) {
	whole, err := a.readPart(a.expr, in)
	if err != nil {
		return nil, withoutQuotes(err)
	}
	whole.where = a.where
	return whole, nil
}

func (a *argument) readPart(expr hcl.Expression, in scope) (*given, error) {
	if parentheses, ok := expr.(*hclsyntax.ParenthesesExpr); ok {
		return a.readPart(parentheses.Expression, in)
	}
	// Not hcl.ExprMap and hcl.ExprList, which would word an error for every other expression.
	if object, ok := expr.(interface{ ExprMap() []hcl.KeyValuePair }); ok {
		if items := object.ExprMap(); items != nil {
			return a.readObject(expr, items, in)
		}
	}
	var elements []hcl.Expression
	if list, ok := expr.(interface{ ExprList() []hcl.Expression }); ok {
		elements = list.ExprList()
	}
	g := &given{where: expr.Range()}
	if elements == nil {
		var err error
		if g.value, err = literal(expr, in); err == nil && g.value.Type() == cty.Number {
			g.spelling = strings.Join(strings.Fields(string(expr.Range().SliceBytes(a.src))), "")
		}
		return g, err
	}
	values := make([]cty.Value, len(elements))
	for i, element := range elements {
		part, err := a.readPart(element, in)
		if err != nil {
			return nil, err
		}
		g.parts, values[i] = append(g.parts, part), part.value
	}
	g.shape, g.value = sequence, cty.TupleVal(values)
	return g, nil
}

func (a *argument) readObject(expr hcl.Expression, items []hcl.KeyValuePair, in scope) (*given, error) {
	g := &given{where: expr.Range(), shape: keyed, value: cty.DynamicVal}
	values := map[string]cty.Value{}
	for _, item := range slices.Backward(items) { // of two equal keys, the later counts
		key, err := literal(item.Key, in)
		if err != nil {
			return nil, err
		}
		if key, err = convert.Convert(key, cty.String); err != nil || key.IsNull() {
			return nil, safehcl.ProblemAt(item.Key.Range(), message.ExplainBadKey.String())
		}
		part, err := a.readPart(item.Value, in)
		if err != nil {
			return nil, err
		}
		if !key.IsKnown() {
			g.open = true
			continue
		}
		part.key, part.where = key.AsString(), item.Key.Range()
		if _, repeated := values[part.key]; !repeated {
			g.parts, values[part.key] = append(g.parts, part), part.value
		} else if !isNative(expr) {
			return nil, safehcl.ProblemAt(part.where, message.ExplainRepeatedKey.String())
		}
	}
	slices.Reverse(g.parts)
	if !g.open {
		g.value = cty.ObjectVal(values)
	}
	return g, nil
}

// literal evaluates a literal. Any other expression that the engine allows is unknown.
func literal(expr hcl.Expression, in scope) (cty.Value, error) {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok && !key.ForceNonLiteral && hcl.ExprAsKeyword(key) != "" {
		return cty.StringVal(hcl.ExprAsKeyword(key)), nil
	}
	result, err := safehcl.Literal(expr)
	if problem, ok := errors.AsType[*safehcl.Problem](err); ok && problem.Reason == message.NotLiteral.String() {
		if in == constants && !isConstant(expr.(hclsyntax.Expression)) {
			return cty.NilVal, safehcl.ProblemAt(expr.Range(), message.ExplainNotConstant.String())
		}
		return cty.DynamicVal, nil
	}
	if err == nil && in == references && !isNative(expr) && result.Type() == cty.String {
		// Here a JSON string is a template. guard.Parse has checked its limits.
		template, diags := hclsyntax.ParseTemplate([]byte(result.AsString()), expr.Range().Filename, expr.Range().Start)
		if diags.HasErrors() {
			return cty.NilVal, safehcl.FirstError(expr.Range().Filename, diags)
		}
		return literal(template, in)
	}
	return result, err
}

func isConstant(expr hclsyntax.Expression) bool {
	constant := len(expr.Variables()) == 0
	_ = hclsyntax.VisitAll(expr, func(node hclsyntax.Node) hcl.Diagnostics {
		if _, isCall := node.(*hclsyntax.FunctionCallExpr); isCall {
			constant = false
		}
		return nil
	})
	return constant
}

func isNative(expr hcl.Expression) bool {
	_, native := expr.(hclsyntax.Expression)
	return native
}

var quotedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\[^']+)'`)

// withoutQuotes takes the words that a parser quotes out of its complaint. In a
// file that does not parse, nobody can tell which of them are sensitive.
func withoutQuotes(err error) error {
	problem, ok := errors.AsType[*safehcl.Problem](err)
	if !ok {
		return err
	}
	reason := quotedText.ReplaceAllStringFunc(problem.Reason, func(quoted string) string {
		if strings.Trim(quoted, `"'=:,.{}[]()$%~<-`) == "" {
			return quoted // HCL's own punctuation
		}
		return `"..."`
	})
	return &safehcl.Problem{File: problem.File, Line: problem.Line, Reason: reason}
}
