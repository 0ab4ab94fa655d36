package explain

import (
	"bytes"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// declare reads a variable block. nullable holds unless the block sets it.
func (r *run) declare(b *block, nullable bool) (*variable, error) {
	v := &variable{name: b.name, where: b.where, target: constraint.Of(constraint.Any), nullable: b.flag("nullable", nullable)}
	if b.flag("sensitive", false) || b.flag("ephemeral", false) {
		v.marks = trace.Sensitive
	}
	if written := b.arguments["type"]; written != nil {
		v.hasType = true
		if err := r.readType(v, written); err != nil && v.marks.Has(trace.Sensitive) {
			return nil, withoutQuotes(err)
		} else if err != nil {
			return nil, err
		}
	}
	if written := b.arguments["default"]; written != nil {
		return v, r.readDefault(v, written)
	}
	return v, nil
}

func (r *run) readDefault(v *variable, written *argument) error {
	w := &walk{report: newDraft()}
	fallback, err := r.receiveConstant(w, v, written)
	if err != nil {
		return err
	}
	for _, e := range w.report.entries {
		switch {
		case e.Kind == Blocked:
			return safehcl.ProblemAt(e.identity.where, message.ExplainBadDefault.With(e.Path, e.Detail))
		case e.Weight == Loss, e.Kind == Unknown:
			v.defaultFindings = append(v.defaultFindings, e)
		case e.Kind == Converted:
			e.Weight = Routine
			v.defaultFindings = append(v.defaultFindings, e)
		}
	}
	v.fallback, v.shownDefault = fallback, show(fallback.arrives, v.marks)
	return nil
}

// flag reads a setting such as sensitive. One that is no literal counts as
// true, which hides more and blocks less.
func (b *block) flag(name string, otherwise bool) bool {
	if b.arguments[name] == nil {
		return otherwise
	}
	written, err := safehcl.Literal(b.arguments[name].Expr)
	if err == nil {
		written, err = convert.Convert(written, cty.Bool)
	}
	return err != nil || !written.RawEquals(cty.False)
}

// shorthands are the types that the engines know and typeexpr does not.
var shorthands = map[string]cty.Type{"string": cty.String, "list": cty.List(constraint.Any), "map": cty.Map(constraint.Any)}

func (r *run) readType(v *variable, written *argument) error {
	expr, native := written.Expr.(hclsyntax.Expression)
	keyword, src := hcl.ExprAsKeyword(written.Expr), written.Source
	if quoted, isString := literalString(written); isString && native {
		if _, known := shorthands[quoted]; known {
			keyword = quoted
			r.report.note(message.ExplainQuotedType.With(placeOf(written.where), quoted))
		}
	} else if isString {
		// In JSON the type is native syntax inside a string. The blank lines keep its line number.
		src = append(bytes.Repeat([]byte("\n"), written.where.Start.Line-1), quoted...)
		var err error
		if expr, err = safehcl.ParseExpression(written.where.Filename, src, MaxFileBytes); err != nil {
			return err
		}
	} else if !native {
		expr = &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: written.where} // for typeexpr to refuse
	}
	if shorthand, known := shorthands[keyword]; known {
		v.target.Declared = shorthand
		return nil
	}
	err := r.evaluateOptionalDefaults(v, v.name, expr, src)
	if err == nil {
		v.target, err = parseType(expr)
	}
	return err
}

func parseType(expr hcl.Expression) (constraint.Target, error) {
	declared, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr)
	if diags.HasErrors() {
		return constraint.Target{}, safehcl.FirstError(expr.Range().Filename, diags)
	}
	return constraint.Target{Declared: declared, Defaults: defaults, Settled: constraint.Any}, nil
}

// evaluateOptionalDefaults replaces each d in optional(T, d) by its value, inner
// ones first, because typeexpr would evaluate and convert it without any limit.
func (r *run) evaluateOptionalDefaults(v *variable, path string, expr hclsyntax.Expression, src []byte) (err error) {
	visit := func(path string, inner hclsyntax.Expression) {
		if err == nil {
			err = r.evaluateOptionalDefaults(v, path, inner, src)
		}
	}
	switch expr := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		for i, element := range expr.Exprs {
			visit(safehcl.ElementPath(path, i), element)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range expr.Items {
			visit(path+"."+hcl.ExprAsKeyword(item.KeyExpr), item.ValueExpr)
		}
	case *hclsyntax.FunctionCallExpr:
		if expr.Name == "list" || expr.Name == "set" || expr.Name == "map" {
			path += anyElement
		}
		if len(expr.Args) > 0 {
			visit(path, expr.Args[0])
		}
		if err == nil && expr.Name == "optional" && len(expr.Args) == 2 {
			return r.evaluateOptionalDefault(v, path, expr, src)
		}
	}
	return err
}

func (r *run) evaluateOptionalDefault(v *variable, path string, optional *hclsyntax.FunctionCallExpr, src []byte) error {
	fallback, err := r.evaluator.Constant(trace.Expression{Expr: optional.Args[1], Source: src})
	if err != nil {
		return withoutQuotes(err)
	}
	optional.Args[1] = &hclsyntax.LiteralValueExpr{Val: fallback.Cty, SrcRange: optional.Args[1].Range()}
	to, err := parseType(optional.Args[0])
	if err != nil {
		return err
	}
	if _, err := fallback.Cost(to); err != nil {
		return safehcl.ProblemAt(fallback.Where, err.Error())
	}
	if fallback.Shape == trace.Single && fallback.Cty.IsKnown() && fallback.Cty.Type().Equals(to.Declared) && fallback.Original == nil {
		return nil // the usual case, in which nothing can be lost
	}
	w := &walk{report: newDraft()}
	w.check(location{path: path}, fallback.Marked(v.marks), to)
	w.remainingKeyLosses(path, r.evaluator)
	for _, e := range w.report.entries {
		if e.Loss || e.Kind == Unknown {
			v.typeFindings = append(v.typeFindings, e)
		}
	}
	return nil
}
