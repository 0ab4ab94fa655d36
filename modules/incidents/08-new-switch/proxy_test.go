package proxy

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

var (
	cart   = harness.Call{VarFiles: []string{"callers/cart.tfvars"}}
	search = harness.Call{VarFiles: []string{"callers/search.tfvars"}}
)

func TestCartsProxyTakesItsFile(t *testing.T) {
	t.Parallel()
	harness.Plans(t, cart, harness.Create(`
		service = "cart"
		server  = { port = 8080, workers = "auto" }
		tracing = { enabled = true, host = "traces.internal", port = 4317, percent = 10 }`))
}

func TestSearchPlans(t *testing.T) {
	t.Parallel()
	harness.Plans(t, search, harness.Create(`
		service = "search"
		server  = { port = 9200, workers = "auto" }
		tracing = { enabled = true, host = "traces.internal", port = 4317, percent = 1, skip = ["/health"] }`))
}

func TestSearchCanTurnTracingOff(t *testing.T) {
	t.Parallel()
	harness.Plans(t, search.Edited("callers/search.tfvars", "true", "false"), harness.Create(`
		service = "search"
		tracing = { enabled = false }`))
}

func TestWhateverIsAddedArrivesAsItWasWritten(t *testing.T) {
	t.Parallel()
	random := harness.Random(t)
	options := fmt.Sprintf(`batch_%d = %d, gzip = true, release = "%d", tags = { canary = false, zone = "true" }`,
		random.IntN(90), 100+random.IntN(900), 2000+random.IntN(90))
	before := harness.Call{Vars: `service = "mail"`}
	after := harness.Call{Vars: `
		service         = "mail"
		tracing         = true
		collector       = { host = "edge.internal", port = 4318 }
		tracing_options = { ` + options + ` }`}
	harness.Plans(t, after.After(before), harness.Change(`
		service = "mail"
		tracing = { enabled = true, host = "edge.internal", port = 4318, `+options+` }`))
}

func TestTheOtherInputsArriveWellToo(t *testing.T) {
	t.Parallel()
	workers := 2 + harness.Random(t).IntN(30)
	busy := harness.Call{Vars: fmt.Sprintf("service = \"mail\"\nport    = 2525\nworkers = %d", workers)}
	harness.Plans(t, busy, harness.Create(fmt.Sprintf(`
		service = "mail"
		server  = { port = 2525, workers = %d }
		tracing = { enabled = false }`, workers)))
}
