package explain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/explain"
)

func TestConvertAndTypedOutputsAreCheckedLikeVariables(t *testing.T) {
	const service = `object({ release = string, port = optional(number, 80) })`
	const typo = `convert({ release = "1", prot = 1 }, ` + service + `)`
	root := func(source string) files { return files{"main.tf": source} }
	output := func(constraint, value string) string {
		return "output \"o\" {\nvalue = " + value + "\ntype = " + constraint + "\n}"
	}
	checkModules(t, []moduleExample{
		{"nothing changed", lamps(``, `convert({ a = { watts = 1 } }, map(object({ watts = number })))`), nil},
		{
			"in an argument",
			files{"main.tf": call("m", "loose", `items = convert(["80"], list(number))`)},
			[]string{"main.tf:3 converted module.m.items[0]"},
		},
		{"in a local", root(`locals { a = ` + typo + ` }`), []string{"main.tf:1 dropped local.a.prot"}},
		{"in an output", root(`output "o" { value = [` + typo + `] }`), []string{"main.tf:1 dropped output.o[*].prot"}},
		{"in try", root(`locals { a = try(` + typo + `, 1) }`), []string{"main.tf:1 dropped local.a[*].prot"}},
		{"in JSON", files{"main.tf.json": `{"locals": {"a": "${convert(1, string)}"}}`},
			[]string{"main.tf.json:1 converted local.a[*]"}},
		{"blocked", root(`locals { a = convert(["x"], list(number)) }`), []string{"main.tf:1 blocked local.a[0]"}},
		{"caught by try", root(`locals { a = try(convert("x", number), 1) }`), nil},
		{"only asked by can", root(`locals { a = can(` + typo + `) }`), nil},
		{"in a branch not taken", root(`locals { a = true ? 1 : convert("x", number) }`), nil},
		{"behind a guard", root(`locals { a = false && convert("x", bool) }`), nil},
		{
			"in a resource",
			root(`resource "a" "b" { c = convert("x", number) }`),
			[]string{"main.tf:1 blocked resource.a.b"},
		},
		{
			"in a resource that may have no instance",
			root("resource \"a\" \"b\" {\ncount = 0\nc = convert([\"x\", count.index], list(number))\n}"),
			[]string{"main.tf:3 unknown resource.a.b[0]", "main.tf:3 unknown resource.a.b[1]"},
		},
		{
			"a typed output",
			root(output(service, `{ release = 1.10, prot = 8080 }`)),
			[]string{"main.tf:2 converted output.o.release", "main.tf:2 dropped output.o.prot"},
		},
		{"a typed output that blocks", root(output(service, `{}`)), []string{"main.tf:2 blocked output.o.release"}},
		{"a typed output of a resource", root(output(`string`, `a.b.id`)), []string{"main.tf:2 unknown output.o"}},
		{
			"a typed output of each instance",
			root(call("m", "child", "for_each = { a = 1, b = \"2\" }\nv = each.value")).
				and("child/main.tf", "variable \"v\" {}\n"+output(`string`, `var.v`)),
			[]string{"main.tf:3 converted module.m.output.o"},
		},
		{
			"a typed output of a called module",
			root(call("m", "child", `v = 1`)).and("child/main.tf", "variable \"v\" {}\n"+output(`string`, `var.v`)),
			[]string{"main.tf:3 converted module.m.output.o"},
		},
	})
}

