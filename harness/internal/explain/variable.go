package explain

import (
	"bytes"
	"os"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

type variable struct {
	name                            string
	where                           hcl.Range
	target                          target
	nullable, sensitive, hasDefault bool
	fallback                        cty.Value
	// defaultLosses are what the type takes from the variable's own default.
	defaultLosses []Finding
}

// declare reads a variable block. nullable holds unless the block sets it.
func declare(b *block, nullable bool, report *Report) (*variable, error) {
	v := &variable{
		name: b.name, where: b.where, target: target{declared: anyType, settled: anyType},
		nullable:  b.flag("nullable", nullable),
		sensitive: b.flag("sensitive", false) || b.flag("ephemeral", false),
	}
	if constraint := b.arguments["type"]; constraint != nil {
		if err := v.readType(constraint, report); err != nil && v.sensitive {
			return nil, withoutQuotes(err)
		} else if err != nil {
			return nil, err
		}
	}
	if b.arguments["default"] == nil {
		return v, nil
	}
	var own Report
	var err error
	if v.fallback, err = v.receive(&own, v.name, b.arguments["default"], constants); err != nil {
		return nil, err
	}
	v.hasDefault = true
	for _, finding := range own.Findings {
		if finding.Kind == Blocked {
			return nil, &safehcl.Problem{File: finding.File, Line: finding.Line, Reason: message.ExplainBadDefault.With(finding.Path, finding.Detail)}
		}
		if finding.Weight == Loss {
			v.defaultLosses = append(v.defaultLosses, finding)
		}
	}
	return v, nil
}

// flag reads a setting such as sensitive. One that is no literal counts as
// true, which hides more and blocks less.
func (b *block) flag(name string, otherwise bool) bool {
	if b.arguments[name] == nil {
		return otherwise
	}
	written, err := safehcl.Literal(b.arguments[name].expr)
	if err == nil {
		written, err = convert.Convert(written, cty.Bool)
	}
	return err != nil || !written.RawEquals(cty.False)
}

// shorthands are the types that the engines know and typeexpr does not.
var shorthands = map[string]cty.Type{"string": cty.String, "list": cty.List(anyType), "map": cty.Map(anyType)}

func (v *variable) readType(constraint *argument, report *Report) error {
	expr, native := constraint.expr.(hclsyntax.Expression)
	keyword := hcl.ExprAsKeyword(constraint.expr)
	if text, isString := stringOf(constraint); isString && native {
		if _, known := shorthands[text]; known {
			keyword = text
			report.Notes = append(report.Notes, message.ExplainQuotedType.With(safehcl.ProblemAt(constraint.where, "").Place(), text))
		}
	} else if isString {
		// In JSON the type is native syntax inside a string. The blank lines keep its line number.
		src := append(bytes.Repeat([]byte("\n"), constraint.where.Start.Line-1), text...)
		var err error
		if expr, err = safehcl.ParseExpression(constraint.where.Filename, src, MaxFileBytes); err != nil {
			return err
		}
	} else if !native {
		expr = &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: constraint.where} // for typeexpr to refuse
	}
	if shorthand, known := shorthands[keyword]; known {
		v.target.declared = shorthand
		return nil
	}
	err := screenDefaults(expr)
	if err == nil {
		v.target, err = parseType(expr)
	}
	return err
}

func parseType(expr hcl.Expression) (target, error) {
	declared, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr)
	if diags.HasErrors() {
		return target{}, safehcl.FirstError(expr.Range().Filename, diags)
	}
	return target{declared: declared, defaults: defaults, settled: anyType}, nil
}

// screenDefaults replaces each d in optional(T, d) by its value, inner ones
// first, because typeexpr would evaluate and convert it without any limit.
func screenDefaults(expr hcl.Expression) error {
	var inner []hclsyntax.Expression
	switch expr := expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		inner = expr.Args[:min(1, len(expr.Args))]
	case *hclsyntax.TupleConsExpr:
		inner = expr.Exprs
	case *hclsyntax.ObjectConsExpr:
		for _, item := range expr.Items {
			inner = append(inner, item.ValueExpr)
		}
	}
	for _, part := range inner {
		if err := screenDefaults(part); err != nil {
			return err
		}
	}
	call, isCall := expr.(*hclsyntax.FunctionCallExpr)
	if !isCall || call.Name != "optional" || len(call.Args) != 2 {
		return nil
	}
	where := call.Args[1].Range()
	fallback, err := (&argument{expr: call.Args[1], where: where}).read(constants)
	if err != nil {
		return err
	}
	call.Args[1] = &hclsyntax.LiteralValueExpr{Val: fallback.value, SrcRange: where}
	to, err := parseType(call.Args[0])
	if err != nil {
		return err
	}
	return checkLimits(fallback, to)
}

func stringOf(a *argument) (string, bool) {
	if a == nil {
		return "", false
	}
	written, err := safehcl.Literal(a.expr)
	if err != nil || written.Type() != cty.String {
		return "", false
	}
	return written.AsString(), true
}

// receive reports what becomes of an argument, and gives the value that arrives.
func (v *variable) receive(report *Report, path string, a *argument, in scope) (cty.Value, error) {
	g, err := a.read(in)
	if err == nil {
		err = checkLimits(g, v.target)
	}
	if err != nil {
		return cty.NilVal, err
	}
	w := &walk{report: report, sensitive: v.sensitive, in: in}
	result, fits := v.target.convert(g.value)
	switch isNull := g.value.IsNull(); {
	case isNull && !v.nullable && v.hasDefault:
		w.nullReplaced(path, g.where, v.fallback)
		return v.fallback, nil
	case isNull && !v.nullable:
		w.block(path, g.where, message.ExplainNullRefused.String())
	case isNull && v.hasDefault && !v.fallback.IsNull():
		w.add(g.where, Finding{Kind: NullKept, Path: path, Weight: Change, Detail: message.ExplainNullBeatsDefault.With(w.show(v.fallback))})
	default:
		to := v.target
		to.settled = result.Type()
		if w.visit(path, g, to); !fits && w.faults == 0 {
			w.block(path, g.where, message.ExplainNoCommonType.String())
		}
	}
	return result, nil
}

func (v *variable) takeDefault(report *Report, weight Weight) cty.Value {
	(&walk{report: report, sensitive: v.sensitive}).defaulted(v.name, v.where, v.fallback, weight)
	report.Findings = append(report.Findings, v.defaultLosses...)
	return v.fallback
}

// omit reports what becomes of a root variable that no var file sets.
func (v *variable) omit(report *Report, weight Weight) {
	w := &walk{report: report, sensitive: v.sensitive}
	switch _, inEnvironment := os.LookupEnv("TF_VAR_" + v.name); {
	case inEnvironment:
		w.add(v.where, Finding{Kind: Unknown, Path: v.name, Weight: Gap, Detail: message.ExplainFromEnvironment.With("TF_VAR_" + v.name)})
	case v.hasDefault:
		v.takeDefault(report, weight)
	default:
		if len(report.VarFiles) > 0 { // without any, the module is a library and this is no news
			weight = min(weight, Gap)
		}
		w.add(v.where, Finding{Kind: Unset, Path: v.name, Weight: weight, Detail: message.ExplainUnset.String()})
	}
}
