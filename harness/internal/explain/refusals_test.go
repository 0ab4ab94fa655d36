package explain_test

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/katatest"
)

// callCase is a call of a module whose one variable, v, is optional. A semicolon stands for a line break.
type callCase struct {
	// why is a part of the sentence that blocks the call. It is empty if the engines accept the call.
	why  string
	body string
	// before stands above the call, and child replaces the called module.
	before, child string
	on            engines
}

// engines says which engines judge a case, and how.
type engines int

const (
	every     engines = iota
	atLoading         // every engine, but the error would end a whole batch
	current           // not Terraform 1.9 and older
	onlyOpenTofu
)

const (
	listVariable   = `variable "x" {; type = list(string); default = ["a"]; }`
	nullVariable   = `variable "x" {; type = string; default = null; }`
	secretVariable = `variable "x" {; type = map(object({ pin = string })); default = { a = { pin = "1" } }; ` +
		`sensitive = true; }`
	briefVariable = `variable "x" {; default = { a = 1 }; ephemeral = true; }`
	takesNumber   = `variable "v" { type = number }`
	ownProvider   = `provider "aws" { region = "eu-west-1" }`
	// later is known only to the engine.
	later = `(terraform.workspace == "default")`
)

var callCases = []callCase{
	{why: "but got list", before: listVariable, body: `for_each = var.x; v = each.value`},
	{why: "but got tuple", body: `for_each = ["a"]`},
	{why: "but got tuple", body: `for_each = []`},
	{why: "but got tuple", body: `for_each = [for x in ` + later + ` ? ["a"] : [] : x]`},
	{why: "but got list", before: `locals { x = distinct(["a"]) }`, body: `for_each = local.x`},
	{why: "but got list", body: `for_each = true ? split(",", "a,b") : []`},
	{
		why:   "but got list",
		body:  `count = 0; v = []`,
		child: `variable "v" { type = list(string) }; module "n" {; source = "../../any"; for_each = var.v; }`,
		on:    current,
	},
	{why: "but got null", body: `for_each = null`},
	{why: "but got null", body: `for_each = false ? { a = 1 } : null`},
	{why: "but got string", body: `for_each = "a"`},
	{why: "but got set(number)", body: `for_each = toset([1])`},
	{why: "but got set(object)", body: `for_each = toset([{ a = 1 }])`},
	{why: "but got set(null)", body: `for_each = toset(["a", null])`},
	{body: `for_each = toset([])`},
	{body: `for_each = false ? toset([terraform.workspace]) : []`},
	{body: `for_each = toset([1, "a"]); v = each.key`},
	{body: `for_each = { a = null }; v = each.value`},
	{before: listVariable, body: `for_each = toset(var.x)`},

	{why: "sensitive", before: secretVariable, body: `for_each = var.x; v = each.value.pin`},
	{why: "sensitive", before: secretVariable, body: `for_each = toset(keys(var.x))`},
	{why: "sensitive", before: secretVariable, body: `for_each = { for k, v in var.x : k => 1 }`},
	{why: "sensitive", before: secretVariable, body: `for_each = merge({}, var.x)`},
	{why: "sensitive", body: `for_each = toset(["a", sensitive("b")])`},
	{why: "sensitive", body: `for_each = { for k, v in { a = sensitive(1) } : k => v if v != null }`},
	{why: "sensitive", body: `for_each = true ? {} : sensitive({})`, on: current},
	{before: secretVariable, body: `for_each = toset(nonsensitive(keys(var.x))); v = var.x[each.key].pin`},
	{before: secretVariable, body: `for_each = nonsensitive({ for k, v in var.x : k => v })`},
	{before: secretVariable, body: `for_each = { a = var.x.a }`},
	{before: secretVariable, body: `for_each = can(var.x.a) ? { a = 1 } : {}`},
	{before: secretVariable, body: `count = length(var.x)`},
	{body: `for_each = zipmap(["a"], tolist([sensitive("b")]))`},
	{why: "ephemeral", before: briefVariable, body: `for_each = var.x`, on: current},
	{why: "ephemeral", before: briefVariable, body: `v = [var.x.a]`, on: current},
	{before: briefVariable, body: `v = var.x`, child: `variable "v" { ephemeral = true }`, on: current},

	{why: "whole number", body: `count = -1`},
	{why: "whole number", body: `count = 3 / 2`},
	{why: "whole number", body: `count = null`},
	{why: "whole number", body: `count = "many"`},
	{why: "whole number", body: `count = true`},
	{why: "whole number", before: listVariable, body: `count = var.x`},
	{why: "no such attribute", body: `count = "2"; v = ["a"][count.index]`},
	{body: `count = "1"; v = ["a"][count.index]`},
	{before: nullVariable, body: `count = var.x == null ? 0 : 1; v = upper(var.x)`},
	{why: "no such attribute", body: `count = 0; v = {}.a`},
	{body: `count = 0`, child: `module "n" {; source = "../../any"; for_each = { a = null }; v = each.value.b; }`},
	{
		before: `variable "x" { default = "a" }`,
		body:   `lifecycle { enabled = false }; v = var.x`,
		child:  takesNumber,
		on:     onlyOpenTofu,
	},
	{
		why:    "number required",
		before: `variable "x" { default = "a" }`,
		body:   `lifecycle { enabled = true }; v = var.x`,
		child:  takesNumber,
		on:     onlyOpenTofu,
	},
	{why: "true or false", body: `lifecycle { enabled = null }`, on: onlyOpenTofu},

	{why: "together with", body: `count = 1; for_each = {}`, on: atLoading},
	{why: "no version", body: `version = "1.0.0"`, on: atLoading},
	{why: "already given", body: `v = 1; _ { v = 2 }`, on: atLoading},
	{why: "no such block", body: `v { a = 1 }`, on: atLoading},
	{why: "configures a provider", body: `count = 1`, child: ownProvider, on: atLoading},
	{why: "with depends_on", body: `depends_on = [var.x]`, before: nullVariable, child: ownProvider, on: atLoading},
	{body: `count = 1`, child: `provider "terraform" {}`},
	{why: "no variable may", before: `variable "version" { default = 1 }`, on: atLoading},
	{why: "a word alone", body: `v = try(prod, 1)`, on: atLoading},
	{why: "list required", body: `v = "${terraform.workspace}-a"`, child: `variable "v" { type = list(string) }`},
	{body: `v = "${length(terraform.workspace)}0"`, child: takesNumber},
	{why: "no variable may", child: `variable "count" { default = 1 }`, on: atLoading},
	{why: "depends on itself", before: `locals { x = [local.x] }`, body: `v = local.x`, on: atLoading},
	{why: "no such variable", body: `_ { w = 1 }`, on: atLoading},
	{why: "number required", body: `_ { v = "a" }`, child: takesNumber},
	{body: `_ { v = 1 }`, child: takesNumber},
	{why: "each.key is not", body: `count = 1; v = each.key`},
	{why: "count.index is not", body: `v = try(count.index, 0)`},
	{why: "each.name is not", body: `for_each = { a = 1 }; v = each.name`},
	{why: "var.y is not", body: `v = true ? 1 : var.y`},
	{why: "local.y is not", body: `v = [for x in [] : x if local.y]`},

	{why: "share no type", body: `v = length([1]) > 0 ? { a = { b = 1, c = [] } } : { z = { b = 1 } }`},
	{why: "share no type", body: `v = ` + later + ` ? [1] : { a = 1 }`},
	{why: "share no type", body: `v = coalesce("a", [])`},
	{why: "null or empty", before: nullVariable, body: `v = coalesce(var.x, "")`},
	{why: "string required, but got null", before: nullVariable, body: `v = "${var.x}-a"`},
	{why: "bool required, but got null", before: nullVariable, body: `v = var.x ? 1 : 2`},
	{why: "operator cannot take", before: nullVariable, body: `v = true && var.x > 1`},
	{why: "length cannot take", before: nullVariable, body: `v = length(var.x)`},
	{why: "for cannot take", body: `v = [for x in null : x]`},
	{why: "one key twice", body: `v = { for x in ["a", "a"] : x => 1 }`},
	{why: "this set has no", body: `v = toset(["a"])[0]`},
	{why: "no such attribute", body: `v = lookup({}, "a")`},
	{why: "every argument of try", body: `v = try({}.a, [][0])`},
	{why: "merge cannot take", before: nullVariable, body: `v = merge({}, var.x)`},
	{why: "merge cannot take", body: `v = merge(true ? null : ["a"], {})`},
	{why: "merge cannot take", body: `v = merge(true ? null : { a = 1 })`},
	{why: "operator cannot take", body: `v = false && {}`},
	{why: "merge cannot take", body: `v = merge(null, ["a"])`},
	{body: `v = merge(null, tostring(null), { a = 1 })`},
	{why: "concat cannot take", body: `v = concat(["a"], null)`},
	{why: "tomap cannot take", body: `v = tomap({ a = 1, b = [] })`},
	{why: "tonumber cannot take", body: `v = tonumber("a")`},
	{why: "element cannot take", body: `v = element([], 0)`},
	{why: "join cannot take", before: nullVariable, body: `v = join("-", ["a", var.x])`},
	{why: "regex cannot take", body: `v = regex("a", "b")`},
	{why: "keys cannot take", body: `v = keys({}, {})`},
	{why: "cannot be decoded", body: `v = jsondecode("{")`},
	{why: "cannot be decoded", body: `v = yamldecode("a: [")`},

	// An error counts even where its value is not used, unless an expression passes over it.
	{why: "no such attribute", body: `v = { a = 1, b = {}.c }.a`},
	{why: "no such attribute", body: `v = length([[][0]])`},
	{why: "no such attribute", body: `v = title({}.a)`},
	{why: "no such attribute", body: `v = { a = {}.b }`, child: `variable "v" { type = object({}) }`},
	{why: "upper cannot take", before: nullVariable + `; locals { x = upper(var.x) }`, body: `v = try(local.x, 1)`},
	{why: "upper cannot take", before: nullVariable + `; locals { x = upper(var.x) }`, body: `v = true ? 1 : local.x`},
	{body: `v = true ? 1 : {}.a`},
	{body: `v = ` + later + ` ? 1 : {}.a`},
	{body: `v = can({}.a)`},
	{body: `v = [for x in [] : {}.a]`},
	{body: `v = [for x in [null] : x.a if !` + later + `]`},
	{body: `v = [for k, x in { for k in ["a"] : k => 1 if !` + later + ` } : {}.a]`},
	{body: `v = try({ a = "a", b = file("absent") }.a, 1)`, child: takesNumber},
}

