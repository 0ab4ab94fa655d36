package explain

import (
	"iter"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/explain/trace"
	"tfkata/harness/internal/message"
)

var repeaters = map[string]func(*trace.Value) (iter.Seq[*trace.Instance], error){
	"for_each": trace.ForEach, "count": trace.Count, "enabled": trace.Enabled,
}

// repetitions checks a call's for_each, count or enabled, and gives the instances that it makes.
func (r *run) repetitions(w *walk, call *config.Block, caller *instance) iter.Seq[*trace.Instance] {
	var enabled *config.Argument
	for _, lifecycle := range call.All("lifecycle") {
		enabled = lifecycle.Arguments["enabled"]
	}
	written := []*config.Argument{call.Arguments["for_each"], call.Arguments["count"], enabled}
	written = slices.DeleteFunc(written, func(a *config.Argument) bool { return a == nil })
	if len(written) == 0 {
		return slices.Values([]*trace.Instance{{Certain: true}})
	}
	meta, at := written[0], w.locate(written[0].Name)
	for _, other := range written[1:] {
		w.block(w.locate(other.Name), other.NameRange, 0, message.ExplainNotTogether.With(meta.Name))
	}
	value, err := caller.scope.Evaluate(meta, nil)
	if err != nil {
		r.stop(withoutQuotes(err))
	}
	value = value.Marked(caller.doubt) // without an instance of the caller, the engine never learns each or count
	instances, refusal := repeaters[meta.Name](value)
	marks := value.Marks
	// Some declarations and expressions are refused whatever their value is.
	if _, always := repeaters[meta.Name](caller.exampleOf(meta.Expr, map[string]bool{})); always != nil {
		refusal, marks = always, marks&^trace.Uncertain
	}
	// The [] of "on ? names : []" becomes a set if the unknown names are one.
	mayBeSet := marks.Has(trace.Uncertain) && value.Cty.RawEquals(cty.EmptyTupleVal)
	if refusal != nil && !mayBeSet {
		w.block(at, meta.NameRange, marks, refusal.Error())
	} else if mayBeSet || !value.Cty.IsKnown() {
		w.unknown(at, value)
	}
	if value.Marks.Has(trace.Ephemeral) && meta.Name == "count" {
		r.Differ(meta.NameRange, "count = (ephemeral)")
	} else if t := value.Cty.Type(); refusal == nil && t.IsSetType() && t.ElementType() == cty.Number {
		r.Differ(meta.NameRange, "for_each = set(number)")
	}
	if value.Cty.Type().IsSetType() { // its elements become the keys of the instances
		w.convert(at.path, trace.Conversion{Value: value, To: trace.TargetOf(trace.Any)})
	}
	w.keyLosses(at, value, trace.Any)
	w.leftOver(at.path, r.evaluator)
	return instances
}

// listFunctions give a list or a tuple, whatever they are given.
var listFunctions = strings.Fields("tolist keys values concat flatten distinct compact sort split range formatlist")

// exampleOf returns a value with the marks and the outermost type that an expression is sure to have.
func (i *instance) exampleOf(expr hcl.Expression, seenLocals map[string]bool) *trace.Value {
	declared, marks := trace.Any, trace.Marks(0)
	switch expr := expr.(type) {
	case *hclsyntax.ForExpr:
		if expr.KeyExpr == nil && i.doubt == 0 {
			declared = cty.EmptyTuple
		}
	case *hclsyntax.FunctionCallExpr:
		if slices.Contains(listFunctions, expr.Name) && i.doubt == 0 {
			declared = cty.List(trace.Any)
		}
	case *hclsyntax.ScopeTraversalExpr:
		last, _ := expr.Traversal[len(expr.Traversal)-1].(hcl.TraverseAttr)
		root, variable, local := expr.Traversal.RootName(), i.module.variables[last.Name], i.module.locals[last.Name]
		switch {
		case len(expr.Traversal) != 2:
		case root == "var" && variable != nil:
			declared, marks = variable.target.Declared, variable.marks
		case root == "local" && local != nil && !seenLocals[last.Name]:
			seenLocals[last.Name] = true
			return i.exampleOf(local.Expr, seenLocals)
		}
	}
	example := cty.DynamicVal
	if declared.IsListType() || declared.IsTupleType() {
		example, _ = trace.TargetOf(declared).Convert(cty.EmptyTupleVal)
	} else if declared.IsPrimitiveType() {
		example, _ = trace.TargetOf(declared).Convert(cty.StringVal("0"))
	}
	return trace.FromCty(example, expr.Range(), false).Marked(marks)
}
