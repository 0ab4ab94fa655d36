package origin_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/allowlist"
	"tfkata/harness/internal/judge/origin"
	"tfkata/harness/internal/kata"
)

const (
	root = `variable "a" {}
variable "b" {}
variable "c" {}
locals {
  through = local.deeper
  deeper  = var["a"]
  circle  = [local.circle, var.c]
}
module "one" {
  source = "../../modules/shared"
  in     = local.through
  unused = var.c
}
module "two" {
  source = "../../modules/shared"
  in     = var.b
}
module "own" {
  source = "./own"
  in     = var.c
}
module "many" {
  source   = "./own"
  for_each = var.b
  in       = each.value
}
output "constant" { value = 1 }
output "local" { value = local.through }
output "circle" { value = local.circle }
output "child" { value = module.one.out }
output "other_output" { value = module.one.constant }
output "whole_child" { value = module.two }
output "own" { value = module.own.out }
output "repeated" { value = module.many["k"].out }
output "undeclared" { value = [var.none, module.none.out, local.none] }
output "parts" { value = { x = upper(var.a), y = var.b + var.c, z = [for v in var.c : v[0]] } }
output "overridden" { value = var.a }
`
	shared = `variable "in" {}
variable "unused" { default = 1 }
output "out" { value = length(var.in) }
output "constant" { value = 1 }
`
)

func load(t *testing.T) *allowlist.Module {
	module, err := allowlist.Check("steps/s", kata.Snapshot{Files: kata.Files{
		"main.tf":      []byte(root),
		"more.tf.json": []byte(`{"output": {"json": {"value": "${var.b}-${local.deeper}"}}}`),
		"override.tf":  []byte(`output "overridden" { value = var.b }`),
		"own/main.tf": []byte("variable \"in\" {}\nmodule \"inner\" {\n  source = \"../../../modules/shared\"\n" +
			"  in = var.in\n}\noutput \"out\" { value = module.inner.out }"),
	}}, func(string) kata.Snapshot { return kata.Snapshot{Files: kata.Files{"main.tf": []byte(shared)}} })
	require.NoError(t, err)
	return module
}

// summary reads "inputs; nearest variables".
func summary(sources origin.Sources) string {
	var nearest []string
	for _, variable := range sources.Nearest {
		nearest = append(nearest, variable.Name)
	}
	return strings.Join(sources.Inputs, " ") + "; " + strings.Join(nearest, " ")
}

func TestOutputs(t *testing.T) {
	for output, want := range map[string]string{
		"constant": "; ", "local": "a; a", "circle": "c; c", "child": "a; a", "other_output": "; ",
		"whole_child": "b; b", "own": "c; in",
		"repeated": "b; b in", "json": "a b; a b", "undeclared": "; ", "overridden": "b; b", "missing": "; ",
	} {
		assert.Equal(t, want, summary(origin.OfOutput(load(t), output)), output)
	}
}

func TestVariables(t *testing.T) {
	for address, want := range map[string]string{
		"var.a": "a; a", "module.two.var.in": "b; b", "module.two.var.unused": "; ", "module.own.var.in": "c; in",
		"module.own.module.inner.var.in": "c; in", `module.many["k"].var.in`: "b; in", "module.none.var.in": "; ",
		"": "; ",
	} {
		assert.Equal(t, want, summary(origin.OfVariable(load(t), address)), address)
	}
}

// positionOf is where a piece first stands in src.
func positionOf(src, piece string) hcl.Pos {
	before, _, _ := strings.Cut(src, piece)
	return hcl.Pos{Line: 1 + strings.Count(before, "\n"), Column: len(before) - strings.LastIndex(before, "\n")}
}

func TestAPositionIsFedByItsArgument(t *testing.T) {
	for piece, want := range map[string]string{
		"var.a), y": "a b c; a b c", "local.through\n": "a; a", `output "parts"`: "; ",
	} {
		assert.Equal(t, want, summary(origin.OfPosition(load(t), "steps/s/main.tf", positionOf(root, piece), "")),
			piece)
	}
}

func TestEachCallOfAModuleHasItsOwnSources(t *testing.T) {
	const file = "modules/shared/main.tf"
	module := load(t)
	assert.Equal(t, []origin.Call{"many.inner", "one", "own.inner", "two"}, origin.CallsOf(module, file))
	for call, want := range map[origin.Call]string{"one": "a; a", "two": "b; b", "own.inner": "c; in"} {
		assert.Equal(t, want, summary(origin.OfPosition(module, file, positionOf(shared, "var.in"), call)), call)
		assert.Equal(t, want, summary(origin.OfPosition(module, file, hcl.InitialPos, call)),
			"in the variable's block, in %s", call)
	}
	assert.Empty(t, origin.OfPosition(module, file, positionOf(shared, "var.in")))
}