func (c callCase) files(dir string) files {
	child := cmp.Or(c.child, `variable "v" { default = null }`)
	return files{
		dir + "/main.tf":       strings.ReplaceAll(c.before+call("m", "child", c.body), ";", "\n"),
		dir + "/child/main.tf": strings.ReplaceAll(child, ";", "\n"),
		"any/main.tf":          `variable "v" { default = null }`,
	}
}

func TestACallIsBlockedExactlyIfTheEnginesRefuseIt(t *testing.T) {
	t.Parallel()
	for _, c := range callCases {
		report, err := explain.Module(t.Context(), filepath.Join(c.files("root").write(t), "root"), explain.Options{})
		require.NoError(t, err, c.body)
		if assert.Equal(t, c.why != "", report.Has(explain.Blocked), "%s\n%v", c.body, report.Findings) && c.why != "" {
			assert.Contains(t, report.Findings[0].Detail, c.why, c.body)
		}
	}
	agreeOnCalls(t, katatest.DefaultEngine(t), false)
}

// agreeOnCalls makes each case a module of one root, and takes out those that the engine refuses until it accepts the
// rest.
func agreeOnCalls(t *testing.T, engine katatest.Engine, oneByOneToo bool) {
	isOld := slices.Contains([]string{"1.3.", "1.5.", "1.9."}, engine.Version[:4])
	isOpenTofu := strings.Contains(filepath.Base(engine.Path), "tofu")
	pending := map[string]callCase{}
	for i, c := range callCases {
		switch {
		case c.on == atLoading && oneByOneToo:
			dir := filepath.Join(c.files("root").write(t), "root")
			_, _ = katatest.RunEngine(t, engine, dir, "get") // if this fails, so does validate
			printed, err := katatest.RunEngine(t, engine, dir, "validate", "-no-color")
			assert.Error(t, err, "%s\n%s", c.body, printed)
		case c.on == every, c.on == current && !isOld, c.on == onlyOpenTofu && isOpenTofu && !isOld:
			pending[fmt.Sprint("c", i)] = c
		}
	}
	for refusals := applyCalls(t, engine, pending); len(refusals) > 0; refusals = applyCalls(t, engine, pending) {
		before := len(pending)
		for _, refusal := range refusals {
			name, _, _ := strings.Cut(refusal.File, "/")
			if c, found := pending[name]; found {
				assert.NotEmpty(t, c.why, "only the engine refuses %s\n%s", c.body, refusal.Text)
				delete(pending, name)
			}
		}
		require.Less(t, len(pending), before, "%+v", refusals)
	}
	for _, c := range pending {
		assert.Empty(t, c.why, "only explain refuses %s", c.body)
	}
}

