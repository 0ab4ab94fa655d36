package explain

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// declare reads a variable or output block. nullable holds unless the block sets it.
// It returns the variable even with an error.
func (r *run) declare(name string, b *config.Block, nullable bool) (*variable, error) {
	v := &variable{name: name, where: b.Header, target: trace.TargetOf(trace.Any), nullable: nullable}
	v.hasType, v.marks = b.Arguments["type"] != nil, r.secrets.Marks(b.Header)
	for _, a := range b.Arguments.InOrder() {
		if err := r.readSetting(v, a); err != nil {
			return v, err
		}
	}
	// An override changes the type, but the optional defaults stay those of the first
	// block, and a default passes through the type in its own block before any other.
	fallback, last := b.Arguments["default"], b.Arguments["type"]
	var ownType *trace.Target
	for written := last; written != nil; written = written.Replaced {
		target, findings, err := r.readDeclaredType(v, b.Kind, written)
		if err != nil && v.marks.Has(trace.Hidden) {
			err = withoutQuotes(err)
		}
		if err != nil {
			return v, err
		}
		if written == last {
			v.target.Declared = target.Declared
		}
		isOverride := written.Range.Filename != b.Header.Filename
		if !isOverride {
			v.target.Defaults, v.typeFindings = target.Defaults, findings
		}
		if fallback != nil && fallback.Range.Filename == written.Range.Filename && (isOverride || written != last) {
			ownType = &target
		}
	}
	if fallback == nil {
		return v, nil
	}
	return v, r.readDefault(v, fallback, ownType)
}

// readDefault passes a default through the type in its own block, if that is another, and then the variable's.
func (r *run) readDefault(v *variable, argument *config.Argument, own *trace.Target) error {
	w, first := &walk{report: newDraft(false)}, *v
	first.target = *cmp.Or(own, &v.target)
	fallback, err := r.receiveConstant(w, &first, argument.Expr, argument.Source)
	if err == nil && own != nil {
		fallback, err = r.receiveWithinLimits(w, v, fallback.written.Received(*own))
	}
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

// readSetting reads a setting such as sensitive, and refuses a value that the engines refuse.
func (r *run) readSetting(v *variable, a *config.Argument) error {
	want := cty.Bool
	switch a.Name {
	case "type", "default", "value", "depends_on", "precondition":
		return nil
	case "description", "deprecated":
		want = cty.String
	case "nullable", "sensitive", "ephemeral", "const":
	default: // it may be a newer engine's way to mark a secret
		v.marks |= trace.Hidden
		return nil
	}
	written, err := r.evaluator.Constant(a.Expr, a.Source)
	if err != nil {
		return withoutQuotes(err)
	}
	value, fits := trace.TargetOf(want).Convert(written.Cty)
	switch {
	case !fits || value.IsNull():
		return safehcl.ProblemAt(a.NameRange, message.ExplainBadSetting.With(a.Name, want.FriendlyName()))
	case a.Name == "nullable":
		v.nullable = value.True()
	case a.Name == "sensitive" && value.True():
		v.marks |= trace.Hidden | trace.Sensitive
	case a.Name == "ephemeral" && value.True():
		v.marks |= trace.Hidden | trace.Ephemeral
	}
	return nil
}

// shorthands are the types that the engines allow for a variable, and typeexpr does not.
var shorthands = map[string]cty.Type{"list": cty.List(trace.Any), "map": cty.Map(trace.Any)}

func (r *run) readDeclaredType(v *variable, kind string, written *config.Argument) (trace.Target, []entry, error) {
	expr, source, err := written.TypeTree()
	if err != nil {
		return trace.Target{}, nil, err
	}
	switch expr.(type) {
	case *hclsyntax.TemplateExpr:
		return trace.Target{}, nil, safehcl.ProblemAt(written.NameRange, message.ExplainQuotedType.String())
	case nil:
		expr = &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: written.NameRange} // for typeexpr to refuse
	}
	if shorthand, known := shorthands[hcl.ExprAsKeyword(expr)]; known && kind != config.Output {
		return trace.TargetOf(shorthand), nil, nil
	}
	return r.readType(v, expr, source)
}

// ReadType is for [trace.Host]. It reads each type once, with an evaluator that is not in use.
func (r *run) ReadType(expr hclsyntax.Expression, source []byte) trace.Target {
	if _, known := r.types[expr.Range()]; !known {
		apart := &run{evaluator: trace.NewEvaluator(r.ctx, r, r.secrets)}
		target, findings, err := apart.readType(&variable{name: "convert", marks: trace.Hidden}, expr, source)
		if err != nil {
			r.stop(withoutQuotes(err))
			return trace.TargetOf(trace.Any)
		}
		r.types[expr.Range()] = target
		(&walk{report: r.report}).repeat(findings)
	}
	return r.types[expr.Range()]
}

// readType also returns what the type takes from the d of each optional(T, d) in it.
func (r *run) readType(v *variable, expr hclsyntax.Expression, source []byte) (trace.Target, []entry, error) {
	w := &walk{report: newDraft(false)}
	// Each d is replaced by its value, because typeexpr would evaluate and convert it without any limit.
	for _, o := range optionalsIn(v.name, expr) {
		to, err := parseType(o.call.Args[0])
		if err != nil {
			return trace.Target{}, nil, err
		}
		attribute := &variable{name: o.path, target: to, nullable: true, marks: v.marks}
		fallback, err := r.receiveConstant(w, attribute, o.call.Args[1], source)
		if err != nil {
			return trace.Target{}, nil, err
		}
		o.call.Args[1] = &hclsyntax.LiteralValueExpr{Val: fallback.written.Cty, SrcRange: o.call.Args[1].Range()}
	}
	target, err := parseType(expr)
	isHarmless := func(e entry) bool { return !e.Loss && e.Kind != Unknown }
	return target, slices.DeleteFunc(w.report.entries, isHarmless), err
}

func parseType(expr hcl.Expression) (trace.Target, error) {
	declared, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr)
	if diags.HasErrors() {
		return trace.Target{}, safehcl.FirstError(expr.Range().Filename, diags)
	}
	return trace.Target{Declared: declared, Defaults: defaults, Settled: trace.Any}, nil
}

// optional is an optional(T, d) in a type.
type optional struct {
	path string
	call *hclsyntax.FunctionCallExpr
}

// optionalsIn lists those of a type, inner ones first.
func optionalsIn(path string, expr hclsyntax.Expression) (found []optional) {
	switch expr := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		for i, element := range expr.Exprs {
			found = append(found, optionalsIn(safehcl.ElementPath(path, i), element)...)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range expr.Items {
			found = append(found, optionalsIn(path+"."+hcl.ExprAsKeyword(item.KeyExpr), item.ValueExpr)...)
		}
	case *hclsyntax.FunctionCallExpr:
		if expr.Name == "list" || expr.Name == "set" || expr.Name == "map" {
			path += anyElement
		}
		if len(expr.Args) > 0 {
			found = optionalsIn(path, expr.Args[0])
		}
		if expr.Name == "optional" && len(expr.Args) == 2 {
			found = append(found, optional{path, expr})
		}
	}
	return found
}
