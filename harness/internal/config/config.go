// Package config reads what a module's files declare, in native and in JSON
// syntax, and applies override files as the engines do.
//
// [Files] picks a directory's files, [Blocks] takes a parsed file apart, and
// [Module.Add] puts the blocks together. Nothing is evaluated and little is
// refused, since each caller has its own rules and the engine has the last word.
package config

import (
	"path"
	"slices"
	"strings"
)

// IsFile reports whether either engine reads a file of this name as part of a module.
func IsFile(name string) bool {
	extension := path.Ext(strings.TrimSuffix(name, ".json"))
	return (extension == ".tf" || extension == ".tofu") && !strings.HasPrefix(path.Base(name), ".")
}

// stem gives "main" for dir/main.tf and for dir/main.tofu.json.
func stem(name string) string {
	base := strings.TrimSuffix(path.Base(name), ".json")
	return strings.TrimSuffix(base, path.Ext(base))
}

func isOverride(name string) bool { return strings.HasSuffix("_"+stem(name), "_override") }

// TerraformName gives main.tf for main.tofu, and any other name as it is.
func TerraformName(name string) string {
	for _, json := range []string{"", ".json"} {
		if start, isTofu := strings.CutSuffix(name, ".tofu"+json); isTofu {
			return start + ".tf" + json
		}
	}
	return name
}

// Files picks a module's files from the names in its directory, and keeps their
// order. As in OpenTofu, main.tofu takes the place of main.tf.
func Files(names []string) (primary, overrides []string) {
	replaced := map[string]bool{}
	for _, name := range names {
		if other := TerraformName(name); other != name {
			replaced[other] = true
		}
	}
	for _, name := range names {
		switch {
		case !IsFile(name), replaced[name]:
		case isOverride(name):
			overrides = append(overrides, name)
		default:
			primary = append(primary, name)
		}
	}
	return primary, overrides
}

// Module is what the files of one directory declare. The zero value is empty.
type Module struct {
	blocks []*Block
	byName map[[2]string]*Block
}

// Add takes in a block, unless one of its kind and name came earlier. It then
// gives that one, and merges an override into it. Overrides must come last.
func (m *Module) Add(block *Block) (earlier *Block) {
	earlier = m.Find(block.Kind, block.Name)
	switch {
	case earlier == nil:
		if m.byName == nil {
			m.byName = map[[2]string]*Block{}
		}
		m.byName[[2]string{block.Kind, block.Name}] = block
		m.blocks = append(m.blocks, block)
	case block.IsOverride():
		for name, argument := range block.Arguments {
			argument.Replaced = earlier.Arguments[name]
			earlier.Arguments[name] = argument
		}
		earlier.Inner = append(earlier.Inner, block.Inner...)
	}
	return earlier
}

// Find gives the block of a kind and name, or nil.
func (m *Module) Find(kind, name string) *Block { return m.byName[[2]string{kind, name}] }

// All lists the blocks of the given kinds, in the order in which they were added.
func (m *Module) All(kinds ...string) []*Block { return ofKinds(m.blocks, kinds) }

func ofKinds(blocks []*Block, kinds []string) []*Block {
	return slices.DeleteFunc(slices.Clone(blocks), func(b *Block) bool { return !slices.Contains(kinds, b.Kind) })
}
