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

func (f frame) reference(traversal hcl.Traversal) *Value {
	root, steps := traversal.RootName(), traversal[1:]
	if bound := f.lookUpSymbol(root); bound != nil {
		return f.traverse(bound, steps)
	}
	if f.scope == nil {
		return f.fail(message.ExplainNotConstant.Err())
	}
	if len(steps) == 0 {
		return f.badName(message.ExplainBareWord.Err()) // not quoted: it may be a secret
	}
	if first, isName := steps[0].(hcl.TraverseAttr); isName {
		return f.traverse(f.named(root, first.Name), steps[1:])
	}
	return Unknown(f.where)
}

// named returns the value of root.name. Resources, data sources and outputs are unknown.
func (f frame) named(root, name string) *Value {
	var found *Value
	address, otherwise := root+"."+name, message.ExplainNotDeclared
	switch {
	case root == "var":
		found = f.scope.variableNamed(name)
	case root == "local":
		if local := f.scope.locals[name]; local != nil {
			found = f.scope.once(address, func() *Value { return f.scope.frameFor(local).whole(local.Expr, address) })
			otherwise = message.ExplainCircle
		}
	case root == "each", root == "count":
		found = f.instance.use(address)
	case address == "path.module":
		found = single(cty.StringVal(f.scope.dir), f.where)
	case address == "path.root":
		found = single(cty.StringVal("."), f.where)
	default:
		found = Unknown(f.where)
	}
	if found == nil {
		return f.badName(otherwise.Err(address))
	}
	return found
}

// badName fails even in try or in a branch that is not taken, since the engine looks up every name first.
func (f frame) badName(why error) *Value {
	if f.anyName {
		return Unknown(f.where)
	}
	f.attempt, f.marks = &f.outermost, 0
	return f.fail(why)
}

// traverse follows attributes and literal indexes. An unknown result without a
// problem of its own takes the place of the reference, having no other.
func (f frame) traverse(v *Value, steps hcl.Traversal) *Value {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = f.index(v, single(cty.StringVal(step.Name), f.where))
		case hcl.TraverseIndex:
			if !safehcl.InRange(step.Key) {
				return Unknown(f.where)
			}
			v = f.index(v, single(step.Key, f.where))
		}
	}
	if v.IsUnknown() && v.Problem == nil {
		return v.with(func(c *Value) { c.Where = f.where })
	}
	return v
}

// index returns collection[key].
func (f frame) index(collection, key *Value) *Value {
	if failed(key) {
		return key
	}
	return f.given(key.Marks).distribute(collection, func(f frame, collection *Value) *Value {
		found := f.find(collection, key)
		switch {
		case found != nil:
			return found
		case collection.IsUnknown():
			return collection.onlyProblem()
		case collection.Shape == Single, collection.Cty.Type().IsSetType(), !collection.Open && !key.IsUnknown():
			return f.fail(message.ExplainNoSuchElement.Err(collection.typeName()))
		case key.IsUnknown() && !key.Marks.Has(Uncomputed):
			f.charge(breadth(collection))
			return oneOf(f.where, collection.elements()...) // each is the result for some input
		default:
			return Unknown(f.where) // one element is meant, and its siblings say nothing of it
		}
	}).Marked(key.Marks &^ engineMarks)
}

// onlyProblem is the result of an operation on the unknown v.
func (v *Value) onlyProblem() *Value { return Unchecked(v.Where, v.Problem).Marked(v.Marks) }

// find returns the element under a known key or position, or nil.
func (f frame) find(collection, key *Value) *Value {
	f.charge(1)
	if collection.Shape == Keyed {
		if name := f.apart().key(key); !name.IsUnknown() {
			return collection.Member(name.Cty.AsString())
		}
		return nil
	}
	position, isNatural := natural(key)
	hasPositions := !collection.Open && !collection.Cty.Type().IsSetType()
	if isNatural && hasPositions && position < int64(len(collection.Parts)) {
		return collection.Part(int(position))
	}
	return nil
}

// natural converts v to a whole number that is not negative.
func natural(v *Value) (n int64, isNatural bool) {
	if v.Shape != Single || becomesHugeNumber(v.Cty) {
		return 0, false
	}
	number, fits := TargetOf(cty.Number).Convert(v.Cty)
	if !fits || !number.IsKnown() || number.IsNull() {
		return 0, false
	}
	n, accuracy := number.AsBigFloat().Int64()
	return n, accuracy == big.Exact && n >= 0
}

func (f frame) splat(expr *hclsyntax.SplatExpr) *Value {
	return f.distribute(f.eval(expr.Source), func(f frame, source *Value) *Value {
		sourceType, elements := source.Cty.Type(), source.Parts
		switch {
		case source.IsUnknown():
			return source.onlyProblem()
		case source.Cty.IsNull() && ShapeOf(sourceType) == Sequence:
			return f.cannotTake("[*]", source)
		case source.Shape != Sequence && !source.Cty.IsNull():
			elements = []Part{{Where: source.Where, Value: source}}
		}
		open := source.Shape == Sequence && source.Open
		if open {
			f = f.aside()
		}
		f.charge(len(elements))
		parts := make([]Part, len(elements))
		for i, element := range elements {
			parts[i] = Part{Where: element.Where, Value: f.bind(splatItem, element.Value).eval(expr.Each)}
		}
		result := container(Sequence, parts, open, f.where)
		if len(parts) == 0 && sourceType.IsCollectionType() {
			result.Marks = Uncertain // its type depends on that of the elements that it does not have
		}
		if sourceType.IsListType() || sourceType.IsSetType() {
			return f.asCollection(result, cty.List(Any))
		}
		return result
	})
}
