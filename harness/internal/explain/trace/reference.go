package trace

import (
	"math/big"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// splatItem is the symbol for the current element of a splat. It is no valid name in HCL.
const splatItem = "*"

func (f frame) lookUpSymbol(name string) *Value {
	for s := f.symbols; s != nil; s = s.outer {
		if s.name == name {
			return s.value
		}
	}
	return nil
}

func (f frame) reference(expr *hclsyntax.ScopeTraversalExpr) *Value {
	root, steps, where := expr.Traversal.RootName(), expr.Traversal[1:], expr.Range()
	if bound := f.lookUpSymbol(root); bound != nil {
		return f.traverse(bound, steps, where)
	}
	if f.scope == nil {
		return failure(where, message.ExplainNotConstant.Err(), 0)
	}
	if len(steps) > 0 {
		if first, isName := steps[0].(hcl.TraverseAttr); isName {
			return f.traverse(f.named(root, first.Name, where), steps[1:], where)
		}
	}
	return Unknown(where)
}

// named gives the value of root.name. Resources, data sources and outputs are unknown.
func (f frame) named(root, name string, where hcl.Range) *Value {
	switch address := root + "." + name; {
	case root == "var":
		if v := f.scope.once(address, func() *Value { return f.scope.variable(name) }); v != nil {
			return v
		}
		return Unchecked(where, message.ExplainNotDeclared.Err(address))
	case root == "local":
		definition, declared := f.scope.locals[name]
		if !declared {
			return Unchecked(where, message.ExplainNotDeclared.Err(address))
		}
		own := frame{Evaluator: f.Evaluator, scope: f.scope, source: definition.Source}
		if v := f.scope.once(address, func() *Value { return own.eval(definition.Expr) }); v != nil {
			return v
		}
		return Unchecked(where, message.ExplainCircle.Err(address))
	case address == "path.module":
		return single(cty.StringVal(f.scope.dir), where)
	case address == "path.root":
		return single(cty.StringVal("."), where)
	case f.instance != nil && f.instance.symbols[address] != nil:
		f.instance.Referenced = true
		return f.instance.symbols[address]
	default:
		return Unknown(where)
	}
}

// traverse follows attributes and literal indexes. An unknown result without a
// problem of its own takes the place of the reference, having no other.
func (f frame) traverse(v *Value, steps hcl.Traversal, where hcl.Range) *Value {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = f.index(v, single(cty.StringVal(step.Name), where), where)
		case hcl.TraverseIndex:
			if !safehcl.InRange(step.Key) {
				return Unknown(where)
			}
			v = f.index(v, single(step.Key, where), where)
		}
	}
	if v.IsUnknown() && v.Problem == nil {
		return v.with(func(c *Value) { c.Where = where })
	}
	return v
}

// index gives collection[key]. With an unknown key, any element may be the result.
func (f frame) index(collection, key *Value, where hcl.Range) *Value {
	if key.fails {
		return key
	}
	return collection.distribute(func(collection *Value) *Value {
		if err := f.afford(1); err != nil {
			return Unchecked(where, err)
		}
		if collection.IsUnknown() {
			return collection.onlyProblem()
		}
		if found := f.find(collection, key); found != nil {
			return found
		}
		if collection.Shape == Single || !collection.Open && !key.IsUnknown() {
			return failure(where, message.ExplainNoSuchElement.Err(), 0)
		}
		f.steps += len(collection.Parts)
		var candidates []*Value
		for _, part := range collection.Parts {
			if part.Unnamed || key.IsUnknown() {
				candidates = append(candidates, part.Value)
			}
		}
		return oneOf(where, candidates...)
	}).Marked(key.Marks)
}

// onlyProblem is the result of an operation on the unknown v.
func (v *Value) onlyProblem() *Value {
	result := Unchecked(v.Where, v.Problem)
	result.Marks, result.fails = v.Marks, v.fails
	return result
}

// find gives the element under a known key or position, or nil.
func (f frame) find(collection, key *Value) *Value {
	if collection.Shape == Keyed {
		if name := f.key(key); !name.IsUnknown() {
			return collection.Member(name.Cty.AsString())
		}
		return nil
	}
	position, isWhole := f.wholeNumber(key)
	if !isWhole || position < 0 || position >= int64(len(collection.Parts)) || collection.Open || collection.Cty.Type().IsSetType() {
		return nil
	}
	return collection.Part(int(position))
}

func (f frame) wholeNumber(v *Value) (n int64, isWhole bool) {
	if v = f.asPrimitive(v, cty.Number, message.ExplainFails); v.IsUnknown() {
		return 0, false
	}
	n, accuracy := v.Cty.AsBigFloat().Int64()
	return n, accuracy == big.Exact
}

func (f frame) splat(expr *hclsyntax.SplatExpr) *Value {
	return f.eval(expr.Source).distribute(func(source *Value) *Value {
		sourceType, elements := source.Cty.Type(), source.Parts
		switch {
		case source.IsUnknown():
			return source.onlyProblem()
		case source.Cty.IsNull() && ShapeOf(sourceType) == Sequence:
			return failure(expr.Range(), message.ExplainFails.Err(), 0)
		case source.Shape != Sequence && !source.Cty.IsNull():
			elements = []Part{{Where: source.Where, Value: source}}
		}
		parts := make([]Part, len(elements))
		for i, element := range elements {
			if err := f.afford(1); err != nil {
				return Unchecked(expr.Range(), err)
			}
			parts[i] = Part{Where: element.Where, Value: f.bind(splatItem, element.Value).eval(expr.Each)}
		}
		result := container(Sequence, parts, source.Shape == Sequence && source.Open, expr.Range())
		if len(parts) == 0 && sourceType.IsCollectionType() {
			result.Marks = Uncertain // its type depends on that of the elements that it does not have
		}
		if (sourceType.IsListType() || sourceType.IsSetType()) && f.afford(result.size) == nil {
			return result.asCollection(cty.List(cty.DynamicPseudoType))
		}
		return result
	})
}
