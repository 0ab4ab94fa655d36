package explain_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
)

func TestValuesAreFollowedToWhereTheyAreWritten(t *testing.T) {
	const (
		inDeclaration = "main.tf:1 dropped module.m.lamps.desk.tint"
		inArgument    = "main.tf:3 dropped module.m.lamps.desk.tint"
		restUnknown   = "main.tf:3 unknown module.m.lamps"
	)
	checkModules(t, []moduleExample{
		{
			"nothing lost",
			lamps(`locals { desk = { watts = 2 * 30 } }`, `{ desk = merge({ watts = 1 }, local.desk) }`),
			nil,
		},
		{"a local", lamps(`locals { all = { desk = { tint = 1 } } }`, `local.all`), []string{inDeclaration}},
		{
			"an overridden local",
			lamps(`locals { all = {} }`, `local.all`).and("override.tf", `locals { all = { desk = { tint = 1 } } }`),
			[]string{"override.tf:1 dropped module.m.lamps.desk.tint"},
		},
		{"merge", lamps(``, `{ desk = merge({ watts = 5 }, null, { tint = 1 }) }`), []string{inArgument}},
		{"what merge replaces", lamps(``, `merge({ desk = { tint = 1, watts = "x" } }, { desk = {} })`), nil},
		{
			"merge of a list",
			lamps(`locals { all = [{}, { desk = { tint = 1 } }] }`, `merge(local.all...)`),
			[]string{inDeclaration},
		},
		{
			"a computed key",
			lamps(`locals { key = "DE" }`, `{ "${lower(local.key)}sk" = { tint = 1 } }`),
			[]string{inArgument},
		},
		{
			"an unknown key",
			lamps(``, `{ (a.b.c) = { tint = 1 } }`),
			[]string{"main.tf:3 dropped module.m.lamps[*].tint", restUnknown},
		},
		{"a for body, once", lamps(``, `{ for n in ["desk", "wall"] : n => { tint = n } }`), []string{inArgument}},
		{
			"a for that copies keys",
			lamps(
				`locals { desk = { tint = 1, skip = 2 } }`,
				`{ desk = { for k, v in local.desk : k => v if k != "skip" } }`,
			),
			[]string{inDeclaration},
		},
		{
			"a for over the unknown",
			lamps(``, `{ for k, v in a.b : k => { tint = v } }`),
			[]string{"main.tf:3 dropped module.m.lamps[*].tint", restUnknown},
		},
		{
			"a for over nothing",
			lamps(`variable "v" { default = {} }`, `{ for k, v in var.v : k => { tint = v, watts = "x" } }`),
			[]string{"main.tf:3 dropped module.m.lamps[*].tint"},
		},
		{
			"both branches",
			lamps(`locals { on = { desk = { tint = 1 } } }`, `a.b.c ? local.on : { desk = { tint = 2 } }`),
			[]string{inDeclaration, inArgument, restUnknown},
		},
		{
			"the branch not taken",
			lamps(``, `true ? null : { desk = { tint = 1, watts = "x" } }`),
			[]string{inArgument, "main.tf:3 null_kept module.m.lamps"},
		},
		{
			"a branch inside merge",
			lamps(``, `merge({}, a.b.c ? { desk = { tint = 1 } } : {})`),
			[]string{inArgument, restUnknown},
		},
		{
			"an unknown index",
			lamps(`locals { by = { eu = { desk = { tint = 1 } } } }`, `local.by[terraform.workspace]`),
			[]string{inDeclaration, restUnknown},
		},
		{
			"try and lookup",
			lamps(`locals { by = { eu = { tint = 1 } } }`, `{ desk = try(local.by.us, lookup(local.by, "eu", {})) }`),
			[]string{inDeclaration},
		},
		{"a default", lamps(`variable "v" { default = { tint = 1 } }`, `{ desk = var.v }`), []string{inDeclaration}},
		{"a var file", lamps(`variable "v" {}`, `var.v`).and("terraform.tfvars", "v = {\ndesk = { model = 2.50 }\n}"),
			[]string{"terraform.tfvars:2 converted module.m.lamps.desk.model"}},
		{
			"each.value",
			lamps(
				"locals {\nall = { a = { watts = \"x\" }\nb = { tint = 1 } }\n}",
				"{ desk = each.value }\nfor_each = local.all",
			),
			[]string{"main.tf:2 blocked module.m.lamps.desk.watts", "main.tf:3 dropped module.m.lamps.desk.tint"},
		},
		{
			"count.index",
			lamps(
				`locals { all = [{}, { tint = 1 }] }`,
				"{ desk = local.all[count.index] }\ncount = length(local.all)",
			),
			[]string{inDeclaration},
		},
		{
			"lists",
			files{
				"main.tf": `locals { all = [{ r = [{ aisle = 1 }] }] }` + call(
					"m",
					"rows",
					`rows = concat([{}], flatten(local.all[*].r))`,
				),
			},
			[]string{"main.tf:1 dropped module.m.rows[1].aisle"},
		},
		{
			"JSON syntax",
			files{
				"main.tf.json": `{"locals": {"desk": {"tint": 1}},` + "\n" +
					`"module": {"m": {"source": "./lamps", "lamps": {"desk": "${local.desk}"}}}}`,
			},
			[]string{"main.tf.json:1 dropped module.m.lamps.desk.tint"},
		},
	})
}