func applyCalls(t *testing.T, engine katatest.Engine, cases map[string]callCase) []outcome.Error {
	all := files{}
	for name, c := range cases {
		maps.Copy(all, c.files(name))
		all["main.tf"] += call(name, name, "")
	}
	return katatest.Apply(t, engine, all.asBytes(), ".", "").Errors
}

func TestATypeThatCannotRepeatIsBlockedWithoutAValue(t *testing.T) {
	for declaration, body := range map[string]string{
		"type = list(string)": "for_each = var.x", "type = bool": "count = var.x", "type = string": "for_each = var.x",
		"sensitive = true\ndefault = {}": "for_each = var.x",
	} {
		report := lamps("variable \"required\" {}\nvariable \"x\" {\n"+declaration+"\n}", "{}\n"+body).explain(t)
		assert.True(t, report.Has(explain.Blocked), declaration)
	}
}

func TestASensitiveForEachIsBlockedWithItsValuesHidden(t *testing.T) {
	report := lamps(``, "each.value\nfor_each = sensitive({ hunter1 = { hunter2 = \"hunter3\" } })").explain(t)
	assert.Contains(t, summary(report), "main.tf:4 blocked module.m.for_each")
	assert.NotContains(t, fmt.Sprint(report.Findings), "hunter")
}

