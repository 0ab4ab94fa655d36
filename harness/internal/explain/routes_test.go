package explain_test

import (
	"fmt"
	"maps"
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

// route is a way from a local, VALUE, to the variable of a trial.
type route struct {
	argument string
	// wrapper is the type of the variable that passes the value on, if there is one.
	wrapper func(shape) shape
}

var routes = []route{
	{argument: `VALUE`},
	{argument: `merge({ k = "replaced" }, null, { k = VALUE }, { other = 1 }).k`},
	{argument: `VALUE`, wrapper: func(shape) shape { return shape{kind: "any"} }},
	{argument: `{ for k, v in { ("k") = VALUE } : upper(k) => v }["K"]`},
	{argument: `merge({}, { k = VALUE }).k`, wrapper: withOneMoreAttribute},
	{argument: `length([1]) > 0 ? try(VALUE.absent, VALUE) : null`},
	{argument: `VALUE`, wrapper: withStringsOnly},
}

// withOneMoreAttribute lets "extra" through, for the inner call to drop.
func withOneMoreAttribute(s shape) shape {
	wider := shape{kind: s.kind, attributes: slices.Clone(s.attributes)}
	for i, part := range s.parts {
		wider.parts = append(wider.parts, withOneMoreAttribute(part))
		if strings.Contains(s.attributes[i].fallback, "extra") { // it may not fit the wider type
			wider.attributes[i].fallback = ""
		}
	}
	if s.kind == "object" {
		wider.parts = append(wider.parts, shape{kind: "string"})
		wider.attributes = append(wider.attributes, attribute{name: "extra", optional: true})
	}
	return wider
}

// withStringsOnly converts every primitive and fills every omitted attribute with null.
func withStringsOnly(s shape) shape {
	if slices.Contains(primitives, s.kind) {
		return shape{kind: "string"}
	}
	plain := shape{kind: s.kind}
	for i, part := range s.parts {
		plain.parts = append(plain.parts, withStringsOnly(part))
		plain.attributes = append(plain.attributes, attribute{name: s.attributes[i].name, optional: s.kind == "object"})
	}
	return plain
}

// routed is a trial on a route. Its output is the value before and after the trial's variable.
type routed struct {
	name  string
	files files
}

func newRouted(i int, drawn trial) routed {
	name, way := fmt.Sprint("m", i), routes[i%len(routes)]
	local := fmt.Sprintf("locals { %s = %s }", name, drawn.Value)
	argument := "v = " + strings.ReplaceAll(way.argument, "VALUE", "local."+name)
	inner := declaration("v", drawn.Trial) + `output "got" { value = [var.v] }`
	if way.wrapper == nil {
		root := local + fmt.Sprintf("\noutput %q { value = [local.%[1]s, module.%[1]s.got[0]] }", name)
		return routed{name, files{name + ".tf": root + call(name, name, argument), name + "/main.tf": inner}}
	}
	root := local + fmt.Sprintf("\noutput %q { value = module.%[1]s.got }", name)
	wrapper := declaration("v", explain.Trial{Type: way.wrapper(drawn.shape).String()}) +
		`output "got" { value = [var.v, module.inner.got[0]] }` + call("inner", "inner", "v = var.v")
	return routed{
		name,
		files{
			name + ".tf":            root + call(name, name, argument),
			name + "/main.tf":       wrapper,
			name + "/inner/main.tf": inner,
		},
	}
}

func TestFollowedValuesAgreeWithTheEngine(t *testing.T) {
	t.Parallel()
	agreeOnRouted(t, katatest.DefaultEngine(t), 6*len(routes))
}

func agreeOnRouted(t *testing.T, engine katatest.Engine, count int) {
	var cases []routed
	for i, drawn := range generated(t, engine, count) {
		cases = append(cases, newRouted(i, drawn))
	}
	blocked := 0
	for batch := range slices.Chunk(cases, 50) {
		refused, result := applyUntilAccepted(t, engine, batch)
		blocked += len(refused)
		findings := sourcesOf(batch).explain(t).Findings
		for _, c := range batch {
			own := slices.DeleteFunc(
				slices.Clone(findings),
				func(f explain.Finding) bool { return !strings.HasPrefix(f.Path, "module."+c.name+".") },
			)
			report := explain.Report{Findings: own}
			if assert.Equal(t, refused[c.name], report.Has(explain.Blocked), "%v\n%v", c.files, own) &&
				!refused[c.name] {
				assert.False(t, report.Has(explain.Unknown), "%v\n%v", c.files, own)
				agreeOnChange(t, c, own, result)
			}
		}
	}
	t.Logf("%s: %d followed cases, %d of them blocked", engine.Version, count, blocked)
	assert.Greater(t, blocked, count/10, "too few blocked cases to prove anything")
	assert.Less(t, blocked, count*2/3, "too few accepted cases to prove anything")
}

// agreeOnChange requires a finding in the last call exactly if the engine changed the value there.
func agreeOnChange(t *testing.T, c routed, findings []explain.Finding, result outcome.Outcome) {
	last := "module." + c.name
	if c.files[c.name+"/inner/main.tf"] != "" {
		last += ".module.inner"
	}
	pair := result.Outputs[c.name].AsValueSlice()
	before, after := safehcl.Format(pair[0]), safehcl.Format(pair[1])
	reported := slices.ContainsFunc(findings, func(f explain.Finding) bool {
		isInDeclaration := f.File != c.name+".tf"
		return (f.Call == last || slices.Contains(f.Also, last)) && !isInDeclaration && f.Kind != explain.NullKept &&
			f.Kind != explain.Overridden
	})
	// An attribute that the wrapper's type adds, and the inner type drops, is written nowhere.
	withoutImplied := strings.ReplaceAll(before, ", extra = null", "")
	if withoutImplied == before || withoutImplied != after {
		assert.Equal(t, before != after, reported, "%v\n%s\n%s\n%v", c.files, before, after, findings)
	}
}

// applyUntilAccepted takes out the calls that the engine blocks, whose errors hide later ones, until the rest applies.
func applyUntilAccepted(
	t *testing.T,
	engine katatest.Engine,
	cases []routed,
) (refused map[string]bool, result outcome.Outcome) {
	refused = map[string]bool{}
	for {
		sources := sourcesOf(slices.DeleteFunc(slices.Clone(cases), func(c routed) bool { return refused[c.name] }))
		result = katatest.Apply(t, engine, sources.asBytes(), ".", "")
		if len(result.Errors) == 0 {
			return refused, result
		}
		for _, e := range result.Errors {
			require.True(t, e.Class.AtBoundary(), "%+v", e)
			name := strings.TrimSuffix(strings.Split(e.File, "/")[0], ".tf")
			require.Contains(t, sources, name+".tf", "%+v", e)
			refused[name] = true
		}
	}
}

func sourcesOf(cases []routed) files {
	all := files{}
	for _, c := range cases {
		maps.Copy(all, c.files)
	}
	return all
}
