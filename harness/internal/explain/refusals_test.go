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
	every   engines = iota
	current         // not Terraform 1.9 and older
	onlyOpenTofu
)

const (
	listVariable   = `variable "x" {; type = list(string); default = ["a"]; }`
	nullVariable   = `variable "x" {; type = string; default = null; }`
	secretVariable = `variable "x" {; type = map(object({ pin = string })); default = { a = { pin = "1" } }; ` +
		`sensitive = true; }`
	briefVariable = `variable "x" {; default = { a = 1 }; ephemeral = true; }`
	takesNumber   = `variable "v" { type = number }`
	// later is known only to the engine.
	later = `(terraform.workspace == "default")`
)

var callCases = []callCase{
	{why: "but got list", before: listVariable, body: `for_each = var.x; v = each.value`},
	{why: "but got tuple", body: `for_each = ["a"]`},
	{why: "but got tuple", body: `for_each = []`},
	{why: "but got list", before: `locals { x = distinct(["a"]) }`, body: `for_each = local.x`},
	{why: "but got list", body: `for_each = true ? split(",", "a,b") : []`},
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

	{before: secretVariable, body: `for_each = toset(nonsensitive(keys(var.x))); v = var.x[each.key].pin`},
	{before: secretVariable, body: `for_each = nonsensitive({ for k, v in var.x : k => v })`},
	{before: secretVariable, body: `for_each = { a = var.x.a }`},
	{before: secretVariable, body: `for_each = can(var.x.a) ? { a = 1 } : {}`},
	{before: secretVariable, body: `count = length(var.x)`},
	{body: `for_each = zipmap(["a"], tolist([sensitive("b")]))`},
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

	{why: "list required", body: `v = "${terraform.workspace}-a"`, child: `variable "v" { type = list(string) }`},
	{body: `v = "${length(terraform.workspace)}0"`, child: takesNumber},
	{why: "number required", body: `_ { v = "a" }`, child: takesNumber},
	{body: `_ { v = 1 }`, child: takesNumber},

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
	agreeOnCalls(t, katatest.DefaultEngine(t))
}

// agreeOnCalls makes each case a module of one root, and takes out those that the engine refuses until it accepts the
// rest.
func agreeOnCalls(t *testing.T, engine katatest.Engine) {
	isOld := slices.Contains([]string{"1.3.", "1.5.", "1.9."}, engine.Version[:4])
	isOpenTofu := strings.Contains(filepath.Base(engine.Path), "tofu")
	pending := map[string]callCase{}
	for i, c := range callCases {
		if c.on == every || !isOld && (c.on == current || isOpenTofu) {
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

func TestWhatIsLeftToTheEngineIsNoAllClear(t *testing.T) {
	for _, root := range []files{
		lamps(``, `var.undeclared`), lamps(``, `word`), lamps(``, `each.value`),
		lamps(`locals { a = local.a }`, `local.a`), lamps(``, "{}\nfor_each = sensitive({ a = 1 })"),
		lamps(`variable "x" { type = list(string) }`, "{}\nfor_each = var.x"),
	} {
		report := root.explain(t)
		assert.True(t, report.Has(explain.Unknown), "%v", root)
		assert.False(t, report.Has(explain.Blocked), "%v", root)
	}
}

// The engines drop and convert nothing here: what would be lost belongs to a sibling of the value that arrives.
func TestNoFindingIsMadeOfASibling(t *testing.T) {
	const declarations = `locals {
		raw  = { x_desk = { watts = 5 }, x_wall = { tint = 1, watts = "7" } }
		bare = { for k, v in local.raw : basename(k) => v }
	}`
	for _, value := range []string{
		`local.bare.desk`, `local.bare["desk"]`, `lookup(local.bare, "desk", {})`, `try(local.bare.desk, {})`,
		`merge(local.bare, { other = {} }).desk`, `values(local.bare)[0]`,
		`[for k, v in local.raw : v if fileexists(k)][0]`, `[for k, v in local.bare : v if k == "desk"][0]`,
		`{ for k, v in { watts = 5, note = 1 } : k => v if k != a.b.c }`,
		`{ (a.b.c) = { watts = 5 }, (a.b.d) = { tint = 1 } }.desk`, `concat(a.b.c, [{ tint = 1 }])[0]`,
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
