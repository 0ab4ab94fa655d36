package proxy

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

var (
	cart   = harness.Call{VarFiles: []string{"callers/cart.tfvars"}}
	mail   = harness.Call{VarFiles: []string{"callers/mail.tfvars"}}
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

func TestBlankInputsWorkAsBefore(t *testing.T) {
	t.Parallel()
	blank := harness.Call{VarFiles: cart.VarFiles, Vars: "workers         = null\ntracing_options = null"}
	harness.Plans(t, blank, harness.Create(`
		service = "cart"
		server  = { port = 8080, workers = "auto" }
		tracing = { enabled = true, host = "traces.internal", port = 4317 }`))
}

func TestWhateverIsAddedArrivesAsItWasWritten(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		options := fmt.Sprintf(
			`batch_%d = %d, cap = null, gzip = true, release = "%d", tags = { new = false, zone = "true" }`,
			random.IntN(90), 100+random.IntN(900), 2000+random.IntN(7000))
		after := harness.Call{Vars: `
			service         = "mail"
			tracing         = true
			collector       = { host = "edge.internal", port = 4318 }
			tracing_options = { ` + options + ` }`}
		harness.Plans(t, after.After(mail), harness.Change(`
			service = "mail"
			tracing = { enabled = true, host = "edge.internal", port = 4318, `+options+` }`))
	}
}

func TestALaterChangeReachesTheServer(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		workers := 2 + random.IntN(30)
		busy := harness.Call{VarFiles: mail.VarFiles, Vars: fmt.Sprintf("port    = 2525\nworkers = %d", workers)}
		harness.Plans(t, busy.After(mail), harness.Change(fmt.Sprintf(`
			service = "mail"
			server  = { port = 2525, workers = %d }
			tracing = { enabled = false }`, workers)))
	}
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		service   = "cart"
		port      = 8080
		workers   = 4
		tracing   = true
		collector = { host = "edge.internal", port = 4318 }`)
}
