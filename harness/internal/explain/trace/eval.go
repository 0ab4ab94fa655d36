package trace

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// eval evaluates any expression. A literal is never cut short by the limit of
// steps, since the size of its file bounds it.
func (f frame) eval(expr hcl.Expression) *Value {
	f.Spend(1)
	f.where = f.place(expr.Range())
	native, isNative := expr.(hclsyntax.Expression)
	switch expr := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return f.eval(expr.Expression)
	case *hclsyntax.ObjectConsKeyExpr:
		if name := hcl.ExprAsKeyword(expr.Wrapped); name != "" && !expr.ForceNonLiteral {
			return single(cty.StringVal(name), f.where)
		}
		return f.eval(expr.Wrapped)
	// Not hcl.ExprMap and hcl.ExprList, which would word an error for every other expression.
	case interface{ ExprMap() []hcl.KeyValuePair }:
		if items := expr.ExprMap(); items != nil {
			return f.object(items, isNative || f.decoding)
		}
	}
	if list, ok := expr.(interface{ ExprList() []hcl.Expression }); ok {
		if elements := list.ExprList(); elements != nil {
			return f.tuple(elements)
		}
	}
	if !isNative || isPrimitiveLiteral(native) {
		return f.primitive(expr, isNative)
	}
	result := f.withinLimits(native)
	if result.IsUnknown() {
		f.attempt.doubts++
	}
	return result
}

// compute evaluates what is not a literal.
func (f frame) compute(expr hclsyntax.Expression) *Value {
	switch expr := expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		return f.reference(expr.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return f.traverse(f.eval(expr.Source), expr.Traversal)
	case *hclsyntax.IndexExpr:
		return f.index(f.eval(expr.Collection), f.eval(expr.Key))
	case *hclsyntax.SplatExpr:
		return f.splat(expr)
	case *hclsyntax.AnonSymbolExpr:
		return f.lookUpSymbol(splatItem)
	case *hclsyntax.ConditionalExpr:
		return f.conditional(expr)
	case *hclsyntax.ForExpr:
		return f.loop(expr)
	case *hclsyntax.FunctionCallExpr:
		return f.call(expr)
	case *hclsyntax.TemplateWrapExpr:
		return f.eval(expr.Wrapped)
	case *hclsyntax.TemplateExpr:
		return f.template(f.evalAll(expr.Parts))
	case *hclsyntax.TemplateJoinExpr:
		return f.templateLoop(expr)
	case *hclsyntax.UnaryOpExpr:
		return f.delegate(message.ExplainOperator.String(), expr.Op.Impl, f.eval(expr.Val))
	case *hclsyntax.BinaryOpExpr:
		return f.binary(expr)
	default:
		return Unknown(f.where)
	}
}

func (f frame) evalAll(exprs []hclsyntax.Expression) []*Value {
	values := make([]*Value, len(exprs))
	for i, expr := range exprs {
		values[i] = f.eval(expr)
	}
	return values
}

func isPrimitiveLiteral(expr hclsyntax.Expression) bool {
	if template, is := expr.(*hclsyntax.TemplateExpr); is {
		return template.IsStringLiteral()
	}
	if negative, is := expr.(*hclsyntax.UnaryOpExpr); is && negative.Op == hclsyntax.OpNegate {
		expr = negative.Val
	}
	_, isValue := expr.(*hclsyntax.LiteralValueExpr)
	return isValue
}

func (f frame) primitive(expr hcl.Expression, isNative bool) *Value {
	where := f.where
	value, err := safehcl.Literal(expr)
	if err != nil {
		return f.refuse(where, err)
	}
	v := single(value, where)
	f.Spend(v.size - 1)
	isTemplate := !isNative && f.scope != nil && !f.decoding
	switch {
	case value.Type() == cty.Number:
		v.Spelling = strings.Join(strings.Fields(string(expr.Range().SliceBytes(f.source))), "")
	case value.Type() == cty.String && isTemplate && strings.Contains(value.AsString(), "{"):
		// In a module's JSON file a string is a template. safehcl.Parse has checked its limits.
		f.source = []byte(value.AsString())
		start := hcl.Pos{Line: where.Start.Line, Column: where.Start.Column}
		template, diags := hclsyntax.ParseTemplate(f.source, where.Filename, start)
		if diags.HasErrors() {
			return f.refuse(where, safehcl.FirstError(where.Filename, diags))
		}
		f.Spend(len(f.source) / 2)
		return f.eval(template)
	}
	return v
}

func (f frame) tuple(elements []hcl.Expression) *Value {
	parts := make([]Part, len(elements))
	for i, element := range elements {
		parts[i] = Part{Where: f.place(element.Range()), Value: f.eval(element)}
	}
	return container(Sequence, parts, false, f.where)
}

func (f frame) object(items []hcl.KeyValuePair, mayRepeat bool) *Value {
	var parts []Part
	var marks Marks
	for _, item := range items {
		key, value := f.key(f.eval(item.Key)), f.eval(item.Value)
		marks |= key.Marks
		parts = append(parts, newPart(key, f.place(item.Key.Range()), value))
	}
	kept, replaced := lastOfEachKey(parts)
	result := container(Keyed, kept, slices.ContainsFunc(kept, func(part Part) bool { return part.Unnamed }), f.where)
	result.Marks = marks
	for _, earlier := range replaced {
		if !mayRepeat {
			return f.refuse(earlier.Where, message.ExplainRepeatedKey.Err())
		}
		later := kept[result.positions[earlier.Key]].Where
		f.loseKey(result, KeyLoss{Key: earlier.Key, Where: earlier.Where, RepeatedAt: &later})
	}
	return result
}

// loseKey records a loss in an object that is still being made.
func (e *Evaluator) loseKey(object *Value, loss KeyLoss) {
	object.size++
	object.KeyLosses = append(object.KeyLosses, loss)
	e.keyLosses = append(e.keyLosses, loss)
}

func newPart(key *Value, where hcl.Range, value *Value) Part {
	if key.IsUnknown() {
		return Part{Unnamed: true, Where: where, Value: value.Marked(Uncertain)}
	}
	return Part{Key: key.Cty.AsString(), Where: where, Implied: key.Implied, Value: value}
}

// lastOfEachKey keeps the last part with each key. The parts before an unnamed
// one become uncertain, since it may replace any of them.
func lastOfEachKey(parts []Part) (kept, replaced []Part) {
	seen := make(map[string]bool, len(parts))
	var marks Marks
	for _, part := range slices.Backward(parts) {
		part.Value = part.Value.Marked(marks)
		switch {
		case part.Unnamed:
			kept, marks = append(kept, part), Uncertain
		case seen[part.Key]:
			replaced = append(replaced, part)
		default:
			kept, seen[part.Key] = append(kept, part), true
		}
	}
	slices.Reverse(kept)
	slices.Reverse(replaced)
	return kept, replaced
}
