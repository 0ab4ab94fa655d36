package explain_test

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/katatest"
)

// example is a question with what arrives, and each finding as "kind path: detail".
type example struct {
	name                string
	typ, fallback, text string
	notNullable         bool
	arrives, arrivesAs  string
	findings            []string
}

func (e example) question() explain.Trial {
	return explain.Trial{Type: e.typ, Default: e.fallback, Value: e.text, NotNullable: e.notNullable}
}

func check(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			report, err := explain.Value(t.Context(), e.question())
			require.NoError(t, err)
			var findings []string
			for _, f := range report.Findings {
				findings = append(findings, string(f.Kind)+" "+f.Path+": "+f.Detail)
			}
			assert.Equal(t, e.findings, findings)
			if e.arrives == "" {
				assert.Nil(t, report.Result)
				return
			}
			require.NotNil(t, report.Result)
			assert.Equal(t, e.arrives, safehcl.Format(*report.Result))
			if e.arrivesAs != "" {
				assert.Equal(t, e.arrivesAs, typeexpr.TypeString(report.Result.Type()))
			}
		})
	}
}

const (
	lost          = "; loss: the digits as written are gone"
	replacesWhole = "replaces the default whole and is not merged with it, so these keys of the default go: "
	tooManySteps  = "not followed further: past the limit of 200000 steps"
	noCommon      = "any must become one type for all elements, and these share none: "
)

// pitfalls are mistakes that people have reported in public.
var pitfalls = []example{
	{name: "elements of two shapes", typ: `map(any)`, text: `{ channel = "stable", limits = { cpu = "1" } }`,
		findings: []string{"blocked value: " + noCommon + "value.channel (string); value.limits (object)"}},
	{name: "a version without quotes", typ: `string`, text: `2.40`, arrives: `"2.4"`,
		findings: []string{`converted value: 2.40 (number) -> "2.4" (string)` + lost}},
	{name: "an account number", typ: `number`, text: `"004200000077"`, arrives: `4200000077`,
		findings: []string{`converted value: "004200000077" (string) -> 4200000077 (number)` + lost}},
	{
		name:    "a misspelt optional attribute",
		typ:     `object({ retention_days = optional(number, 7) })`,
		text:    `{ retension_days = 365 }`,
		arrives: `{ retention_days = 7 }`,
		findings: []string{
			`dropped value.retension_days: not in the type; did you mean "retention_days"?`,
			`defaulted value.retention_days: 7`,
		},
	},
	{
		name:     "an attribute that the type forgot",
		typ:      `map(object({ size = string }))`,
		text:     `{ edge = { size = "small", boot_script = "harden.sh" } }`,
		arrives:  `{ edge = { size = "small" } }`,
		findings: []string{`dropped value.edge.boot_script: not in the type`},
	},
	{name: "null in place of a default", typ: `number`, fallback: `30`, text: `null`, arrives: `null`,
		findings: []string{`null_kept value: null arrives, not the default 30`}},
	{
		name:     "an omitted attribute exists",
		typ:      `object({ mode = optional(string) })`,
		text:     `{}`,
		arrives:  `{ mode = null }`,
		findings: []string{`defaulted value.mode: null`},
	},
	{
		name:     "an inner default without an outer one",
		typ:      `object({ logs = optional(object({ level = optional(string, "info") })) })`,
		text:     `{}`,
		arrives:  `{ logs = null }`,
		findings: []string{`defaulted value.logs: null`},
	},
	{
		name:     "a fault that the engine does not place",
		typ:      `map(object({ min = number, max = number }))`,
		text:     `{ batch = { min = 0, max = "many" } }`,
		findings: []string{`blocked value.batch.max: number required, but got "many" (string)`},
	},
	{
		name:     "a bool among strings",
		typ:      `map(string)`,
		text:     `{ name = "purge", dry_run = true }`,
		arrives:  `{ dry_run = "true", name = "purge" }`,
		findings: []string{`converted value.dry_run: true (bool) -> "true" (string)`},
	},
	{
		name:      "a set has no first element",
		typ:       `set(string)`,
		text:      `["west", "east"]`,
		arrives:   `["east", "west"]`,
		arrivesAs: `set(string)`,
		findings:  []string{`reordered value: a set has its own order: ["east", "west"]`},
	},
	{
		name:      "an empty list is no empty tuple",
		typ:       `list(string)`,
		text:      `[]`,
		arrives:   `[]`,
		arrivesAs: `list(string)`,
	},
}

func TestPitfalls(t *testing.T) {
	t.Parallel()
	check(t, pitfalls)
	agreeOnPitfalls(t, katatest.DefaultEngine(t))
}

func agreeOnPitfalls(t *testing.T, engine katatest.Engine) {
	var questions []explain.Trial
	for _, e := range pitfalls {
		questions = append(questions, e.question())
	}
	assert.Equal(t, 2, agree(t, engine, questions))
}

