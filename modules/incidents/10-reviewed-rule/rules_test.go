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
	harness.BlocksWith(t, production, backupRule)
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
	random := harness.Random(t)
	const public = `listeners = [{ port = %d, public = true }, { port = %s, public = true }, { port = 80 }]`
	for _, c := range []struct{ name, input, rule string }{
		{"short backup", `backup_days = 6.5`, backupRule},
		{"long backup", `backup_days = 35.5`, backupRule},
		{"very long backup", fmt.Sprint("backup_days = ", 37+random.IntN(900)), backupRule},
		{"no zone", `zones = []`, zoneRule},
		{"public shell", fmt.Sprintf(public, 6000+random.IntN(3000), `22`), portRule},
		{"public database", fmt.Sprintf(public, 6000+random.IntN(3000), `"5432"`), portRule},
		{"odd name", fmt.Sprintf(`name = "orders_%d"`, random.IntN(90)), nameRule},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.BlocksWith(t, stagingWith(c.input), c.rule)
		})
	}
}

func TestALaterChangeThatBreaksNoRuleArrives(t *testing.T) {
	t.Parallel()
	random := harness.Random(t)
	// The public port only looks like a forbidden one.
	zone, port := fmt.Sprint("west-", random.IntN(90)), 2200+random.IntN(100)
	before := harness.Call{Vars: small + "\nbackup_days = 7.5"}
	after := harness.Call{Vars: fmt.Sprintf(`
		name        = "2-go"
		zones       = ["east-b", "east-c", %q]
		backup_days = 35
		listeners   = [{ port = 22, public = false }, { port = %d, public = true }]`, zone, port)}
	harness.Plans(t, after.After(before), harness.Change(fmt.Sprintf(`
		name          = "2-go"
		zones         = ["east-b", "east-c", %q]
		backup_days   = 35
		public_ports  = [%d]
		private_ports = [22]`, zone, port)))
}

func stagingWith(input string) harness.Call {
	return harness.Call{VarFiles: staging.VarFiles, Vars: input}
}
