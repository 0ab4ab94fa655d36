//go:build verify

package tests

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// mutant is a solution with one weakening.
type mutant struct {
	name  string
	files katatest.Files
}

// variableMutator makes the mutants of one variable block.
type variableMutator struct {
	t       *testing.T
	solved  katatest.Files
	file    string
	block   *hclsyntax.Block
	mutants []mutant
}

func mutantsOf(t *testing.T, step katatest.Exercise) []mutant {
	t.Helper()
	solved := katatest.Solved(t, step)
	// Elsewhere no input holds a null, so nullable cannot matter.
	teachesNullable := slices.ContainsFunc(solved.Names(), func(name string) bool {
		return path.Ext(name) == ".tf" && strings.Contains(string(solved[name]), "nullable")
	})
	var mutants []mutant
	for _, name := range solved.Names() {
		if path.Ext(name) != ".tf" {
			continue
		}
		file, diags := hclsyntax.ParseConfig(solved[name], name, hcl.InitialPos)
		require.Empty(t, diags)
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			if block.Type == "variable" {
				m := variableMutator{t: t, solved: solved, file: name, block: block}
				m.mutateType()
				m.mutateDefault()
				m.mutateValidations()
				if teachesNullable {
					m.flipNullable()
				}
				mutants = append(mutants, m.mutants...)
			}
		}
	}
	return mutants
}

func (m *variableMutator) add(what string, change func(variable *hclwrite.Body)) {
	file, diags := hclwrite.ParseConfig(m.solved[m.file], m.file, hcl.InitialPos)
	require.Empty(m.t, diags)
	change(file.Body().FirstMatchingBlock("variable", m.block.Labels).Body())
	_, diags = hclsyntax.ParseConfig(file.Bytes(), m.file, hcl.InitialPos)
	require.Empty(m.t, diags, "%s must be valid HCL:\n%s", what, file.Bytes())
	name := path.Join(path.Dir(m.file), m.block.Labels[0]) + strings.Join(strings.Fields("_"+what), " ")[1:]
	m.mutants = append(m.mutants, mutant{name, katatest.Overlay(m.solved, katatest.Files{m.file: file.Bytes()})})
}

func (m *variableMutator) set(what, attribute, expression string) {
	m.add(what, func(variable *hclwrite.Body) { variable.SetAttributeRaw(attribute, raw(expression)) })
}

func raw(expression string) hclwrite.Tokens {
	return hclwrite.Tokens{{Type: hclsyntax.TokenIdent, Bytes: []byte(expression)}}
}

func (m *variableMutator) source() source { return m.solved[m.file] }

func (m *variableMutator) mutateType() {
	if attribute := m.block.Body.Attributes["type"]; attribute != nil {
		for _, e := range m.source().weakenType("", attribute.Expr) {
			m.set(e.what, "type", m.source().edited(attribute.Expr, e))
		}
	} else {
		for _, narrower := range []string{"list(any)", "map(any)"} {
			if (narrower == "list(any)") == strings.HasPrefix(m.source().text(m.block.Body.Attributes["default"].Expr), "[") {
				m.set(" typed as "+narrower, "type", narrower)
			}
		}
	}
}

func (m *variableMutator) mutateDefault() {
	var declared hclsyntax.Expression
	if attribute := m.block.Body.Attributes["type"]; attribute != nil {
		declared = attribute.Expr
	}
	attribute := m.block.Body.Attributes["default"]
	if attribute == nil {
		// A child's variable is always passed, so its default cannot matter.
		if path.Dir(m.file) == "." {
			m.set(" made optional", "default", m.source().sample(declared))
		}
		return
	}
	m.add(" default removed", func(variable *hclwrite.Body) { variable.RemoveAttribute("default") })
	m.set(" default changed", "default", m.source().otherValue(attribute.Expr, declared))
}

func (m *variableMutator) flipNullable() {
	attribute := m.block.Body.Attributes["nullable"]
	m.set(" nullable flipped", "nullable", fmt.Sprint(attribute != nil && m.source().text(attribute.Expr) == "false"))
}

func (m *variableMutator) mutateValidations() {
	for i, validation := range m.block.Body.Blocks {
		rule := fmt.Sprintf(" rule %d", i+1)
		m.add(rule+" removed", func(variable *hclwrite.Body) { variable.RemoveBlock(variable.Blocks()[i]) })
		condition := validation.Body.Attributes["condition"].Expr
		for _, e := range m.source().weakenCondition(condition) {
			m.add(rule+e.what, func(variable *hclwrite.Body) {
				variable.Blocks()[i].Body().SetAttributeRaw("condition", raw(m.source().edited(condition, e)))
			})
		}
	}
}
