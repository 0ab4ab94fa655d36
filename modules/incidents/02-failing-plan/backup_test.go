package backup

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

var (
	staging    = harness.Call{VarFiles: []string{"callers/staging.tfvars"}}
	production = harness.Call{VarFiles: []string{"callers/production.tfvars"}}
)

func TestStagingIsToldWhichInputIsWrong(t *testing.T) {
	t.Parallel()
	harness.BlocksInput(t, staging, "retention")
}

func TestTheSameSlipElsewhereIsStoppedToo(t *testing.T) {
	t.Parallel()
	random := harness.Random(t)
	for _, unit := range []string{"d", "m", "y", " weeks"} {
		slip := fmt.Sprintf(`every_%d_hours = "%d%s"`, 2+random.IntN(22), 2+random.IntN(90), unit)
		harness.BlocksInput(t, production.Edited("callers/production.tfvars", "monthly = 12", slip), "retention")
	}
}

func TestProductionPlansAsBefore(t *testing.T) {
	t.Parallel()
	harness.Plans(t, production,
		harness.Create(`
			name  = "orders-production-backup"
			start = "02:00"
			tiers = ["daily", "monthly", "weekly"]`),
		harness.Create(`
			name    = "orders-production-vault"
			size_gb = 1400`))
}

func TestALaterChangeReachesTheBackup(t *testing.T) {
	t.Parallel()
	random := harness.Random(t)
	tier, copies := fmt.Sprintf("every_%d_hours", 2+random.IntN(22)), 8+random.IntN(90)
	plain := harness.Call{Vars: `
		database    = "users"
		environment = "staging"
		snapshot_gb = 10`}
	changed := harness.Call{Vars: plain.Vars + fmt.Sprintf(`
		start_hour  = 5
		retention   = { %s = %d }`, tier, copies)}
	harness.Plans(t, changed.After(plain),
		harness.Change(fmt.Sprintf(`
			name  = "users-staging-backup"
			start = "05:00"
			tiers = [%q]`, tier)),
		harness.Change(fmt.Sprintf(`
			name    = "users-staging-vault"
			size_gb = %d`, 10+10*copies)))
}
