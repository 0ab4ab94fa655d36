package budget

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

var production = harness.Call{VarFiles: []string{"callers/production.tfvars"}}

func TestSearchGetsItsNewLimit(t *testing.T) {
	t.Parallel()
	harness.Plans(t, production,
		harness.Create(`
			name        = "shop-production-search"
			cost_center = "cc-210"
			limit       = 2000
			alert_at    = 1800`),
		harness.Create(`
			name        = "shop-production-support"
			cost_center = "cc-340"
			currency    = "EUR"`))
}

func TestEverySettingReachesAnExistingBudget(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		limit := 100 * (6 + random.IntN(90))
		modest := team(`cost_center = "cc-1"`)
		demanding := team(fmt.Sprintf(
			`cost_center = "cc-2", currency = "JPY", monthly_limit = %d, alert_percent = 50, hard_stop = true`, limit))
		demanding.HidesVars = true
		harness.Plans(t, demanding.After(modest), harness.Change(fmt.Sprintf(`
			name        = "shop-test-data"
			cost_center = "cc-2"
			currency    = "JPY"
			limit       = %d
			alert_at    = %d
			on_overrun  = "stop"`, limit, limit/2)))
	}
}

func TestATeamThatChoosesNothingGetsWhatItGetsToday(t *testing.T) {
	t.Parallel()
	harness.Plans(t, team(`cost_center = "cc-1"`), harness.Create(`
		name       = "shop-test-data"
		currency   = "USD"
		limit      = 500
		alert_at   = 400
		on_overrun = "notify"`))
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		organization = "shop"
		environment  = "test"
		teams        = { data = { cost_center = "cc-1", currency = "EUR", alert_percent = 90 } }`)
}

func team(settings string) harness.Call {
	return harness.Call{Vars: "environment = \"test\"\nteams = { data = { " + settings + " } }"}
}