func TestValuesAreFollowedThroughWrappers(t *testing.T) {
	checkModules(t, []moduleExample{
		{
			"without a type",
			files{"main.tf": call("m", "untyped", `lamps = { desk = { tint = 1, watts = a.b } }`)},
			[]string{
				"main.tf:3 dropped module.m.module.inner.lamps.desk.tint",
				"main.tf:3 unknown module.m.lamps.desk.watts",
			},
		},
		{
			"by the call that loses it",
			files{"main.tf": call("m", "typed", "lamps = { desk = { tint = 1\nroom = \"den\" } }")},
			[]string{
				"main.tf:3 dropped module.m.lamps.desk.tint",
				"main.tf:4 dropped module.m.module.inner.lamps.desk.room",
				"main.tf:3 null_replaced module.m.module.inner.lamps.desk.watts",
			},
		},
		{"an attribute that nobody wrote", files{"main.tf": call("m", "typed", `lamps = { desk = { watts = "9" } }`)},
			[]string{"main.tf:3 converted module.m.module.inner.lamps.desk.watts"}},
		{"two types and no value", files{"main.tf": call("m", "typed", `lamps = a.b`)},
			[]string{"main.tf:3 unknown module.m.lamps", "typed/main.tf:6 unknown module.m.module.inner.lamps"}},
		{
			"each caller's own value",
			files{"main.tf": call("a", "untyped", `lamps = {}`) + call("b", "untyped", `lamps = { desk = 1 }`)},
			[]string{"main.tf:7 blocked module.b.module.inner.lamps.desk"},
		},
	})
}

func TestAValueThatTwoCallsLoseIsReportedOnce(t *testing.T) {
	report := files{
		"main.tf": `locals { all = { desk = { tint = 1 } } }` + call(
			"a",
			"lamps",
			"lamps = local.all",
		) + call(
			"b",
			"untyped",
			"lamps = local.all",
		),
	}.explain(t)
	require.Equal(t, []string{"main.tf:1 dropped module.a.lamps.desk.tint"}, summary(report))
	assert.Equal(t, "module.a", report.Findings[0].Call)
	assert.Equal(t, []string{"module.b.module.inner"}, report.Findings[0].Also)
	assert.Equal(t, "not in the type (also in module.b.module.inner)", report.Findings[0].Detail)
}

func TestWhatIsNotCertainIsNeverBlocked(t *testing.T) {
	const bad = `{ desk = { watts = "x" } }`
	for name, root := range map[string]files{
		"a branch":                   lamps(``, `a.b.c ? `+bad+` : {}`),
		"before an unknown in merge": lamps(``, `merge(`+bad+`, a.b)`),
		"before an unknown key":      lamps(``, `{ desk = 1, (a.b) = {} }`),
		"a for over the unknown":     lamps(``, `{ for k in a.b : k => 1 }`),
		"an unknown filter":          lamps(``, `{ for k, v in `+bad+` : k => v if a.b }`),
		"a fallback":                 lamps(``, `try(a.b, `+bad+`)`),
		"a call with no instance":    lamps(`variable "v" { default = `+bad+` }`, "var.v\ncount = 0"),
		"a call with unknown count":  lamps(`variable "v" { default = `+bad+` }`, "var.v\ncount = a.b"),
		"a wrapper with no instance": {"main.tf": call("m", "untyped", "for_each = {}\nlamps = "+bad)},
		"a default of a library":     lamps(`variable "v" { default = `+bad+" }\nvariable \"required\" {}", `var.v`),
		"a missing file":             lamps(``, `yamldecode(file("absent.yaml"))`),
	} {
		t.Run(name, func(t *testing.T) {
			report := root.explain(t)
			assert.False(t, report.Has(explain.Blocked), summary(report))
			assert.True(t,
				slices.ContainsFunc(
					report.Findings,
					func(f explain.Finding) bool { return f.Kind == explain.Unknown && f.Weight == explain.Gap },
				),
			)
		})
	}
	for name, root := range map[string]files{
		"after an unknown in merge": lamps(``, `merge(a.b, `+bad+`)`),
		"a null of the wrong type":  lamps(``, `true ? null : ["desk"]`),
		"a literal without count":   lamps(``, bad+"\ncount = 0"),
		"the branch that is taken":  lamps(`variable "on" { default = true }`, `var.on ? `+bad+` : null`),
	} {
		assert.True(t, root.explain(t).Has(explain.Blocked), name)
	}
}

