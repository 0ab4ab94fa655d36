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
	random := harness.RandomForAnswer(t)
	drawn := fmt.Sprintf(`%s = "%d%s"`, harness.Word(random, 6), 2+random.IntN(900), harness.Word(random, 4))
	for _, slip := range []string{`hourly = "2d"`, `monthly = "12m"`, `yearly = "7y"`, `offsite = "6 weeks"`, drawn} {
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
	for _, random := range harness.Draws(t) {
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
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		database    = "orders"
		environment = "staging"
		snapshot_gb = 10
		start_hour  = 4
		retention   = { daily = 3 }`)
}
