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
	defaults := optionalDefaults{run: r, walk: &walk{report: newDraft(false)}, source: source, marks: v.marks}
	if err := defaults.evaluateAll(v.name, expr); err != nil {
		return trace.Target{}, nil, err
	}
	target, err := parseType(expr)
	isHarmless := func(e entry) bool { return !e.Loss && e.Kind != Unknown }
	return target, slices.DeleteFunc(defaults.walk.report.entries, isHarmless), err
}

func parseType(expr hcl.Expression) (trace.Target, error) {
	declared, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr)
	if diags.HasErrors() {
		return trace.Target{}, safehcl.FirstError(expr.Range().Filename, diags)
	}
	return trace.Target{Declared: declared, Defaults: defaults, Settled: trace.Any}, nil
}

// optionalDefaults replaces each d in optional(T, d) by its value, inner ones
// first, because typeexpr would evaluate and convert it without any limit.
type optionalDefaults struct {
	run    *run
	walk   *walk
	source []byte
	marks  trace.Marks
}

func (d *optionalDefaults) evaluateAll(path string, expr hclsyntax.Expression) (err error) {
	visit := func(path string, inner hclsyntax.Expression) {
		if err == nil {
			err = d.evaluateAll(path, inner)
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
			return d.evaluate(path, expr)
		}
	}
	return err
}

func (d *optionalDefaults) evaluate(path string, optional *hclsyntax.FunctionCallExpr) error {
	to, err := parseType(optional.Args[0])
	if err != nil {
		return err
	}
	attribute := &variable{name: path, target: to, nullable: true, marks: d.marks}
	fallback, err := d.run.receiveConstant(d.walk, attribute, optional.Args[1], d.source)
	if err == nil {
		optional.Args[1] = &hclsyntax.LiteralValueExpr{Val: fallback.written.Cty, SrcRange: optional.Args[1].Range()}
	}
	return err
}
