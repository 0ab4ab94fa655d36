package trace

import (
	"encoding/base64"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// library has the functions that are computed from wholly known arguments.
var library = map[string]function.Function{
	"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc,
	"max": stdlib.MaxFunc, "min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc,
	"signum": stdlib.SignumFunc,

	"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatdate": stdlib.FormatDateFunc,
	"formatlist": stdlib.FormatListFunc, "indent": stdlib.IndentFunc, "join": stdlib.JoinFunc,
	"lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc,
	"split": stdlib.SplitFunc, "strrev": stdlib.ReverseFunc, "substr": stdlib.SubstrFunc,
	"timeadd": stdlib.TimeAddFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc,
	"trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc,
	"upper": stdlib.UpperFunc,

	"chunklist": stdlib.ChunklistFunc, "coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc,
	"contains": stdlib.ContainsFunc, "distinct": stdlib.DistinctFunc, "element": stdlib.ElementFunc,
	"range": stdlib.RangeFunc, "reverse": stdlib.ReverseListFunc, "setintersection": stdlib.SetIntersectionFunc,
	"setproduct": stdlib.SetProductFunc, "setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc,
	"slice": stdlib.SliceFunc, "sort": stdlib.SortFunc, "zipmap": stdlib.ZipmapFunc,

	"csvdecode": stdlib.CSVDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc, "yamlencode": ctyyaml.YAMLEncodeFunc,
	"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number),
	"tostring": stdlib.MakeToFunc(cty.String),

	// The engines have these too, and stdlib does not.
	"startswith": stringTest(strings.HasPrefix), "endswith": stringTest(strings.HasSuffix),
	"strcontains": stringTest(strings.Contains), "replace": define(replace, cty.String, cty.String, cty.String),
	"alltrue": define(allTrue, cty.List(cty.Bool)), "anytrue": define(anyTrue, cty.List(cty.Bool)),
	"one": define(one, Any), "sum": define(sum, cty.List(cty.Number)), "index": define(indexOf, Any, Any),
	"basename": stringEdit(filepath.Base), "dirname": stringEdit(filepath.Dir),
	"base64encode": stringEdit(func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }),
}

func define(compute func([]cty.Value) (cty.Value, error), parameters ...cty.Type) function.Function {
	spec := &function.Spec{
		Type: function.StaticReturnType(Any),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return compute(args) },
	}
	for _, parameter := range parameters {
		spec.Params = append(spec.Params, function.Parameter{Type: parameter})
	}
	return function.New(spec)
}

func stringTest(test func(text, part string) bool) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return cty.BoolVal(test(args[0].AsString(), args[1].AsString())), nil
	}, cty.String, cty.String)
}

func stringEdit(edit func(string) string) function.Function {
	return define(func(args []cty.Value) (cty.Value, error) {
		return cty.StringVal(edit(args[0].AsString())), nil
	}, cty.String)
}

// betweenSlashes matches what replace takes for a regular expression.
var betweenSlashes = regexp.MustCompile(`(?s)^/(.*)/$`)

func replace(args []cty.Value) (cty.Value, error) {
	if found := betweenSlashes.FindStringSubmatch(args[1].AsString()); found != nil {
		return stdlib.RegexReplace(args[0], cty.StringVal(found[1]), args[2])
	}
	return stdlib.Replace(args[0], args[1], args[2])
}

func allTrue(args []cty.Value) (cty.Value, error) {
	return cty.BoolVal(len(slices.DeleteFunc(args[0].AsValueSlice(), cty.True.RawEquals)) == 0), nil
}

func anyTrue(args []cty.Value) (cty.Value, error) {
	return cty.BoolVal(slices.ContainsFunc(args[0].AsValueSlice(), cty.True.RawEquals)), nil
}

func one(args []cty.Value) (cty.Value, error) {
	switch list := args[0]; {
	case ShapeOf(list.Type()) != Sequence || list.LengthInt() > 1:
		return cty.NilVal, errors.ErrUnsupported
	case list.LengthInt() == 0:
		return cty.NullVal(partType(list.Type(), "")), nil
	default:
		return list.AsValueSlice()[0], nil
	}
}

func sum(args []cty.Value) (cty.Value, error) {
	total, numbers := cty.Zero, args[0].AsValueSlice()
	if len(numbers) == 0 || slices.ContainsFunc(numbers, cty.Value.IsNull) {
		return cty.NilVal, errors.ErrUnsupported
	}
	for _, number := range numbers {
		total = total.Add(number)
	}
	return total, nil
}

func indexOf(args []cty.Value) (cty.Value, error) {
	if list := args[0]; list.Type().IsListType() || list.Type().IsTupleType() {
		isWanted := func(element cty.Value) bool { return element.Equals(args[1]).True() }
		if at := slices.IndexFunc(list.AsValueSlice(), isWanted); at >= 0 {
			return cty.NumberIntVal(int64(at)), nil
		}
	}
	return cty.NilVal, errors.ErrUnsupported
}
