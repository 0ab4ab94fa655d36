package trace

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfkata/harness/internal/explain/constraint"
	"tfkata/harness/internal/message"
)

// call evaluates the functions that pass values on, and a few that conditions
// and keys often use. The result of any other is unknown.
func (f frame) call(expr *hclsyntax.FunctionCallExpr) *Value {
	where := expr.Range()
	if f.scope == nil {
		return failure(where, message.ExplainNotConstant.Err(), 0)
	}
	if expr.Name == "try" && !expr.ExpandFinal {
		return f.try(expr)
	}
	args := f.evalAll(expr.Args)
	if expr.ExpandFinal {
		last := args[len(args)-1]
		if args = args[:len(args)-1]; last.Shape == Sequence && !last.Open {
			f.steps += len(last.Parts)
			return f.apply(expr.Name, append(args, last.elements()...), where).Marked(last.Marks)
		}
		if expr.Name != "merge" && expr.Name != "concat" {
			return Unknown(where)
		}
		args = append(args, f.index(last, Unknown(where), where))
	}
	return f.apply(expr.Name, args, where)
}

func (f frame) apply(name string, args []*Value, where hcl.Range) *Value {
	if failed := slices.IndexFunc(args, func(v *Value) bool { return v.fails && v.IsUnknown() }); failed >= 0 && name != "can" && name != "merge" {
		return args[failed]
	}
	switch {
	case name == "merge":
		return f.merge(args, where)
	case name == "concat":
		return f.concat(args, where)
	case name == "coalesce":
		return f.coalesce(args, where)
	case name == "lookup" && (len(args) == 2 || len(args) == 3):
		return f.lookup(args, where)
	case name == "length" && len(args) == 1:
		return f.length(args[0], where)
	case plainFunctions[name] != function.Function{}:
		return f.plainFunction(name, args, where)
	case len(args) == 1:
		return f.applyToOne(name, args[0], where)
	default:
		return Unknown(where)
	}
}

func (f frame) applyToOne(name string, arg *Value, where hcl.Range) *Value {
	switch name {
	case "sensitive":
		return arg.Marked(Sensitive)
	case "nonsensitive": // the report is not the place that the author meant to show it in
		return arg
	case "can":
		if arg.fails {
			return single(cty.False, where).Marked(arg.AllMarks())
		} else if !arg.partlyUnknown { // an unknown value that was passed over on the way may still fail
			return single(cty.True, where).Marked(arg.AllMarks() | Uncertain)
		}
	case "tolist":
		return f.convert(arg, cty.List(constraint.Any))
	case "toset":
		return f.convert(arg, cty.Set(constraint.Any))
	case "tomap":
		return f.convert(arg, cty.Map(constraint.Any))
	case "flatten":
		return arg.distribute(func(arg *Value) *Value { return f.flatten(arg, where) })
	case "keys", "values":
		return arg.distribute(func(arg *Value) *Value { return f.keysOrValues(arg, name == "keys", where) })
	case "file":
		return arg.distribute(func(arg *Value) *Value { return f.file(arg, where) })
	case "jsondecode", "yamldecode":
		return arg.distribute(func(arg *Value) *Value { return f.decode(arg, name == "yamldecode", where) })
	}
	return Unknown(where)
}

// length counts the parts of a value, or the characters of a string.
func (f frame) length(arg *Value, where hcl.Range) *Value {
	switch {
	case arg.Open:
		return Unknown(where)
	case arg.Shape != Single:
		return single(cty.NumberIntVal(int64(len(arg.Parts))), where).Marked(arg.Marks)
	case arg.IsUnknown(), arg.Cty.Type() == cty.String:
		return f.plainFunction("length", []*Value{arg}, where)
	default:
		return failure(where, message.ExplainFails.Err(), arg.Marks)
	}
}

// plainFunctions make new values, none much larger than its arguments.
var plainFunctions = map[string]function.Function{
	"contains": stdlib.ContainsFunc, "lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc, "length": stdlib.StrlenFunc,
	"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number), "tostring": stdlib.MakeToFunc(cty.String),
}

func (f frame) plainFunction(name string, args []*Value, where hcl.Range) *Value {
	return f.delegate(args, where, func(literals []hclsyntax.Expression) (cty.Value, hcl.Diagnostics) {
		return (&hclsyntax.FunctionCallExpr{Name: name, Args: literals}).Value(&hcl.EvalContext{Functions: plainFunctions})
	})
}

// try gives the first argument that does not fail. One that uses anything unknown may yet fail.
func (f frame) try(expr *hclsyntax.FunctionCallExpr) *Value {
	var candidates []*Value
	var marks Marks
	for _, arg := range expr.Args {
		f.mayFail = new(false)
		switch v := f.eval(arg); {
		case v.fails:
			marks |= v.firstFailure().Marks
		case v.partlyUnknown, *f.mayFail:
			candidates = append(candidates, v)
		default:
			return firstOr(candidates, v, expr.Range()).Marked(marks)
		}
	}
	return firstOr(candidates, failure(expr.Range(), message.ExplainFails.Err(), 0), expr.Range()).Marked(marks)
}

// firstOr gives last, unless one of the candidates before it may be taken.
func firstOr(candidates []*Value, last *Value, where hcl.Range) *Value {
	if len(candidates) == 0 {
		return last
	}
	return oneOf(where, append(candidates, last)...)
}

func (f frame) coalesce(args []*Value, where hcl.Range) *Value {
	var candidates []*Value
	var marks Marks
	for _, arg := range args {
		switch marks |= arg.Marks; {
		case arg.IsUnknown():
			candidates = append(candidates, arg)
		case !arg.Cty.IsNull() && !arg.Cty.RawEquals(cty.StringVal("")):
			for _, other := range args {
				arg = f.unify(arg, other)
			}
			return firstOr(candidates, arg, where).Marked(marks)
		}
	}
	return firstOr(candidates, failure(where, message.ExplainFails.Err(), 0), where).Marked(marks)
}

func (f frame) lookup(args []*Value, where hcl.Range) *Value {
	collection, key := args[0], f.key(args[1])
	if collection.Shape == Sequence {
		return failure(where, message.ExplainFails.Err(), collection.Marks)
	}
	if len(args) == 3 && collection.Cty.Type().IsMapType() {
		// The default must suit the elements even if the key is there.
		if args[2] = f.convert(args[2], collection.Cty.Type().ElementType()); args[2].fails {
			return args[2]
		}
	}
	found := f.index(collection, key, where)
	switch {
	case len(args) == 2 || key.fails || collection.Shape == Single && !collection.IsUnknown():
		return found
	case !key.IsUnknown() && collection.Member(key.Cty.AsString()) != nil:
		return found
	case key.IsUnknown() || !collection.Cty.IsKnown():
		return oneOf(where, found, args[2])
	default:
		return args[2].Marked(found.Marks)
	}
}
