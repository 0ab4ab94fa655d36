package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
)

// vault has a root variable of which the report would show keys and values, and modules to pass it to.
var vault = files{
	"variables.tf": `variable "tokens" { type = map(set(string)) }
		variable "zone" { default = "shown" }`,
	"data.tf.json":     `{"data": {"json": {"b": {"c": "${var.tokens}"}}}}`,
	"terraform.tfvars": `tokens = { hunter1 = ["hunter3", "hunter2"] }`,
	"safe/main.tf":     `variable "v" { sensitive = true }`,
	"named/main.tf":    `variable "password" { sensitive = true }`,
	"brief/main.tf":    `variable "v" { ephemeral = true }`,
	"open/main.tf":     `variable "v" { type = number }`,
	"wrapper/main.tf":  `variable "v" {}` + call("inner", "../safe", `v = var.v`),
	"relay/main.tf":    "variable \"v\" {}\noutput \"v\" { value = var.v }",
}

func TestAValueThatReachesASensitiveVariableIsHiddenEverywhere(t *testing.T) {
	toSafe := func(value string) string { return call("m", "safe", "v = "+value) }
	const local, fromYAML = `locals { a = ["hunter4", var.tokens] }`, `yamldecode(file("s.yaml")).pin`
	for name, source := range map[string]string{
		"directly":            toSafe(`var.tokens`),
		"an ephemeral":        call("m", "brief", `v = var.tokens`),
		"through a wrapper":   call("m", "wrapper", `v = var.tokens`),
		"an unknown function": toSafe(`md5(jsonencode(var.tokens))`),
		"a branch not taken":  toSafe(`true ? null : var.tokens`),
		"for_each":            toSafe("each.value\nfor_each = var.tokens"),
		"an escape block":     call("m", "safe", `_ { v = var.tokens }`),
		"a module's output":   toSafe(`module.r.v`) + call("r", "relay", `v = var.tokens`),
		"a resource":          `resource "a" "b" { c = var.tokens }` + toSafe(`a.b.c`),
		"a typo":              call("m", "named", `pasword = var.tokens`),
		"a data source":       `data "a" "b" { c = var.tokens }` + toSafe(`data.a.b.c`),
		"a nested block":      "data \"a\" \"b\" {\nc { d = var.tokens }\n}" + toSafe(`data.a.b.c`),
		"an ephemeral block":  `ephemeral "a" "b" { c = var.tokens }` + toSafe(`ephemeral.a.b.c`),
		"data in JSON":        toSafe(`data.json.b.c`),
		"an encoded file":     call("a", "open", `v = `+fromYAML) + toSafe(`[var.tokens, filebase64("s.yaml")]`),
		"a whole resource":    `resource "a" "b" { c = var.tokens }` + toSafe(`a.b`),
		"an instance":         toSafe(`module.r.a["v"]`) + call("r", "relay", "for_each = { a = 1 }\nv = var.tokens"),
		"sensitive()":         `locals { a = [for t in var.tokens : sensitive(t)] }`,
		"a sensitive output":  "output \"a\" {\nvalue = convert(var.tokens, map(bool))\nsensitive = true\n}",
		"an earlier call":     call("a", "open", `v = keys(var.tokens)[0]`) + toSafe(`var.tokens`),
		"a local":             local + call("a", "open", `v = local.a[0]`) + toSafe(`local.a`),
		"a file read twice":   call("a", "open", `v = `+fromYAML) + toSafe(`[var.tokens, `+fromYAML+`]`),
		"a conversion":        toSafe(`[var.tokens, convert({ hunter6 = "hunter7" }, map(bool))]`),
	} {
		t.Run(name, func(t *testing.T) {
			printed := printedJSON(t, vault.and("main.tf", source).and("s.yaml", "pin: hunter5").explain(t))
			assert.NotContains(t, printed, "hunter")
			assert.Contains(t, printed, `"reordered"`)
			assert.Contains(t, printed, "shown")
		})
	}
	assert.Contains(t, printedJSON(t, vault.and("main.tf", toSafe(`1`)).explain(t)), "hunter")
}

func TestAnErrorQuotesNoValueThatWouldReachASensitiveVariable(t *testing.T) {
	for _, declaration := range []string{
		"type = number\ndefault = \"hunter\"", `type = object({ a = optional(map(number), { hunter = [] }) })`,
	} {
		root := vault.and("main.tf", "variable \"pin\" {\n"+declaration+"\n}"+call("m", "wrapper", `v = var.pin`))
		_, err := explain.Module(t.Context(), root.write(t), explain.Options{})
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "hunter")
	}
}

func TestASecretOfOneRootModuleIsHiddenInTheOthers(t *testing.T) {
	const open, misspelt = `variable "v" { type = number }`, `variable "v" { sensitve = true }`
	const fromYAML = `v = yamldecode(file("../s.yaml"))`
	for name, c := range map[string]struct {
		files  files
		inputs []explain.Input
	}{
		"a --var": {
			files{"a/main.tf": open, "b/main.tf": `variable "v" { sensitive = true }`},
			[]explain.Input{{IsAssignment: true, Text: "v=hunter"}},
		},
		"a var file for a module that does not load": {
			files{"a/main.tf": open, "b/main.tf": misspelt, "all.tfvars": `v = "hunter"`},
			[]explain.Input{{Text: "all.tfvars"}},
		},
		"a data file": {files: files{
			"a/main.tf": call("m", "../open", fromYAML), "b/main.tf": call("m", "../safe", fromYAML),
			"s.yaml": "hunter", "open/main.tf": open, "safe/main.tf": `variable "v" { sensitive = true }`,
		}},
		"a call of a module that does not load": {files: files{
			"a/main.tf": `variable "v" { default = "hunter" }` + call("m", "../b", `v = var.v`), "b/main.tf": misspelt,
		}},
	} {
		report, err := explain.Module(t.Context(), c.files.write(t), explain.Options{Recursive: true, Inputs: c.inputs})
		require.NoError(t, err, name)
		printed := printedJSON(t, report)
		assert.NotContains(t, printed, "hunter", name)
		assert.Contains(t, printed, `"sensitive": true`, name)
	}
}