func TestTryPassesOverWhatTheEngineCannotEvaluate(t *testing.T) {
	const bad = `{ desk = { watts = "x" } }`
	for _, attempt := range []string{
		`{ a = ` + bad + `, b = {}.missing }.a`,
		`merge({ a = ` + bad + ` }, { b = regex("a", "b") }).a`,
		`lookup({ a = ` + bad + ` }, "a", a.b.c)`,
		`length([a.b.c]) > 0 ? ` + bad + ` : null`,
		`lookup([], "a", ` + bad + `)`,
		`lookup(tomap({ a = ` + bad + ` }), "a", "no object")`,
		`concat(toset([` + bad + `]))[0]`,
		`length(1) == 1 ? ` + bad + ` : null`,
		`strlen("a") == 1 ? ` + bad + ` : null`,
	} {
		assert.False(t, lamps(``, `try(`+attempt+`, {})`).explain(t).Has(explain.Blocked), attempt)
	}
	for _, attempt := range []string{
		`true ? ` + bad + ` : {}.missing`,
		`merge({ for k in [] : k => k }, ` + bad + `)`,
		`try({}.missing, ` + bad + `)`,
		`local.partly.known`,
		`yamldecode(file("lamps.yaml"))`,
	} {
		root := lamps(`locals { partly = { known = `+bad+`, other = a.b.c } }`, `try(`+attempt+`, {})`)
		assert.True(t, root.and("lamps.yaml", "desk: {watts: x}").explain(t).Has(explain.Blocked), attempt)
	}
}

func TestANullOfTheWrongTypeIsBlockedWhereItStands(t *testing.T) {
	checkModules(t, []moduleExample{
		{"the whole", lamps(``, `tostring(null)`), []string{"main.tf:3 blocked module.m.lamps"}},
		{
			"a part",
			lamps(``, `{ wall = {}, desk = tostring(null) }`),
			[]string{"main.tf:3 blocked module.m.lamps.desk"},
		},
	})
}

func TestNoFalseAllClear(t *testing.T) {
	t.Setenv("TF_VAR_from_pipeline", "[1]")
	checkModules(t, []moduleExample{
		{
			"a repeated key",
			lamps(`variable "v" {}`, `var.v`).and("terraform.tfvars", "v = {\ndesk = {}\nwall = {}\n\"desk\" = {}\n}"),
			[]string{"terraform.tfvars:2 overridden v.desk"},
		},
		{
			"a repeated key on the way",
			lamps(`locals { by = { eu = {}, eu = {} } }`, `local.by.eu`),
			[]string{"main.tf:1 overridden module.m.lamps"},
		},
		{
			"a repeated key in for_each",
			lamps(``, "{}\nfor_each = { a = 1, a = 2 }"),
			[]string{"main.tf:4 overridden module.m.for_each.a"},
		},
		{
			"a default replaced",
			files{"main.tf": `variable "v" { default = { a = 1, b = 2 } }`, "terraform.tfvars": `v = { b = 3 }`},
			[]string{"terraform.tfvars:1 overridden v"},
		},
		{
			"a default replaced by a call",
			files{"main.tf": call("m", "child", `v = {}`), "child/main.tf": `variable "v" { default = { a = 1 } }`},
			[]string{"main.tf:3 overridden module.m.v"},
		},
		{
			"a typo in a called module's default",
			files{
				"main.tf":       call("m", "child", ``),
				"child/main.tf": "variable \"v\" {\ntype = object({})\ndefault = { a = 1 }\n}",
			},
			[]string{"child/main.tf:3 dropped module.m.v.a"},
		},
		{
			"a reference under any",
			files{"main.tf": call("m", "loose", `items = [{ tags = {} }, { tags = module.other.tags }]`)},
			[]string{"main.tf:3 unknown module.m.items[1].tags"},
		},
		{"a required variable", files{"main.tf": `variable "v" {}`}, []string{"main.tf:1 unset v"}},
		{"the environment", lamps(`variable "from_pipeline" { default = 1 }`, `var.from_pipeline`),
			[]string{"main.tf:1 unknown from_pipeline", "main.tf:3 unknown module.m.lamps"}},
		{"an unknown for_each", lamps(``, "{}\nfor_each = a.b"), []string{"main.tf:4 unknown module.m.for_each"}},
		{
			"an unknown count",
			lamps(``, "{}\ncount = a.b == null ? 0 : 1"),
			[]string{"main.tf:4 unknown module.m.count"},
		},
		{
			"what only some engines refuse",
			lamps(``, `contains(["a"], null) ? {} : {}`),
			[]string{"main.tf:3 unknown module.m.lamps"},
		},
		{
			"a function that is not evaluated",
			lamps(``, `matchkeys([{ tint = 1 }], ["a"], ["a"])`),
			[]string{"main.tf:3 unknown module.m.lamps"},
		},
	})
}
