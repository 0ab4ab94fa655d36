// Package origin follows an output or an error back to the variables that feed
// it, through locals, resources, module arguments and the outputs of child
// modules. It goes by references alone and evaluates nothing.
package origin

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/judge/allowlist"
)

// Sources is what feeds something. It is empty where that is not known.
type Sources struct {
	// Inputs names the root module's variables, in order.
	Inputs []string
	// Nearest holds the first variable on each way back that the learner can edit.
	// It may be a child module's.
	Nearest []*config.Block
}

// Call is one use of a module: the names of the module blocks that lead to it,
// joined by dots. The root module's is "".
type Call string

func (c Call) child(name string) Call { return Call(strings.TrimPrefix(string(c)+"."+name, ".")) }

func (c Call) parent() (parent Call, name string) {
	dot := strings.LastIndex(string(c), ".")
	return c[:max(dot, 0)], string(c[dot+1:])
}

// dirsOf gives the directory of every use of a module, the root's too.
func dirsOf(module *allowlist.Module) map[Call]string {
	dirs := map[Call]string{}
	var add func(call Call, dir string)
	add = func(call Call, dir string) {
		dirs[call] = dir
		for name, block := range module.Folders[dir].Calls {
			add(call.child(name), block.Dir)
		}
	}
	add("", module.Dir)
	return dirs
}

// CallsOf lists the uses of the module that a file belongs to, in order.
func CallsOf(module *allowlist.Module, file string) []Call {
	dirs := dirsOf(module)
	maps.DeleteFunc(dirs, func(_ Call, dir string) bool { return dir != path.Dir(file) })
	return slices.Sorted(maps.Keys(dirs))
}

// OfOutput gives the sources of an output of the root module.
func OfOutput(module *allowlist.Module, name string) Sources {
	w := newWalk(module)
	w.arguments(route{}, w.find("", config.Output, name), "value")
	return w.sources()
}

// OfVariable gives the sources of the variable at an address, such as
// "var.name" or "module.pool.var.sizes". They include the variable itself.
func OfVariable(module *allowlist.Module, address string) Sources {
	var at route
	parts := strings.Split(address, ".")
	for ; len(parts) > 2 && parts[0] == "module"; parts = parts[2:] {
		name, _, _ := strings.Cut(parts[1], "[")
		at.call = at.call.child(name)
	}
	w := newWalk(module)
	w.variable(at, parts[len(parts)-1])
	return w.sources()
}

// OfPosition gives the sources of the argument at a position in a file, in the given uses of its module.
func OfPosition(module *allowlist.Module, file string, pos hcl.Pos, calls ...Call) Sources {
	w := newWalk(module)
	for _, call := range calls {
		if variable := module.VariableAround(file, pos); variable != nil {
			w.variable(route{call: call}, variable.Name)
		}
		folder := module.Folders[w.dirs[call]]
		for _, block := range folder.All(config.Local, config.Output, config.Call, config.Resource) {
			for _, argument := range block.Arguments {
				if config.Holds(argument.Expr.Range(), file, pos) {
					w.expression(route{call: call}, block, argument.Expr)
				}
			}
		}
	}
	return w.sources()
}
