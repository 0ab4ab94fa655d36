package origin

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/allowlist"
)

// walk is one search for sources.
type walk struct {
	module *allowlist.Module
	dirs   map[Call]string
	// definitions holds each directory that has been parsed.
	definitions map[string][]definition
	visited     map[visit]bool
	found       Sources
	// overridden is set on meeting a definition that stands twice. Which one counts is left to the engine.
	overridden bool
}

// route is where a walk has got to.
type route struct {
	call Call
	// passedNearest is true beyond a variable that the learner can edit.
	passedNearest bool
}

type visit struct {
	route
	address string
}

func newWalk(module *allowlist.Module) *walk {
	return &walk{module: module, dirs: Calls(module), definitions: map[string][]definition{}, visited: map[visit]bool{}}
}

func (w *walk) sources() Sources {
	if w.overridden {
		return Sources{}
	}
	slices.Sort(w.found.Inputs)
	slices.SortFunc(w.found.Nearest, func(a, b Variable) int {
		return cmp.Or(cmp.Compare(a.Where.Filename, b.Where.Filename), a.Where.Start.Byte-b.Where.Start.Byte)
	})
	return Sources{slices.Compact(w.found.Inputs), slices.Compact(w.found.Nearest)}
}

func (w *walk) definitionsIn(call Call) []definition {
	dir := w.dirs[call]
	if _, parsed := w.definitions[dir]; !parsed {
		w.definitions[dir] = parseDefinitions(w.module.Files, dir)
	}
	return w.definitions[dir]
}

// definition follows the argument at an address, or every argument of the block at it.
func (w *walk) definition(at route, address string) {
	if w.visited[visit{at, address}] {
		return
	}
	w.visited[visit{at, address}] = true
	seen := map[string]bool{}
	for _, found := range w.definitionsIn(at.call) {
		if found.block == address || found.block+"."+found.name == address {
			w.overridden = w.overridden || seen[found.name]
			seen[found.name] = true
			w.expression(at, found.block, found.expr)
		}
	}
}

// expression follows every reference of an expression that stands in a block.
func (w *walk) expression(at route, block string, expr hcl.Expression) {
	for _, reference := range expr.Variables() {
		switch root, name := reference.RootName(), nameAt(reference, 1); root {
		case "var":
			w.variable(at, name)
		case "module":
			w.outputs(at, reference)
		case "each", "count":
			w.repetition(at, block)
		default:
			w.definition(at, root+"."+name)
		}
	}
}

func (w *walk) variable(at route, name string) {
	dir, isCalled := w.dirs[at.call]
	if !isCalled {
		return
	}
	where, isDeclared := w.module.Folders[dir].Variables[name]
	if !isDeclared {
		return
	}
	if w.module.Owns(dir) && !at.passedNearest {
		w.found.Nearest, at.passedNearest = append(w.found.Nearest, Variable{name, where}), true
	}
	if at.call == "" {
		w.found.Inputs = append(w.found.Inputs, name)
		return
	}
	caller, block := at.call.parent()
	w.definition(route{caller, at.passedNearest}, "module."+block+"."+name)
}

// outputs follows module.NAME.OUTPUT, or all the outputs where the reference names none.
func (w *walk) outputs(at route, reference hcl.Traversal) {
	name, output := nameAt(reference, 1), nameAt(reference, 2)
	block, isDeclared := w.module.Folders[w.dirs[at.call]].Calls[name]
	if !isDeclared {
		return
	}
	if block.Repeated {
		output = nameAt(reference, 3)
		w.repetition(at, "module."+name)
	}
	for declared := range w.module.Folders[block.Dir].Outputs {
		if output == "" || output == declared {
			w.definition(route{at.call.child(name), at.passedNearest}, "output."+declared+".value")
		}
	}
}

func (w *walk) repetition(at route, block string) {
	w.definition(at, block+".for_each")
	w.definition(at, block+".count")
}

// nameAt gives a step of a reference, written as .name or as ["name"], or "".
func nameAt(reference hcl.Traversal, index int) string {
	if index >= len(reference) {
		return ""
	}
	switch step := reference[index].(type) {
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String {
			return step.Key.AsString()
		}
	}
	return ""
}
