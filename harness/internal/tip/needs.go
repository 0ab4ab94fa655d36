package tip

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// feature is a part of the language that older engines lack.
type feature struct {
	name message.Text
	// terraform and openTofu are N in the first version 1.N that has the feature.
	terraform, openTofu int
	isUsedAt            func(site) bool
}

// never is the version of an engine that has no such feature yet.
const never = math.MaxInt

var features = []feature{
	{message.FeatureConvert, 15, 13, func(s site) bool {
		return s.value.has(func(t *term) bool { return t.is("convert") })
	}},
	{message.FeatureOutputType, 15, never, func(s site) bool { return s.kind == config.Output && s.name == "type" }},
	{message.FeatureDeprecated, 15, 10, func(s site) bool {
		return (s.kind == config.Variable || s.kind == config.Output) && s.name == "deprecated"
	}},
	{message.FeatureOtherVariable, 9, 9, func(s site) bool {
		return s.kind == "validation" && s.value.has(s.isForeign)
	}},
	{message.FeatureNullGuard, 12, 10, func(s site) bool { return reliesOnShortCircuit(s.value, s.top) }},
}

// site is one argument in the learner's files.
type site struct {
	// kind is that of the argument's own block, and top is the outermost block around it.
	kind, name string
	value      *term
	top        *config.Block
	// all holds the top-level blocks of every file.
	all []*config.Block
}

// isForeign reports whether a term reads a declared value other than the variable around it.
func (s site) isForeign(t *term) bool {
	if loop, _ := t.declaredBy(); loop != nil || len(t.path) < 2 {
		return false
	}
	named, _ := t.path[1].(hcl.TraverseAttr)
	isRead := func(b *config.Block) bool { return b.Kind == config.Variable && b.Name == named.Name }
	return t.root == "local" || t.root == "var" && !isRead(s.top) && slices.ContainsFunc(s.all, isRead)
}

// Need is an argument that only newer engines can run as it is meant.
type Need struct {
	feature
	// Where is the whole argument, in a file that is named by its path in the kata.
	Where hcl.Range
}

// Place returns the file and the line.
func (n Need) Place() string { return safehcl.ProblemAt(n.Where, "").Place() }

// Needs is what an answer needs of an engine.
type Needs []Need

// NeedsOf lists the needs of the files of the exercise in dir, by file and line.
func NeedsOf(dir string, files kata.Files) (needs Needs) {
	var all []*config.Block
	for _, name := range slices.DeleteFunc(files.Names(), func(name string) bool { return !kata.IsConfig(name) }) {
		if file, err := safehcl.Parse(path.Join(dir, name), files[name], kata.MaxFileBytes); err == nil {
			all = append(all, config.Top(file, topKinds...).Inner...)
		}
	}
	for _, top := range all {
		needs = append(needs, needsIn(top, site{top: top, all: all})...)
	}
	return needs
}

func needsIn(block *config.Block, s site) (needs Needs) {
	for _, argument := range block.Arguments.InOrder() {
		s.kind, s.name, s.value = block.Kind, argument.Name, valueOf(argument)
		for _, f := range features {
			if f.isUsedAt(s) {
				needs = append(needs, Need{f, argument.Range})
			}
		}
	}
	for _, inner := range block.Inner {
		needs = append(needs, needsIn(inner, s)...)
	}
	return needs
}

// UnmetBy returns the needs for which an engine is too old. The vendor is "Terraform" or
// "OpenTofu". With any other, a need counts as met only if this version of both would meet it.
func (needs Needs) UnmetBy(vendor, version string) Needs {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor) // an unreadable version meets no need
	return slices.DeleteFunc(slices.Clone(needs), func(n Need) bool {
		isTooOld := vendor != "OpenTofu" && minor < n.terraform || vendor != "Terraform" && minor < n.openTofu
		return major > 1 || !isTooOld
	})
}

// Explain reports whether an engine's error at a line of a file comes from one of the needs.
func (needs Needs) Explain(file string, line int, complaint string) bool {
	return slices.ContainsFunc(needs, func(n Need) bool {
		isCause := n.name != message.FeatureNullGuard || strings.Contains(complaint, " null")
		return isCause && n.Where.Filename == file && covers(n.Where, line)
	})
}

// Engines names the oldest engines that meet all the needs, such as "Terraform 1.15+ or OpenTofu 1.13+".
func (needs Needs) Engines() string {
	var terraform, openTofu int
	for _, n := range needs {
		terraform, openTofu = max(terraform, n.terraform), max(openTofu, n.openTofu)
	}
	engines := fmt.Sprintf("Terraform 1.%d+", terraform)
	if openTofu == never {
		return engines
	}
	return message.EitherEngine.With(engines, fmt.Sprintf("OpenTofu 1.%d+", openTofu))
}

// String has a line for each feature that is used, which names its places and the engines that have it.
func (needs Needs) String() string {
	var lines []string
	for _, f := range features {
		var places []string
		for _, n := range needs {
			if n.name == f.name {
				places = append(places, n.Place())
			}
		}
		if places != nil {
			lines = append(lines, f.name.With(strings.Join(places, ", "), Needs{{feature: f}}.Engines()))
		}
	}
	return strings.Join(lines, "\n")
}
