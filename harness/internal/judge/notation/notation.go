// Package notation reads the notation of specs: lines of HCL such as
// `service.port = 80`, whose left side may be a path into a value.
package notation

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tfkata/harness/internal/safehcl"
)

// Assignment is one line.
type Assignment struct {
	Path  Path
	Value cty.Value
}

// Path leads into a value. Each element is a key, as a string, or a position.
type Path []cty.Value

var functions = &hcl.EvalContext{Functions: map[string]function.Function{
	"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)),
	"toset":  stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
	"tomap":  stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
}}

// Parse reads a spec's own text, which is trusted.
func Parse(src string) ([]Assignment, error) {
	// Inside an object, HCL parses a path as a key.
	expr, diags := hclsyntax.ParseExpression([]byte("{"+src+"\n}"), "spec", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	items, diags := hcl.ExprMap(expr)
	if diags.HasErrors() {
		return nil, diags
	}
	var assignments []Assignment
	for _, item := range items {
		traversal, pathDiags := hcl.AbsTraversalForExpr(item.Key)
		assigned, valueDiags := item.Value.Value(functions)
		if diags := pathDiags.Extend(valueDiags); diags.HasErrors() {
			return nil, diags
		}
		assignments = append(assignments, Assignment{pathOf(traversal), assigned})
	}
	return assignments, nil
}

// ParsePath reads a path on its own.
func ParsePath(src string) (Path, error) {
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(src), "spec", hcl.InitialPos)
	if diags.HasErrors() {
		return nil, diags
	}
	return pathOf(traversal), nil
}

func pathOf(traversal hcl.Traversal) Path {
	var path Path
	for _, step := range traversal {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			path = append(path, cty.StringVal(step.Name))
		case hcl.TraverseAttr:
			path = append(path, cty.StringVal(step.Name))
		case hcl.TraverseIndex:
			path = append(path, step.Key)
		}
	}
	return path
}

// Root is the path's first name.
func (p Path) Root() string { return p[0].AsString() }

func (p Path) String() string {
	text := p.Root()
	for _, key := range p[1:] {
		if key.Type() == cty.String {
			text = safehcl.MemberPath(text, key.AsString())
		} else {
			text = safehcl.ElementPath(text, position(key))
		}
	}
	return text
}

// Get follows the path into whole.
func (p Path) Get(whole cty.Value) (cty.Value, bool) {
	for _, key := range p {
		part, diags := hcl.Index(whole, key, nil)
		if diags.HasErrors() {
			return cty.NilVal, false
		}
		whole = part
	}
	return whole, true
}

// Set gives a copy of whole with part at the path. A nil part removes the path's last key.
func (p Path) Set(whole cty.Value, part *cty.Value) (cty.Value, error) {
	key := p[0]
	inner, exists := p[:1].Get(whole)
	if !exists && (len(p) > 1 || part == nil) {
		return cty.NilVal, fmt.Errorf("the input has no %s", safehcl.Format(key))
	}
	if len(p) > 1 {
		changed, err := p[1:].Set(inner, part)
		if err != nil {
			return cty.NilVal, err
		}
		part = &changed
	}
	switch {
	case whole.Type().IsObjectType() && key.Type() == cty.String:
		members := map[string]cty.Value{}
		maps.Copy(members, whole.AsValueMap())
		delete(members, key.AsString())
		if part != nil {
			members[key.AsString()] = *part
		}
		return cty.ObjectVal(members), nil
	case whole.Type().IsTupleType() && key.Type() == cty.Number && exists && part != nil:
		elements := slices.Clone(whole.AsValueSlice())
		elements[position(key)] = *part
		return cty.TupleVal(elements), nil
	}
	return cty.NilVal, fmt.Errorf("%s cannot be changed in %s", safehcl.Format(key), safehcl.Format(whole))
}

func position(key cty.Value) int {
	index, _ := key.AsBigFloat().Int64()
	return int(index)
}
