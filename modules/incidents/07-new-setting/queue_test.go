package queue

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

const common = "callers/common.tfvars"

var (
	orders  = withCommon("callers/orders.tfvars").Over(live("production-orders", 60, 5))
	billing = withCommon("callers/billing.tfvars").Over(live("production-billing", 300, 1))
	audit   = harness.Call{VarFiles: []string{"callers/audit.tfvars"}}.Over(live("internal-audit", 30, 3))
	exports = harness.Call{VarFiles: []string{common}, LearnersVarFile: "callers/exports.tfvars"}
)

func TestOrdersPlansNoChange(t *testing.T) {
	t.Parallel()
	harness.Plans(t, orders)
}

func TestBillingPlansNoChange(t *testing.T) {
	t.Parallel()
	harness.Plans(t, billing)
}

func TestAuditPlansNoChange(t *testing.T) {
	t.Parallel()
	harness.Plans(t, audit)
}

func TestExportsGetsItsSetting(t *testing.T) {
	t.Parallel()
	harness.Plans(t, exports, harness.Create(queue("production-exports", 60, 5, 14)))
}

func TestExportsCanChangeItsSetting(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		days := 15 + random.IntN(40)
		longer := exports.Edited(exports.LearnersVarFile, "14", fmt.Sprint(days))
		harness.Plans(t, longer.After(exports), harness.Change(queue("production-exports", 60, 5, days)))
	}
}

func TestALiveQueueFollowsItsCaller(t *testing.T) {
	t.Parallel()
	patient := orders.Edited(common, "5", "9").Edited(common, "60", "120")
	harness.Plans(t, patient, harness.Update(queue("production-orders", 120, 9, 4)))
}

func TestTheOutputStillNamesTheQueue(t *testing.T) {
	t.Parallel()
	name := harness.Word(harness.RandomForAnswer(t), 6)
	call := harness.Call{Vars: fmt.Sprintf("name = %q", name)}
	harness.HasOutputs(t, call, fmt.Sprintf(`queue = "internal-%s"`, name))
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		name        = "orders"
		environment = "production"
		delivery    = { timeout_seconds = 60, max_attempts = 5 }`)
}

func withCommon(file string) harness.Call {
	return harness.Call{VarFiles: []string{common, file}}
}

// live is a queue as the last release made it.
func live(name string, timeout, attempts int) string {
	return fmt.Sprintf(`
		resource "terraform_data" "queue" {
			triggers_replace = %q
			input            = { %s }
		}`, name, queue(name, timeout, attempts, 4))
}

func queue(name string, timeout, attempts, days int) string {
	return fmt.Sprintf(`
		name            = %q
		timeout_seconds = %d
		max_attempts    = %d
		keep_days       = %d`, name, timeout, attempts, days)
}
