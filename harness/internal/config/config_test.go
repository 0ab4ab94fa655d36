package config_test

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/safehcl"
)

func blocksOf(t *testing.T, name, src string) []*config.Block {
	file, err := safehcl.Parse(name, []byte(src), len(src))
	require.NoError(t, err)
	blocks, err := config.Blocks(file, config.Variable, config.Call, config.Local, config.Resource)
	require.NoError(t, err)
	return blocks
}

func TestTheFilesOfAModule(t *testing.T) {
	primary, overrides := config.Files([]string{
		".#a.tf", "a.tf", "a.tf.json", "a.tofu", "a.tf~", "a.tfvars", "a.json", "b_override.tf.json",
		"b_override.tofu.json",
		"myoverride.tf", "override.tf",
	})
	assert.Equal(t, []string{"a.tf.json", "a.tofu", "myoverride.tf"}, primary)
	assert.Equal(t, []string{"b_override.tofu.json", "override.tf"}, overrides)
}

func TestBothSyntaxesReadAlike(t *testing.T) {
	for name, src := range map[string]string{
		"a.tf": "\uFEFF" + `variable "v" {
  type = list(string)
  validation { condition = "a${var.v}" }
}
locals {
  z = 1
  a = 2
}
module "m" {
  source = "./m"
  _ { count = 1 }
}
resource "t" "r" {}
output "not_asked_for" {}`,
		"a.tf.json": `{"variable": {"v": {
  "type": "list(string)",
  "validation": [{"condition": "a${var.v}"}]
}}, "locals": {"z": 1, "a": 2}, "module": {"m": {"source": "./m", "_": {"count": 1}}},
"resource": {"t": {"r": {}}}, "output": {"not_asked_for": {}}}`,
	} {
		var module config.Module
		var names []string
		for _, block := range blocksOf(t, name, src) {
			require.Nil(t, module.Add(block))
			names = append(names, block.Name)
		}
		assert.Equal(t, []string{"v", "z", "a", "m", "t.r"}, names, name)

		variable := module.Find(config.Variable, "v")
		assert.True(t, config.Holds(variable.Whole, name, hcl.Pos{Line: 4, Column: 1}), name)
		assert.False(t, config.Holds(variable.Whole, name, hcl.Pos{Line: 4, Column: 2}), name)
		tree, source, err := variable.Arguments["type"].TypeTree()
		require.NoError(t, err)
		assert.Equal(t, "list(string)", string(tree.Range().SliceBytes(source)), name)
		assert.Equal(t, 2, tree.Range().Start.Line, name)
		tree, source, err = variable.All("validation")[0].Arguments["condition"].Tree()
		require.NoError(t, err)
		assert.Equal(t, "var.v", string(tree.Variables()[0].SourceRange().SliceBytes(source)), name)

		call := module.All(config.Call)[0]
		assert.Len(t, call.Arguments, 1, name)
		assert.Contains(t, call.All("_")[0].Arguments, "count", name)
	}
}

func TestOnlyAnOverrideReplacesAnArgument(t *testing.T) {
	var module config.Module
	first := blocksOf(t, "a.tf", "module \"m\" {\n source = \"first\"\n kept = 1\n}")[0]
	require.Nil(t, module.Add(first))
	assert.Same(t, first, module.Add(blocksOf(t, "b.tf", `module "m" { source = "duplicate" }`)[0]))
	assert.Same(t, first, module.Add(blocksOf(t, "override.tf", `module "m" { source = "override" }`)[0]))

	assert.Equal(t, []*config.Block{first}, module.All(config.Call))
	assert.Contains(t, first.Arguments, "kept")
	now, _ := first.Arguments["source"].Text()
	before, _ := first.Arguments["source"].Replaced.Text()
	assert.Equal(t, []string{"override", "first"}, []string{now, before})
	_, isText := first.Arguments["missing"].Text()
	assert.False(t, isText)
}
