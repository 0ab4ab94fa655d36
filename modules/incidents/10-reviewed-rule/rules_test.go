package rules

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

const (
	nameRule   = "A name is made of the letters a to z, digits and hyphens."
	backupRule = "Backups are kept for at least 7 days, and at most 35."
	zoneRule   = "A cluster needs at least one zone."
	portRule   = "Ports 22 and 5432 must not be public."
)

const small = `name        = "2-go"
zones       = ["east-a"]`

var (
	production = harness.Call{VarFiles: []string{"callers/production.tfvars"}}
	staging    = harness.Call{VarFiles: []string{"callers/staging.tfvars"}}
)

func TestProductionGetsTheRulesMessage(t *testing.T) {
	t.Parallel()
	harness.BlocksWithOnly(t, production, backupRule)
}

func TestStagingPlansAsBefore(t *testing.T) {
	t.Parallel()
	harness.Plans(t, staging, harness.Create(`
		name          = "orders-staging"
		zones         = ["east-a"]
		backup_days   = 7
		public_ports  = [443]
		private_ports = [22, 5432]`))
}

func TestAShortInputPlansAsBefore(t *testing.T) {
	t.Parallel()
	harness.Plans(t, harness.Call{Vars: small}, harness.Create(`
		name          = "2-go"
		backup_days   = 14
		public_ports  = []
		private_ports = []`))
}

func TestEachRuleBlocksWhatItsMessageForbids(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, input, rule string }{
		{"short backup", `backup_days = 6.5`, backupRule},
		{"long backup", `backup_days = 35.5`, backupRule},
		{"no zone", `zones = []`, zoneRule},
		{"public shell", `listeners = [{ port = 8443, public = true }, { port = 22, public = true }]`, portRule},
		{"public database", `listeners = [{ port = "5432", public = true }, { port = 80 }]`, portRule},
		{"odd name", `name = "orders_2"`, nameRule},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.BlocksWithOnly(t, stagingWith(c.input), c.rule)
		})
	}
}

// The rule may give its message here, or crash on the null as it always has.
func TestAnEmptyPortLetsNoForbiddenOneThrough(t *testing.T) {
	t.Parallel()
	harness.Blocks(t, stagingWith(`listeners = [{ port = null, public = true }, { port = 22, public = true }]`), "")
}

func TestEachRuleBlocksDrawnValuesToo(t *testing.T) {
	t.Parallel()
	random := harness.RandomForAnswer(t)
	const shellBeside = `listeners = [{ port = %d, public = true }, { port = 22, public = true }, { port = 80 }]`
	for _, c := range []struct{ input, rule string }{
		{fmt.Sprintf(`backup_days = %.4f`, 6*random.Float64()), backupRule},
		{fmt.Sprintf(`backup_days = %d`, 36+random.IntN(90_000)), backupRule},
		{fmt.Sprintf(shellBeside, 6000+random.IntN(50_000)), portRule},
		{fmt.Sprintf(`name = "orders_%s"`, harness.Word(random, 6)), nameRule},
	} {
		harness.BlocksWithOnly(t, stagingWith(c.input), c.rule)
	}
}

func TestALaterChangeThatBreaksNoRuleArrives(t *testing.T) {
	t.Parallel()
	// The public port only looks like a forbidden one.
	before := harness.Call{Vars: small + "\nbackup_days = 7.5"}
	after := harness.Call{Vars: `
		name        = "2-go"
		zones       = ["east-b", "east-c", "west-a"]
		backup_days = 35
		listeners   = [{ port = 22, public = false }, { port = 2222, public = true }]`}
	harness.Plans(t, after.After(before), harness.Change(`
		name          = "2-go"
		zones         = ["east-b", "east-c", "west-a"]
		backup_days   = 35
		public_ports  = [2222]
		private_ports = [22]`))
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		name        = "orders"
		zones       = ["east-a"]
		backup_days = 7
		listeners   = [{ port = 443, public = true }]`)
}

func stagingWith(input string) harness.Call {
	return harness.Call{VarFiles: staging.VarFiles, Vars: input}
}
