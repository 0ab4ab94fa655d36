package allowlist

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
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
func (m *Module) Variable(address string) (hcl.Range, bool) {
	folder := m.Root()
	name, variable := SplitAddress(address)
	if name != "" {
		call, declared := folder.Calls[name]
		if !declared || call.Repeated {
			return hcl.Range{}, false
		}
		folder = m.Folders[call.Dir]
	}
	where, declared := folder.Variables[variable]
	return where, declared
}

// VariableAt gives the address of the variable whose block holds a position, or "".
func (m *Module) VariableAt(file string, pos hcl.Pos) string {
	dir := path.Dir(file)
	if m.Folders[dir] == nil {
		return ""
	}
	for name, block := range m.Folders[dir].Variables {
		if block.Filename == file && comparePositions(block.Start, pos) <= 0 && comparePositions(pos, block.End) < 0 {
			return m.addressPrefix(dir) + "var." + name
		}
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

func comparePositions(a, b hcl.Pos) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) }
