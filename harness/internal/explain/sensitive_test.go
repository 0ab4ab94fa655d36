package explain_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
)

func TestASensitiveValueStaysHiddenWhereverItGoes(t *testing.T) {
	const declarations = `
		variable "word" {
			default   = "hunter1"
			sensitive = true
		}
		variable "table" {
			default   = { hunter2 = { watts = "hunter3", hunter4 = 1 } }
			sensitive = true
		}
		variable "document" {
			default   = "{\"hunter5\": {\"watts\": \"hunter6\"}, \"hunter5\": {\"watts\": \"hunter7\"}}"
			ephemeral = true
		}
		locals { copy = var.table }`
	for _, value := range []string{
		`local.copy`, `merge(var.table, {})`, `merge(a.b, [var.table]...)`, `tomap(var.table)`,
		`nonsensitive(var.table)`, `try(var.table, {})`, `coalesce(null, var.table)`, `lookup({}, "a", var.table)`,
		`a.b.c ? var.table : {}`, `true ? null : var.table`, `{ for k, v in var.table : upper(k) => v }`,
		`{ for k in keys(var.table) : k => 1 }`, `{ a = values(var.table)[0] }`,
		`{ a = flatten([[values(var.table)]])[0] }`, `{ a = concat([], values(var.table))[a.b] }`,
		`{ a = { watts = values(var.table)[*].watts[0] } }`, `{ (var.word) = 1 }`, `{ a = { (var.word) = 1 } }`,
		`{ a = { watts = "${var.word}!" } }`, `{ a = { watts = "%{ for c in [var.word] }${c}%{ endfor }" } }`,
		`{ a = { watts = { hunter1 = "hunter8" }[var.word] } }`,
		`{ a = { watts = var.word == "x" ? "x" : "hunter9" } }`, `{ a = { watts = sensitive("hunter10") } }`,
		`{ a = { watts = tolist(toset([var.word]))[0] } }`, `jsondecode(var.document)`, `yamldecode(var.document)`,
		`yamldecode(file("${var.word}.yaml"))`,
		"{ (each.key) = each.value }\nfor_each = var.table",
	} {
		for _, dir := range []string{"lamps", "untyped", "typed"} {
			report := files{
				"main.tf":      declarations + call("m", dir, "lamps = "+value),
				"hunter1.yaml": "on: {watts: hunter11}",
			}.explain(t)
			printed, err := json.Marshal(report.Findings)
			require.NoError(t, err)
			assert.NotContains(t, strings.ToLower(string(printed)), "hunter", value)
			assert.True(t, slices.ContainsFunc(report.Findings, func(f explain.Finding) bool {
				return f.Sensitive && f.Call != "" && (f.Weight != explain.Routine || f.Kind == explain.Converted)
			}), "%s reached no finding in %s", value, dir)
		}
	}
}

func TestASetHidesAllItsElementsIfOneIsSensitive(t *testing.T) {
	report := files{
		"main.tf":       call("m", "child", `names = ["b", sensitive("hunter"), "hunter"]`),
		"child/main.tf": `variable "names" { type = set(string) }`,
	}.explain(t)
	require.True(t, report.Has(explain.Merged))
	assert.NotContains(t, report.Findings[0].Detail, "hunter")
}
