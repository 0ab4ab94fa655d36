package trace

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfkata/harness/internal/message"
)

var conversions = map[string]cty.Type{"tolist": cty.List(Any), "toset": cty.Set(Any), "tomap": cty.Map(Any)}

// followed are the functions that follow each part of a value to its place, even beside unknown parts.
var followed = strings.Fields("merge concat coalesce lookup sensitive nonsensitive length tolist toset tomap " +
	"flatten keys values file jsondecode yamldecode")

func (f frame) call(expr *hclsyntax.FunctionCallExpr) *Value {
	name := strings.TrimPrefix(expr.Name, "core::")
	_, inLibrary := library[name]
	switch {
	case f.scope == nil:
		return f.fail(message.ExplainNotConstant.Err())
	case name == "try" && !expr.ExpandFinal:
		return f.try(expr.Args)
	case name == "can" && !expr.ExpandFinal && len(expr.Args) == 1:
		return f.can(expr.Args[0])
	case name == "convert" && !expr.ExpandFinal && len(expr.Args) == 2:
		return f.callConvert(expr.Args[0], expr.Args[1])
	case !inLibrary && !slices.Contains(followed, name):
		return f.callUnknown(name, expr.Args)
	}
	args := f.evalAll(expr.Args)
	var result *Value
	if expr.ExpandFinal {
		result = f.applyExpanded(name, args[:len(args)-1], args[len(args)-1])
	} else {
		result = f.apply(name, args)
	}
	if at := slices.IndexFunc(args, failed); at >= 0 {
		return args[at].onlyProblem().or(Uncertain, result) // the other arguments are still worth checking
	}
	return result
}

// callUnknown evaluates the arguments of any other function. None of them fails, since each may be a type.
func (f frame) callUnknown(name string, exprs []hclsyntax.Expression) *Value {
	f, marks := f.aside(), Uncomputed
	f.anyName = true
	for i, arg := range f.evalAll(exprs) {
		if i == 0 && strings.Contains(name, "file") {
			f.file(arg) // the file may be a secret that is decoded elsewhere
		}
		f.consume(arg, Any, "")
		if arg.IsUnknown() && !arg.Marks.Has(Uncomputed) {
			marks = 0
		}
	}
	return Unknown(f.where).Marked(marks)
}

// applyExpanded evaluates name(args, last...).
func (f frame) applyExpanded(name string, args []*Value, last *Value) *Value {
	f.charge(breadth(last))
	switch {
	case last.Shape == Sequence && !last.Open:
		return f.given(last.Marks).apply(name, slices.Concat(args, last.elements())).Marked(last.Marks)
	case last.Shape != Sequence && !last.IsUnknown():
		return f.cannotTake("...", last)
	case name == "merge", name == "concat":
		return f.apply(name, slices.Concat(args, []*Value{f.index(last, Unknown(f.where))}))
	default:
		return Unknown(f.where)
	}
}

func (f frame) apply(name string, args []*Value) *Value {
	switch {
	case !slices.Contains(followed, name):
		return f.callLibrary(name, args)
	case name == "merge":
		return f.merge(args)
	case name == "concat":
		return f.concat(args)
	case name == "coalesce":
		return f.coalesce(args)
	case name == "lookup":
		return f.lookup(args)
	case len(args) != 1:
		return f.cannotTake(name, args...)
	}
	arg := args[0]
	switch name {
	case "sensitive":
		return arg.Marked(Hidden | Sensitive)
	case "nonsensitive": // it stays hidden: the report is not the place that the author meant to show it in
		f.charge(arg.size)
		return arg.without(Sensitive)
	case "length":
		return f.length(arg)
	case "tolist", "toset", "tomap":
		return f.convert(name, arg, conversions[name])
	}
	result := f.distribute(arg, func(f frame, arg *Value) *Value {
		switch {
		case name == "jsondecode", name == "yamldecode":
			return f.decode(arg, name == "yamldecode")
		case arg.IsUnknown():
			return arg.onlyProblem()
		case name == "file":
			return f.file(arg)
		case name == "flatten":
			return f.flatten(arg)
		default:
			return f.keysOrValues(name, arg)
		}
	})
	if arg.file != "" && !result.IsUnknown() {
		f.attempt.doubts-- // the file has been read, so file() does not fail
	}
	return result
}

// length counts the parts of a value, or the characters of a string.
func (f frame) length(arg *Value) *Value {
	switch {
	case arg.Open:
		return Unknown(f.where)
	case arg.Shape != Single:
		return single(cty.NumberIntVal(int64(len(arg.Parts))), f.where).Marked(arg.Marks)
	case arg.IsUnknown(), arg.Cty.Type() == cty.String:
		return f.delegate("length", stdlib.StrlenFunc, arg)
	default:
		return f.cannotTake("length", arg)
	}
}

func (f frame) coalesce(args []*Value) *Value {
	var candidates []*Value
	var marks Marks
	for _, arg := range args {
		marks |= arg.AllMarks() & engineMarks
	}
	for _, arg := range args {
		marks |= arg.Marks
		switch {
		case arg.IsUnknown():
			candidates = append(candidates, arg)
		case arg.Cty.IsNull(), arg.Cty.RawEquals(cty.StringVal("")):
		case len(candidates) == 0:
			return f.unify(arg, args...).Marked(marks)
		default:
			return f.firstOf(append(candidates, f.unify(arg, args...))...).Marked(marks)
		}
	}
	if len(candidates) > 0 {
		return f.firstOf(candidates...).Marked(marks)
	}
	return f.given(marks).fail(message.ExplainAllEmpty.Err())
}

func (f frame) lookup(args []*Value) *Value {
	if len(args) < 2 || len(args) > 3 || args[0].Shape != Keyed && !args[0].IsUnknown() {
		return f.cannotTake("lookup", args...)
	}
	collection, key := args[0], f.key(args[1])
	if len(args) == 2 {
		return f.index(collection, key)
	}
	fallback, isThere := args[2], !key.IsUnknown() && collection.Member(key.Cty.AsString()) != nil
	if collection.Cty.Type().IsMapType() { // the default must suit the elements even if the key is there
		element := collection.Cty.Type().ElementType()
		fallback = f.given(collection.AllMarks()).convert("lookup", fallback, element)
		if !isThere && !fallback.IsUnknown() {
			f.given(collection.Marks).record("lookup", args[2], TargetOf(element))
		}
	}
	found := f.aside().index(collection, key)
	switch {
	case isThere:
		return found
	case key.IsUnknown() || !collection.Cty.IsKnown():
		return f.firstOf(found, fallback)
	default:
		return fallback.Marked(collection.Marks | key.Marks)
	}
}
