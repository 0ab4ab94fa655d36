package origin

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/judge/allowlist"
)

// walk is one search for sources.
type walk struct {
	module  *allowlist.Module
	dirs    map[Call]string
	visited map[visit]bool
	found   Sources
}

// route is where a walk has got to.
type route struct {
	call Call
	// passedNearest is true beyond a variable that the learner can edit.
	passedNearest bool
}

type visit struct {
	route
	argument *config.Argument
}

func newWalk(module *allowlist.Module) *walk {
	return &walk{module: module, dirs: dirsOf(module), visited: map[visit]bool{}}
}

func (w *walk) sources() Sources {
	slices.Sort(w.found.Inputs)
	slices.SortFunc(w.found.Nearest, func(a, b *config.Block) int { return config.Compare(a.Header, b.Header) })
	return Sources{slices.Compact(w.found.Inputs), slices.Compact(w.found.Nearest)}
}

// find gives a block of the module that a call uses, or nil.
func (w *walk) find(call Call, kind, name string) *config.Block {
	if folder := w.module.Folders[w.dirs[call]]; folder != nil {
		return folder.Find(kind, name)
	}
	return nil
}

// arguments follows the named arguments of a block, which may be nil.
func (w *walk) arguments(at route, block *config.Block, names ...string) {
	if block == nil {
		return
	}
	for _, name := range names {
		argument := block.Arguments[name]
		if argument != nil && !w.visited[visit{at, argument}] {
			w.visited[visit{at, argument}] = true
			w.expression(at, block, argument.Expr)
		}
	}
}

// expression follows every reference of an expression that stands in a block.
func (w *walk) expression(at route, block *config.Block, expr hcl.Expression) {
	for _, reference := range expr.Variables() {
		root, name := reference.RootName(), nameAt(reference, 1)
		switch root {
		case "var":
			w.variable(at, name)
		case "local":
			w.arguments(at, w.find(at.call, config.Local, name), "value")
		case "module":
			w.outputs(at, reference)
		case "each", "count":
			w.arguments(at, block, "for_each", "count")
		default:
			resource := w.find(at.call, config.Resource, root+"."+name)
			w.arguments(at, resource, "input", "triggers_replace", "for_each", "count", "depends_on")
		}
	}
}

func (w *walk) variable(at route, name string) {
	variable := w.find(at.call, config.Variable, name)
	if variable == nil {
		return
	}
	if w.module.Owns(w.dirs[at.call]) && !at.passedNearest {
		w.found.Nearest, at.passedNearest = append(w.found.Nearest, variable), true
	}
	if at.call == "" {
		w.found.Inputs = append(w.found.Inputs, name)
		return
	}
	caller, block := at.call.parent()
	w.arguments(route{caller, at.passedNearest}, w.find(caller, config.Call, block), name)
}

// outputs follows module.NAME.OUTPUT, or all the outputs where the reference names none.
func (w *walk) outputs(at route, reference hcl.Traversal) {
	name, wanted := nameAt(reference, 1), nameAt(reference, 2)
	call, isDeclared := w.module.Folders[w.dirs[at.call]].Calls[name]
	if !isDeclared {
		return
	}
	if call.Repeated {
		wanted = nameAt(reference, 3)
		w.arguments(at, w.find(at.call, config.Call, name), "for_each", "count")
	}
	for _, output := range w.module.Folders[call.Dir].All(config.Output) {
		if wanted == "" || wanted == output.Name {
			w.arguments(route{at.call.child(name), at.passedNearest}, output, "value")
		}
	}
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
