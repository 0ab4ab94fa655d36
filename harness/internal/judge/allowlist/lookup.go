package allowlist

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
)

// Root is the exercise's own directory.
func (m *Module) Root() *Folder { return m.Folders[m.Dir] }

// Owns reports whether a path lies in the exercise, and so is the learner's to edit.
func (m *Module) Owns(name string) bool { return name == m.Dir || strings.HasPrefix(name, m.Dir+"/") }

// SplitAddress takes "module.pool.var.sizes" or "var.name" apart. The second has no call.
func SplitAddress(address string) (call, variable string) {
	if rest, inChild := strings.CutPrefix(address, "module."); inChild {
		call, variable, _ = strings.Cut(rest, ".var.")
		return call, variable
	}
	return "", strings.TrimPrefix(address, "var.")
}

// Variable finds the declaration of a variable of the root module, or of a child that it calls once.
func (m *Module) Variable(address string) *config.Block {
	folder := m.Root()
	name, variable := SplitAddress(address)
	if name != "" {
		call, declared := folder.Calls[name]
		if !declared || call.Repeated {
			return nil
		}
		folder = m.Folders[call.Dir]
	}
	return folder.Find(config.Variable, variable)
}

// VariableAround gives the variable whose block holds a position, or nil.
func (m *Module) VariableAround(file string, pos hcl.Pos) *config.Block {
	if folder := m.Folders[path.Dir(file)]; folder != nil {
		for _, variable := range folder.All(config.Variable) {
			if config.Holds(variable.Whole, file, pos) {
				return variable
			}
		}
	}
	return nil
}

// VariableAt gives the address of that variable, or "".
func (m *Module) VariableAt(file string, pos hcl.Pos) string {
	if variable := m.VariableAround(file, pos); variable != nil {
		return m.addressPrefix(path.Dir(file)) + "var." + variable.Name
	}
	return ""
}

func (m *Module) addressPrefix(dir string) string {
	if dir == m.Dir {
		return ""
	}
	for _, name := range slices.Sorted(maps.Keys(m.Root().Calls)) {
		if m.Root().Calls[name].Dir == dir {
			return "module." + name + "."
		}
	}
	return dir + ":"
}