func TestFindings(t *testing.T) {
	check(t, []example{
		{name: "every fault", typ: `list(object({ id = number, at = tuple([number, number]), on = optional(bool) }))`,
			text: `[{ id = "x", at = [1], on = {} }, { di = 2, at = [1, []], on = true }, "z"]`,
			findings: []string{
				`blocked value[0].id: number required, but got "x" (string)`,
				`blocked value[0].at: the tuple's length must be 2, not 1`,
				`blocked value[0].on: bool required, but got {...}`,
				`blocked value[1].id: this required attribute is missing`,
				`blocked value[1].at[1]: number required, but got [...]`,
				`blocked value[2]: object required, but got "z" (string)`,
				`dropped value[1].di: not in the type; did you mean "id"?`,
			}},
		{
			name:     "any settles across siblings",
			typ:      `map(object({ v = any }))`,
			text:     `{ p = { v = [2.0] }, q = { v = ["k", "l"] } }`,
			arrives:  `{ p = { v = ["2"] }, q = { v = ["k", "l"] } }`,
			findings: []string{`converted value.p.v[0]: 2.0 (number) -> "2" (string)` + lost},
		},
		{
			name: "any settles beside a fault",
			typ:  `tuple([set(any), set(any)])`,
			text: `[[4, "k"], [4, []]]`,
			findings: []string{
				"blocked value[1]: " + noCommon + "value[1][0] (number); value[1][1] (tuple)",
				`converted value[0][0]: 4 (number) -> "4" (string)`,
			},
		},
		{
			name:    "a set merges after defaults",
			typ:     `set(object({ n = optional(number, 4) }))`,
			text:    `[{ n = 4 }, { n = null }]`,
			arrives: `[{ n = 4 }]`,
			findings: []string{
				`merged value[1]: arrives as { n = 4 }, like value[0], and a set keeps one`,
				`null_replaced value[1].n: null -> the default 4`,
			},
		},
		{name: "null inside", typ: `map(bool)`, text: `{ "a b" = null }`, arrives: `{ "a b" = null }`,
			findings: []string{`null_kept value["a b"]: the type lets null through`}},
		{name: "null refused", typ: `bool`, notNullable: true, text: `null`,
			findings: []string{`blocked value: null, where nullable = false and no default can replace it`}},
		{
			name:     "no value",
			typ:      `map(bool)`,
			fallback: `{ a = "false" }`,
			arrives:  `{ a = false }`,
			findings: []string{
				`defaulted value: { a = false }`,
				`converted value.a: "false" (string) -> false (bool)`,
			},
		},
		{
			name:    "the later of two keys",
			typ:     `map(number)`,
			text:    `{ a = "x", a = (-2) }`,
			arrives: `{ a = -2 }`,
			findings: []string{
				`overridden value.a: loss: the same key is written again at --value:1, and only the last one counts`,
			},
		},
		{name: "a fault far down", typ: strings.Repeat("object({ a = ", 45) + "bool" + strings.Repeat("})", 45),
			text:     strings.Repeat("{ a = ", 45) + "[]" + strings.Repeat("}", 45),
			findings: []string{"blocked value" + strings.Repeat(".a", 45) + ": bool required, but got [...]"}},
		{name: "a heredoc", typ: `string`, text: "<<-END\n  a\n  END", arrives: `"a\n"`},
		{
			name:    "a hash that looks like a number",
			typ:     `set(string)`,
			text:    `["12e99999999"]`,
			arrives: `["12e99999999"]`,
		},
		{name: "a computed element", typ: `list(any)`, text: `[true ? [] : [], []]`, arrives: `[[], []]`},
		{name: "a conditional converts too", typ: `any`, text: `true ? 1.50 : "none"`, arrives: `"1.5"`,
			findings: []string{`converted value: 1.50 (number) -> "1.5" (string)` + lost}},
		{name: "a type undoes what a conditional did", typ: `number`, text: `true ? 1 : "none"`, arrives: `1`},
		{
			name:     "a computed default",
			typ:      `object({ ttl = optional(number, 60 * 60), n = number })`,
			text:     `{ n = 1 + 1 }`,
			arrives:  `{ n = 2, ttl = 3600 }`,
			findings: []string{`defaulted value.ttl: 3600`},
		},
		{
			name: "elements that differ far down",
			typ:  `list(object({ id = string, data = any }))`,
			text: `[{ id = 1, data = { k = [] } }, { id = true, data = { k = "x" } }, { id = "c", data = { k = [] } }]`,
			findings: []string{
				"blocked value: " + noCommon + "value[0].data.k, value[2].data.k (tuple); value[1].data.k (string)",
				`converted value[0].id: 1 (number) -> "1" (string)`,
				`converted value[1].id: true (bool) -> "true" (string)`,
			},
		},
		{
			name: "a number beside a bool",
			typ:  `set(any)`,
			text: `[1, 2, 3, 4, 5, 6, 7, true]`,
			findings: []string{
				"blocked value: " + noCommon +
					"value[0], value[1], value[2], value[3], value[4] and 2 more (number); value[7] (bool)",
			},
		},
		{
			name:     "a default is not merged",
			typ:      `map(map(number))`,
			fallback: `{ a = { x = 1, y = 2 }, b = {} }`,
			text:     `{ a = { x = 3 } }`,
			arrives:  `{ a = { x = 3 } }`,
			findings: []string{
				`overridden value: ` + replacesWhole + `a.y, b`,
			},
		},
		{
			name:    "nor is the default of an attribute",
			typ:     `object({ tags = optional(map(string), { team = "ops" }) })`,
			text:    `{ tags = {} }`,
			arrives: `{ tags = {} }`,
			findings: []string{
				`overridden value.tags: ` + replacesWhole + `team`,
			},
		},
		{
			name:     "a key of the default that optional brings back",
			typ:      `object({ a = optional(number, 1), b = optional(number) })`,
			fallback: `{ a = 1 }`,
			text:     `{ b = 2 }`,
			arrives:  `{ a = 1, b = 2 }`,
			findings: []string{`defaulted value.a: 1`},
		},
		{
			name:     "a typo in the default of an attribute",
			typ:      `map(object({ logs = optional(object({ level = optional(string) }), { lveel = "info" }) }))`,
			text:     `{}`,
			arrives:  `{}`,
			findings: []string{`dropped value[*].logs.lveel: not in the type; did you mean "level"?`},
		},
	})
}

