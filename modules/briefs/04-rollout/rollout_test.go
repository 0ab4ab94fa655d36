package rollout

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tfkata/harness"
)

var shop, search, docs = caller("shop"), caller("search"), caller("docs")

func TestShopGetsWhatItAsksFor(t *testing.T) {
	t.Parallel()
	harness.Plans(t, shop,
		harness.Create(environment("shop-staging", 1, false)),
		harness.Create(environment("shop-canary", 2, false)),
		harness.Create(environment("shop-production", 12, true)),
		harness.Create(pipeline("shop", `["staging", "canary", "production"]`, `["#shop"]`)))
}

func TestSearchGetsWhatItAsksFor(t *testing.T) {
	t.Parallel()
	harness.Plans(t, search,
		harness.Create(environment("search-west", 4, true)),
		harness.Create(environment("search-east", 6, false)),
		harness.Create(pipeline("search", `["west", "east"]`, `["#on-call", "#search"]`)))
}

func TestDocsGetsWhatItAsksFor(t *testing.T) {
	t.Parallel()
	harness.Plans(t, docs,
		harness.Create(environment("docs-live", 2, false)),
		harness.Create(environment("docs-pr-412", 1, false)),
		harness.Create(environment("docs-pr-418", 1, false)),
		harness.Create(pipeline("docs", `["live"]`, `[]`)))
}

func TestAnEnvironmentComesAndGoesAlone(t *testing.T) {
	t.Parallel()
	random := harness.Random(t)
	name, replicas := fmt.Sprint("pr-", 500+random.IntN(400)), 100+random.IntN(900)
	entry := fmt.Sprintf("%s = { replicas = %d }", name, replicas)
	later := docs.Edited(docs.VarFiles[0], "pr-412 = { replicas = 1 }", entry)
	harness.Plans(t, later.After(docs),
		harness.Delete(`name = "docs-pr-412"`),
		harness.Create(environment("docs-"+name, replicas, false)))
}

func TestMovedAndRepeatedStagesReachThePipeline(t *testing.T) {
	t.Parallel()
	const stages = `["canary", "staging", "canary", "production"]`
	harness.Plans(t, with(shop, "stages = "+stages).After(shop), harness.Update(pipeline("shop", stages, `["#shop"]`)))
}

func TestChannelsInAnotherOrderChangeNothing(t *testing.T) {
	t.Parallel()
	harness.Plans(t, with(search, `channels = ["#on-call", "#on-call", "#search"]`).After(search))
}

func TestNullIsLikeLeavingOut(t *testing.T) {
	t.Parallel()
	nulls := with(docs, "environments = { live = { replicas = 2, approval = null } }\nchannels = null")
	harness.Plans(t, nulls,
		harness.Create(environment("docs-live", 2, false)),
		harness.Create(pipeline("docs", `["live"]`, `[]`)))
}

var valid = harness.Inputs(`
	service      = "docs"
	environments = { live = { replicas = 2 } }
	stages       = ["live"]
`)

func TestRequiredInputsCannotBeLeftOut(t *testing.T) {
	t.Parallel()
	for _, variable := range []string{"service", "environments", "stages"} {
		t.Run(variable, func(t *testing.T) {
			t.Parallel()
			harness.Rejects(t, valid.Without(t, variable), harness.ByVariable(variable))
		})
	}
}

func TestAValueOfTheWrongKindIsRefusedByItsVariable(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, variable, value string }{
		{"null service", "service", `null`},
		{"null environments", "environments", `null`},
		{"null stages", "stages", `null`},
		{"two services", "service", `["docs", "blog"]`},
		{"a word for replicas", "environments", `{ live = { replicas = "many" } }`},
		{"no replicas", "environments", `{ live = { approval = true } }`},
		{"a word for approval", "environments", `{ live = { replicas = 2, approval = "yes" } }`},
		{"an object for a stage", "stages", `[{ name = "live" }]`},
		{"an object for a channel", "channels", `[{ name = "#docs" }]`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.Rejects(t, valid.With(t, c.variable+" = "+c.value), harness.ByVariable(c.variable))
		})
	}
}

