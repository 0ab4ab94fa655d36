package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfkata/harness/internal/message"
)

// plainFunctions are left to cty, as in the engines.
var plainFunctions = map[string]function.Function{
	"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number),
	"tostring": stdlib.MakeToFunc(cty.String), "contains": stdlib.ContainsFunc, "join": stdlib.JoinFunc,
	"lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc, "trimspace": stdlib.TrimSpaceFunc,
	"trimprefix": stdlib.TrimPrefixFunc, "trimsuffix": stdlib.TrimSuffixFunc, "substr": stdlib.SubstrFunc,
	"split": stdlib.SplitFunc, "regex": stdlib.RegexFunc, "min": stdlib.MinFunc, "max": stdlib.MaxFunc,
	"range": stdlib.RangeFunc, "sort": stdlib.SortFunc, "compact": stdlib.CompactFunc, "slice": stdlib.SliceFunc,
	"element": stdlib.ElementFunc, "coalescelist": stdlib.CoalesceListFunc, "zipmap": stdlib.ZipmapFunc,
}

var (
	anyList     = cty.List(Any)
	conversions = map[string]cty.Type{
		"tolist": anyList, "toset": cty.Set(Any), "tomap": cty.Map(Any),
	}
)

// call evaluates the functions that pass values on, and some that conditions
// and keys often use. The result of any other is unknown.
func (f frame) call(expr *hclsyntax.FunctionCallExpr) *Value {
	switch {
	case f.scope == nil:
		return f.fail(message.ExplainNotConstant.Err())
	case expr.Name == "try" && !expr.ExpandFinal:
		return f.try(expr.Args)
	case expr.Name == "can" && !expr.ExpandFinal && len(expr.Args) == 1:
		return f.can(expr.Args[0])
	}
	args := f.evalAll(expr.Args)
	var result *Value
	if expr.ExpandFinal {
		result = f.applyExpanded(expr.Name, args[:len(args)-1], args[len(args)-1])
	} else {
		result = f.apply(expr.Name, args)
	}
	if at := slices.IndexFunc(args, failed); at >= 0 {
		return args[at].onlyProblem().or(Uncertain, result) // the other arguments are still worth checking
	}
	return result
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
	switch name {
	case "merge":
		return f.merge(args)
	case "concat":
		return f.concat(args)
	case "coalesce":
		return f.coalesce(args)
	case "lookup":
		return f.lookup(args)
	case "sensitive", "nonsensitive", "length", "tolist", "toset", "tomap",
		"flatten", "keys", "values", "file", "jsondecode", "yamldecode":
		if len(args) != 1 {
			return f.cannotTake(name, args...)
		}
		return f.applyToOne(name, args[0])
	default:
		return f.plainFunction(name, args...)
	}
}

func (f frame) applyToOne(name string, arg *Value) *Value {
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

func (f frame) plainFunction(name string, args ...*Value) *Value {
	var outerMarks, allMarks Marks
	for _, arg := range args {
		outerMarks, allMarks = outerMarks|arg.Marks, allMarks|arg.AllMarks()
	}
	plain, isPlain := plainFunctions[name]
	switch {
	case !isPlain && slices.ContainsFunc(args, (*Value).IsUnknown):
		return Unknown(f.where).Marked(outerMarks & Uncomputed)
	case !isPlain:
		return Unknown(f.where).Marked(Uncomputed)
	case name == "contains" && len(args) == 2 && args[1].Cty.IsNull():
		return f.given(Uncertain).cannotTake(name, args...) // the engines refuse this, but their next cty will not
	case name == "join" && len(args) > 0:
		f.charge(args[0].size * breadth(args...)) // the separator is repeated
	}
	result := f.delegate(name, plain, args...)
	if params := plain.Params(); len(params) > 0 && params[0].AllowMarked {
		return result.without(allMarks &^ outerMarks & engineMarks) // each element keeps its own
	}
	return result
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
	fallback := args[2]
	if collection.Cty.Type().IsMapType() { // the default must suit the elements even if the key is there
		fallback = f.given(collection.AllMarks()).convert("lookup", fallback, collection.Cty.Type().ElementType())
	}
	found := f.aside().index(collection, key)
	switch {
	case !key.IsUnknown() && collection.Member(key.Cty.AsString()) != nil:
		return found
	case key.IsUnknown() || !collection.Cty.IsKnown():
		return f.firstOf(found, fallback)
	default:
		return fallback.Marked(collection.Marks | key.Marks)
	}
}
