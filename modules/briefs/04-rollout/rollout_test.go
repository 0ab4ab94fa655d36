package rollout

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tfkata/harness"
)

var shop, search, docs = caller("shop"), caller("search"), caller("docs")

func TestShopGetsWhatItAsksFor(t *testing.T) {
	t.Parallel()
	harness.NeedsTests(t)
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

func TestAMovedStageReachesThePipeline(t *testing.T) {
	t.Parallel()
	const stages = `["canary", "staging", "production"]`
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

func TestRequiredInputsCannotBeLeftOut(t *testing.T) {
	t.Parallel()
	const service, stages = `service = "docs"`, `stages = ["live"]`
	const environments = `environments = { live = { replicas = 2 } }`
	for _, c := range []struct{ leftOut, others string }{
		{"service", environments + "\n" + stages},
		{"environments", service + "\n" + stages},
		{"stages", service + "\n" + environments},
	} {
		t.Run(c.leftOut, func(t *testing.T) {
			t.Parallel()
			harness.BlocksInput(t, harness.Call{Vars: c.others}, c.leftOut)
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
			harness.BlocksInput(t, with(docs, c.variable+" = "+c.value), c.variable)
		})
	}
}

func TestBadReplicasAreRefusedByName(t *testing.T) {
	t.Parallel()
	const input = `
		environments = {
		  %s = { replicas = 1 }
		  %s = { replicas = %s }
		  %s = { replicas = 2 }
		  %s = { replicas = %s }
		}
		stages = ["%[1]s"]`
	for _, c := range []struct {
		name, second, fourth string
		// named is the index of the environment that an error must name.
		named int
	}{
		{"none", "0", "3", 1},
		{"a fraction", "3", "2.5", 3},
		{"the first of two", "-1", "0", 1},
		{"the second of two", "-1", "0", 3},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for _, random := range harness.Draws(t) {
				names := drawNames(random)
				call := with(docs, fmt.Sprintf(input, names[0], names[1], c.second, names[2], names[3], c.fourth))
				harness.Blocks(t, call, names[c.named], names[0], names[2])
			}
		})
	}
}

func TestAnUnknownStageIsRefusedByName(t *testing.T) {
	t.Parallel()
	// There are as many stages as environments, so counting them does not help.
	const input = `
		environments = {
		  %[1]s = { replicas = 1 }
		  %[3]s = { replicas = 1 }
		  pr-1 = { replicas = 1 }
		  pr-2 = { replicas = 1 }
		}
		stages = ["%[1]s", "%[2]s", "%[3]s", "%[4]s"]`
	for _, c := range []struct {
		name  string
		named int
	}{{"the first of two", 1}, {"the second of two", 3}} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for _, random := range harness.Draws(t) {
				names := drawNames(random)
				call := with(docs, fmt.Sprintf(input, names[0], names[1], names[2], names[3]))
				harness.Blocks(t, call, names[c.named], names[0], names[2])
			}
		})
	}
}

// drawNames returns four names in sorted order, which no message holds by chance.
func drawNames(random *rand.Rand) []string {
	var names []string
	for _, colour := range []string{"amber", "blue", "green", "red"} {
		names = append(names, fmt.Sprint(colour, "-", 10+random.IntN(90)))
	}
	return names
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