// The engines drop and convert nothing here: what would be lost belongs to a sibling of the value that arrives.
func TestNoFindingIsMadeOfASibling(t *testing.T) {
	const declarations = `locals {
		raw  = { x_desk = { watts = 5 }, x_wall = { tint = 1, watts = "7" } }
		bare = { for k, v in local.raw : urlencode(k) => v }
	}`
	for _, value := range []string{
		`local.bare.desk`, `local.bare["desk"]`, `lookup(local.bare, "desk", {})`, `try(local.bare.desk, {})`,
		`merge(local.bare, { other = {} }).desk`, `values(local.bare)[0]`,
		`local.raw[urlencode("x_desk")]`, `local.raw["x_${urlencode("desk")}"]`, `lookup(local.raw, urlencode("x_desk"))`,
		`local.raw[fileexists("a") ? "x_desk" : "x_wall"]`,
		`[for k, v in local.raw : v if fileexists(k)][0]`, `[for k, v in local.bare : v if k == "desk"][0]`,
		`{ for k, v in { watts = 5, note = 1 } : k => v if k != a.b.c }`,
		`{ (a.b.c) = { watts = 5 }, (a.b.d) = { tint = 1 } }.desk`, `concat(a.b.c, [{ tint = 1 }])[0]`,
		`lookup(local.raw, urlencode("x_desk"), { tint = 1 })`, `try(transpose({}), { tint = 1 })`,
		`coalesce(transpose({}), { tint = 1 })`, `local.raw[try(urlencode("x_desk"), "x_desk")]`,
	} {
		assertOnlyUnknown(t, lamps(declarations, `{ desk = `+value+` }`).explain(t), value)
	}
	for _, value := range []string{
		`{ for k, v in local.raw : k => v if !fileexists(k) }`,
		`{ for k, v in local.bare : k => v if k != "wall" }`,
		"{ desk = each.value }\nfor_each = { for k, v in local.raw : k => v if fileexists(k) }",
	} {
		assertOnlyUnknown(t, lamps(declarations, value).explain(t), value)
	}
}

func assertOnlyUnknown(t *testing.T, report *explain.Report, value string) {
	assert.False(t, report.AllClear(), value)
	for _, f := range report.Findings {
		assert.Contains(t, []explain.Kind{explain.Unknown, explain.Defaulted}, f.Kind, "%s\n%v", value, f)
	}
}

func TestAnOverrideChangesTheTypeButNotItsDefaults(t *testing.T) {
	t.Parallel()
	const first, second = "type = object({ a = optional(number, 1) })", "type = object({ a = optional(number, 5) })"
	cases := []struct{ base, override, given string }{
		{first, second, "{}"}, {"", second, "{}"}, {first, "type = object({ a = string })", "{}"},
		{first + "\ndefault = {}", second, ""}, {first, second + "\ndefault = {}", ""},
		{"type = number\ndefault = \"01\"", "type = string", ""},
	}
	root := files{}
	for i, c := range cases {
		root["main.tf"] += fmt.Sprintf(
			"variable \"v%d\" {\n%s\n}\noutput \"v%[1]d\" { value = var.v%[1]d }\n",
			i,
			c.base,
		)
		root["override.tf"] += fmt.Sprintf("variable \"v%d\" {\n%s\n}\n", i, c.override)
		if c.given != "" {
			root["terraform.tfvars"] += fmt.Sprintf("v%d = %s\n", i, c.given)
		}
	}
	defaulted := map[string]string{}
	for _, f := range root.explain(t).Findings {
		if name, attribute, _ := strings.Cut(f.Path, "."); f.Kind == explain.Defaulted && attribute != "" {
			defaulted[name] = "{ a = " + f.To + " }"
		} else if f.Kind == explain.Defaulted {
			defaulted[name] = f.To
		}
	}
	result := katatest.Apply(t, katatest.DefaultEngine(t), root.asBytes(), ".", "")
	require.Len(t, result.Outputs, len(cases), "%+v", result.Errors)
	for name, arrived := range result.Outputs {
		assert.Equal(t, safehcl.Format(arrived), defaulted[name], name)
	}
}