func TestBadInputGetsAClearError(t *testing.T) {
	t.Parallel()
	nest := func(open, inner, end string, depth int) string {
		return strings.Repeat(open, depth) + inner + strings.Repeat(end, depth)
	}
	for _, c := range []struct{ typ, fallback, text, want string }{
		{`lisst(string)`, ``, `1`, `--type:1: Invalid type specification`},
		{`string`, ``, `[1`, `--value:`},
		{`string`, ``, `word`, `put it in double quotes`},
		{`string`, ``, `upper("a")`, `no function call`},
		{`number`, ``, `1 + "a"`, `the operator cannot take`},
		{`any`, ``, `{ (null) = 1 }`, `string required, but got null`},
		{`map(number)`, `{ a = [] }`, `{}`, `--default:1: The default does not fit its own variable, at value.a`},
		{`string`, ``, `1e-100000`, `exponent within ±1000`},
		{`any`, ``, `{ 1e99999999 = 1 }`, `exponent within ±1000`},
		{`number`, ``, `"1e999999999"`, `exponent within ±1000`},
		{`set(number)`, ``, `["1e99999999", 1]`, `exponent within ±1000`},
		{`set(number)`, ``, `["Inf"]`, `exponent within ±1000`},
		{`map(number)`, ``, `{ a = "1e99999999", (1 + 1) = 1 }`, `exponent within ±1000`},
		{`object({ a = optional(set(number), ["1e99999999"]) })`, ``, `{}`, `exponent within ±1000`},
		{`object({ a = optional(string, 1e99999999) })`, ``, `{}`, `exponent within ±1000`},
		{`any`, ``, nest("[", "", "]", 101), `limit of 100 levels`},
		{`any`, ``, strings.Repeat(" ", explain.MaxFileBytes) + "1", `limit of 1024 KiB`},
		{`list(number)`, ``, "[" + strings.Repeat("1,", 10_001) + "]", `too large to convert`},
		{`list(any)`, ``, "[[], [" + strings.Repeat(`1, "a",`, 6000) + "]]", `too large to convert`},
		{nest("set(", "bool", ")", 40), ``, nest("[[], ", "[]", "]", 39), `limit of 8 levels`},
		{
			nest("object({ a = optional(list(", "object({})", "), ["+strings.Repeat("{}, ", 500)+"]) })", 24),
			``, `{}`, `limit of 200000 values`,
		},
	} {
		_, err := explain.Value(t.Context(), explain.Trial{Type: c.typ, Default: c.fallback, Value: c.text})
		assert.ErrorContains(t, err, c.want, "%.80s = %.80s", c.typ, c.text)
	}
}

func TestOnlyANearNameIsSuggested(t *testing.T) {
	for _, c := range []struct {
		written, declared string
		near              bool
	}{
		{"schedule", "command", false}, {"vpc_cidr", "aws_region", false}, {"x", "y", false},
		{"create_iam_role", "create_iam_user", false},
		{"prot", "port", true}, {"Name", "name", true}, {"subnet_id", "subnet_ids", true},
		{"retentionInDays", "retention_in_days", true},
	} {
		report, err := explain.Value(
			t.Context(),
			explain.Trial{Type: "object({ " + c.declared + " = optional(any) })", Value: "{ " + c.written + " = 1 }"},
		)
		require.NoError(t, err)
		assert.Equal(t, c.near, report.Findings[0].Suggestion == c.declared, c.written)
		assert.Equal(t, c.near, strings.Contains(report.Findings[0].Detail, `"`+c.declared+`"`), c.written)
	}
}

func TestNestedLoopsStopAtTheLimit(t *testing.T) {
	loops := strings.Repeat("[for x in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : ", 12) + "x" + strings.Repeat("]", 12)
	check(t, []example{{
		name: "in the type and the value",
		typ:  `object({ a = optional(any, ` + loops + `), b = list(any) })`,
		text: `{ b = ` + loops + ` }`,
		findings: []string{
			"unknown value.b: " + tooManySteps,
			"unknown value.a: " + tooManySteps,
			`defaulted value.a: (unknown)`,
		},
	}})
}