func TestASilentChangeIsReportedWhereverTheValueGoes(t *testing.T) {
	withYAML := func(value string) files {
		return lamps(`locals { s = yamldecode(file("s.yaml")) }`, `{ desk = { model = `+value+` } }`).
			and("s.yaml", "release: 1.10\ncountry: NO\nplain: 7")
	}
	losses := func(report *explain.Report) (lines []int) {
		for _, f := range report.Findings {
			if f.Kind == explain.Converted && f.Loss && f.File == "s.yaml" {
				lines = append(lines, f.Line)
			}
		}
		return lines
	}
	for line, values := range map[int][]string{
		1: {
			`tostring(local.s.release)`, `"v${local.s.release}"`, `format("v%s", local.s.release)`,
			`join("-", ["v", local.s.release])`, `element([local.s.release], 0)`, `distinct([local.s.release, "a"])[0]`,
			`jsonencode({ a = local.s.release })`, `md5(local.s.release)`, `"${a.b.c}-${local.s.release}"`,
			`"v${true ? local.s.release : "none"}"`, `"v${a.b.c ? local.s.release : 2}"`,
			`try("v${local.s.release}", "")`,
			`keys(zipmap([local.s.release], [1]))[0]`, `lookup({ "1.10" = "a" }, local.s.release, "b")`,
		},
		2: {
			`upper(local.s.country)`, `"%{ for c in [local.s.country] }${c}%{ endfor }"`,
			`local.s.country == "NO" ? "a" : "b"`, `contains(["NO"], local.s.country) ? "a" : "b"`,
			`templatefile("a", { country = local.s.country })`,
		},
	} {
		for _, value := range values {
			assert.Equal(t, []int{line}, losses(withYAML(value).explain(t)), value)
		}
	}
	for _, value := range []string{
		`"v${local.s.plain}"`, `format("%.2f", local.s.release)`, `"v${local.s.release * 2}"`,
		`local.s.country ? "a" : "b"`, `true ? "a" : "v${local.s.release}"`, `element(["a", local.s.release], 0)`,
	} {
		assert.True(t, withYAML(value).explain(t).AllClear(), value)
	}
}

func TestYAMLThatNamesAnInstanceIsReported(t *testing.T) {
	const forEach = `for_each = toset(yamldecode(file("s.yaml")))`
	checkModules(t, []moduleExample{
		{
			"of a module",
			lamps(``, "{}\n"+forEach).and("s.yaml", "[SE, NO]"),
			[]string{"s.yaml:1 converted module.m.for_each[1]"},
		},
		{
			"of a resource",
			files{"main.tf": `resource "a" "b" { ` + forEach + ` }`, "s.yaml": "[SE, NO]"},
			[]string{"s.yaml:1 converted resource.a.b[1]"},
		},
		{"nothing changed", lamps(``, "{}\n"+forEach).and("s.yaml", "[SE, 'NO', 7]"), nil},
	})
}

func TestAFindingDoesNotNameItsOwnCallAgain(t *testing.T) {
	report := files{
		"main.tf":       call("m", "child", `v = yamldecode("1.10")`),
		"child/main.tf": "variable \"v\" {}\n" + `output "o" { value = "v${var.v}" }`,
	}.explain(t)
	assert.Equal(t, []string{"main.tf:3 converted module.m.v"}, summary(report))
	assert.Empty(t, report.Findings[0].Also)
}

func TestWhatAnExpressionLosesIsReported(t *testing.T) {
	const pools = `locals { all = tomap({ a = { watts = 1 } }) }`
	checkModules(t, []moduleExample{
		{"a template", lamps(``, `{ a = { model = "v${1.10}" } }`), []string{"main.tf:3 converted module.m.lamps"}},
		{
			"a function's list parameter",
			files{"main.tf": call("m", "loose", `items = distinct([1, "a"])`)},
			[]string{"main.tf:3 converted module.m.items[0]"},
		},
		{
			"lookup's fallback",
			lamps(pools, `{ desk = lookup(local.all, "b", { watts = 2, model = "x" }) }`),
			[]string{"main.tf:3 dropped module.m.lamps[*].model"},
		},
		{"an unused fallback", lamps(pools, `{ desk = lookup(local.all, "a", { watts = 2, model = "x" }) }`), nil},
		{
			"an object that passes through a function",
			lamps(`locals { all = [{ tint = 1 }] }`, `zipmap(["desk"], reverse(local.all))`),
			[]string{"main.tf:1 dropped module.m.lamps.desk.tint"},
		},
	})
}

func TestAConditionFromAFunctionSelectsABranch(t *testing.T) {
	findings := func(condition string) []explain.Finding {
		return lamps(``, condition+` ? { desk = {} } : { desk = { tint = 1 } }`).explain(t).Findings
	}
	assert.Equal(t, findings(`"prod" == "prod"`), findings(`startswith("prod-1", "prod")`))
	assert.Len(t, findings(`a.b.c`), 4, "one drop, one unknown, and each of the two defaults once")
}