func TestBadReplicasAreRefusedByName(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name      string
		good, bad []string
		// named is the index of the bad value whose environment an error must name.
		named int
	}{
		{"none", []string{"1", "2", "3"}, []string{"0"}, 0},
		{"a fraction", []string{"1", "2", "3"}, []string{"2.5"}, 0},
		{"null", []string{"1", "2", "3"}, []string{"null"}, 0},
		{"the first of many", []string{"1", "2"}, []string{"-1", "0", "0.5", "0", "1.5", "-2"}, 0},
		{"the last of many", []string{"1", "2"}, []string{"-1", "0", "0.5", "0", "1.5", "-2"}, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for _, random := range drawsFor(t, c.named) {
				good, bad := drawNames(random, len(c.good), len(c.bad))
				environments := environmentsInput(slices.Concat(good, bad), slices.Concat(c.good, c.bad))
				harness.Blocks(t, with(docs, environments+stagesInput(good[0])), bad[c.named], good...)
			}
		})
	}
}

func TestAnUnknownStageIsRefusedByName(t *testing.T) {
	t.Parallel()
	// There are as many stages as environments, so counting them does not help.
	const environmentCount, unknownCount = 8, 6
	replicas := slices.Repeat([]string{"1"}, environmentCount)
	for _, c := range []struct {
		name  string
		named int
	}{{"the first of many", 0}, {"the last of many", unknownCount - 1}} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for _, random := range drawsFor(t, c.named) {
				known, unknown := drawNames(random, environmentCount, unknownCount)
				stages := stagesInput(slices.Concat(known[:1], unknown, known[1:2])...)
				harness.Blocks(t, with(docs, environmentsInput(known, replicas)+stages), unknown[c.named], known...)
			}
		})
	}
}

// drawsFor returns fixed names for most specs. Those about the last bad entry also
// get names that follow the answer, which is enough to fail a message that lists names.
func drawsFor(t *testing.T, named int) []*rand.Rand {
	t.Helper()
	if named == 0 {
		return []*rand.Rand{harness.Random(t)}
	}
	return harness.Draws(t)
}

// drawNames returns good and bad names that no message holds by chance. Each group is sorted.
// Among all the names in sorted order, the bad ones come after the first good one and before the others.
func drawNames(random *rand.Rand, goodCount, badCount int) (good, bad []string) {
	var names []string
	for i := range goodCount + badCount {
		names = append(names, fmt.Sprintf("team-%c%d", 'a'+i, 10+random.IntN(90)))
	}
	return slices.Concat(names[:1], names[1+badCount:]), names[1 : 1+badCount]
}

// environmentsInput returns the input that gives each name its replicas.
func environmentsInput(names, replicas []string) string {
	var entries []string
	for i, name := range names {
		entries = append(entries, fmt.Sprintf("  %s = { replicas = %s }\n", name, replicas[i]))
	}
	slices.Sort(entries)
	return "environments = {\n" + strings.Join(entries, "") + "}\n"
}

// stagesInput returns the input that lists these names.
func stagesInput(names ...string) string {
	return `stages = ["` + strings.Join(names, `", "`) + `"]`
}

func caller(name string) harness.Call {
	return harness.Call{VarFiles: []string{"callers/" + name + ".tfvars"}}
}

// with returns the call with some of its inputs replaced.
func with(call harness.Call, inputs string) harness.Call {
	call.Vars = inputs
	return call
}

func environment(name string, replicas int, approval bool) string {
	return fmt.Sprintf(`
		name     = %q
		replicas = %d
		approval = %t`, name, replicas, approval)
}

func pipeline(name, stages, channels string) string {
	return fmt.Sprintf(`
		name     = %q
		stages   = %s
		channels = %s`, name, stages, channels)
}
