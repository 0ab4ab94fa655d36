package teams

import (
	"fmt"
	"strings"
	"testing"

	"tfkata/harness"
)

var (
	production = harness.Call{VarFiles: []string{"callers/production.tfvars"}}
	staging    = harness.Call{VarFiles: []string{"callers/staging.tfvars"}}
)

func TestSearchKeepsTheRestOfTheStandard(t *testing.T) {
	t.Parallel()
	harness.Plans(t, production,
		harness.Create(application("search-production", 8, true, "operations", 2, 14)),
		harness.Create(application("billing-production", 2, false, "payments", 4, 90)))
}

func TestStagingPlans(t *testing.T) {
	t.Parallel()
	harness.Plans(t, staging, harness.Create(application("search-staging", 1, false, "", 12, 1)))
}

func TestEachSettingStandsOnItsOwn(t *testing.T) {
	t.Parallel()
	sparing := inProduction(
		`archive = { backup = { keep_days = 365 } }`,
		`mail    = { public = null, backup = { hour = 5, keep_days = null } }`,
		`wiki    = { replicas = null, pager = null, backup = null }`)
	harness.Plans(t, sparing,
		harness.Create(application("archive-production", 3, true, "operations", 2, 365)),
		harness.Create(application("mail-production", 3, true, "operations", 5, 14)),
		harness.Create(application("wiki-production", 3, true, "operations", 2, 14)))
}

func TestATeamCanTurnEverythingOff(t *testing.T) {
	t.Parallel()
	retired := `forum = { replicas = 0, public = false, pager = "", backup = { hour = 0, keep_days = 0 } }`
	harness.Plans(t, inProduction(retired), harness.Create(application("forum-production", 0, false, "", 0, 0)))
}

func TestANewStandardReachesThoseWhoFollowIt(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		replicas, hour, days := 4+random.IntN(4), 5+random.IntN(7), 15+random.IntN(70)
		revised := production
		revised.Vars = fmt.Sprintf(`
			standard = { replicas = %d, public = false, pager = "night", backup = { hour = %d, keep_days = %d } }
			teams    = { billing = { public = true }, search = { replicas = 8 } }`, replicas, hour, days)
		harness.Plans(t, revised.After(production),
			harness.Change(application("billing-production", replicas, true, "night", hour, days)),
			harness.Change(application("search-production", 8, false, "night", hour, days)))
	}
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		environment = "production"
		standard    = { replicas = 3, public = true, pager = "operations", backup = { hour = 2, keep_days = 14 } }
		teams = {
			search = { replicas = 8, public = false, pager = "night", backup = { hour = 4, keep_days = 90 } }
		}`)
}

// inProduction gives production's standard to other teams.
func inProduction(teams ...string) harness.Call {
	return harness.Call{VarFiles: production.VarFiles, Vars: "teams = {\n  " + strings.Join(teams, "\n  ") + "\n}"}
}

func application(name string, replicas int, public bool, pager string, hour, days int) string {
	return fmt.Sprintf(`
		name     = %q
		replicas = %d
		public   = %t
		pager    = %q
		backup   = { hour = %d, keep_days = %d }`, name, replicas, public, pager, hour, days)
}
