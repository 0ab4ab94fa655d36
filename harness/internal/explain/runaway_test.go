package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/explain"
)

// chain returns locals l0 to lN, each made by step from the one before it, which step calls PREVIOUS.
func chain(first, step string, n int) files {
	var locals strings.Builder
	for i := range n {
		fmt.Fprintf(&locals, "l%d = %s\n", i+1, strings.ReplaceAll(step, "PREVIOUS", fmt.Sprint("local.l", i)))
	}
	return lamps(
		"locals {\nl0 = "+first+"\n"+locals.String()+"}",
		fmt.Sprintf("{ desk = { tint = 1, watts = local.l%d } }", n),
	)
}

func TestRunawayInputStopsAtALimit(t *testing.T) {
	t.Parallel()
	watts := func(value string) files { return lamps(``, `{ desk = { tint = 1, watts = `+value+` } }`) }
	fromYAML := func(content string) files { return watts(`yamldecode(file("a.yaml"))`).and("a.yaml", content) }
	aliases := "a0: &a0 [x]\n"
	for i := range 60 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for name, c := range map[string]struct {
		root files
		want string
	}{
		"locals in a circle":    {chain("local.l3", "PREVIOUS", 3), "depends on itself"},
		"a long chain":          {chain("1", "PREVIOUS", 12_000), "limit of 10000 levels"},
		"a string that doubles": {chain(`"ab"`, `"${PREVIOUS}${PREVIOUS}"`, 80), "limit of 200000 steps"},
		"a number that squares": {chain("10", "PREVIOUS * PREVIOUS", 80), "exponent within"},
		"nested for": {
			watts(strings.Repeat("[for x in [1, 2, 3, 4, 5, 6, 7, 8] : ", 20) + "x" + strings.Repeat("]", 20)),
			"limit of 200000 steps",
		},
		"YAML that doubles":      {fromYAML(aliases), "limit of 200000 values"},
		"YAML that holds itself": {fromYAML("&a [*a]"), "limit of 100 levels"},
		"a vast key in YAML":     {fromYAML("1e99999999: 1"), "exponent within"},
		"deep JSON": {
			watts(`jsondecode(file("a.json"))`).and("a.json", strings.Repeat("[", 500_000)),
			"cannot be decoded",
		},
		"a count without end": {
			lamps(``, "{ desk = { tint = 1, watts = count.index } }\ncount = 1e15"),
			"limit of 1000000 steps",
		},
		"a vast number in a call": {
			chain(`"1e99999999"`, "PREVIOUS", 1).and("z.tf", call("z", "lamps", "lamps = { a = { tint = 1 } }")),
			"exponent within",
		},
	} {
		t.Run(name, func(t *testing.T) {
			report := c.root.explain(t)
			assert.True(t,
				slices.ContainsFunc(
					report.Findings,
					func(f explain.Finding) bool { return strings.Contains(f.Detail, c.want) },
				),
				"%.2000v",
				report.Findings,
			)
			assert.True(t, report.Has(explain.Dropped), "what is written beside it is still checked")
			assert.Equal(t, name == "locals in a circle" || name == "deep JSON", report.Has(explain.Blocked))
		})
	}
}

func TestValuesThatDoubleAreNotExpanded(t *testing.T) {
	t.Parallel()
	for _, step := range []string{
		"[PREVIOUS, PREVIOUS]", "{ a = PREVIOUS, b = PREVIOUS }", "a.b.c ? PREVIOUS : PREVIOUS",
		"flatten([PREVIOUS, PREVIOUS])", "concat(PREVIOUS, PREVIOUS)",
	} {
		report := chain("[1]", step, 40).explain(t)
		assert.False(t, report.AllClear(), step)
	}
}

func TestCallsThatDoubleStopAtTheLimit(t *testing.T) {
	t.Parallel()
	tree := files{"main.tf": call("a", "m0", ""), "m40/main.tf": ""}
	for i := range 40 {
		next := fmt.Sprint("../m", i+1)
		tree[fmt.Sprintf("m%d/main.tf", i)] = call("a", next, "") + call("b", next, "")
	}
	report := tree.explain(t)
	assert.Equal(t, 81, report.CheckedCalls, "every call is checked at least once")
	assert.True(t, report.Has(explain.Unchecked))
}
