package users

import (
	"fmt"
	"strings"
	"testing"

	"tfkata/harness"
)

var orders = harness.Call{VarFiles: []string{"callers/orders.tfvars"}}

func TestOrdersGetsItsUsers(t *testing.T) {
	t.Parallel()
	harness.Plans(t, orders,
		harness.Create(`name = "orders"`),
		harness.Create(user("checkout", "writer", "made-up-1")),
		harness.Create(user("reports", "reader", "made-up-2")))
}

func TestNoPasswordIsPrinted(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		password := "made-up-" + harness.Word(random, 6)
		harness.PlanHides(t, withUsers(fmt.Sprintf(`billing = { password = %q }`, password)), password)
	}
}

func TestReviewersCanReadWhoMayDoWhat(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		login, role := "job_"+harness.Word(random, 4), "auditor_"+harness.Word(random, 4)
		entry := fmt.Sprintf(`%s = { role = %q, password = "made-up-3" }`, login, role)
		harness.PlanShows(t, withUsers(entry), login, role)
	}
}

func TestALaterChangeTouchesOnlyItsUser(t *testing.T) {
	t.Parallel()
	before := withUsers(
		`backup   = { password = "made-up-4" }`,
		`checkout = { password = "made-up-1" }`,
		`reports  = { password = "made-up-2" }`)
	after := withUsers(
		`checkout = { role = "admin", password = "made-up-6" }`,
		`reports  = { password = "made-up-2" }`,
		`search   = { password = "made-up-5" }`)
	harness.Plans(t, after.After(before),
		harness.Delete(`login = "backup"`),
		harness.Update(user("checkout", "admin", "made-up-6")),
		harness.Create(user("search", "reader", "made-up-5")))
}

func TestTheOutputStillGivesTheRoles(t *testing.T) {
	t.Parallel()
	login := "job_" + harness.Word(harness.RandomForAnswer(t), 4)
	call := withUsers(
		login+` = { role = "writer", password = "made-up-1" }`,
		`reports = { password = "made-up-2" }`)
	harness.HasOutputs(t, call, fmt.Sprintf(`roles = { %s = "writer", reports = "reader" }`, login))
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		database = "orders"
		host     = "db.internal"
		users    = { checkout = { role = "writer", password = "made-up-1" } }`)
}

func withUsers(entries ...string) harness.Call {
	return harness.Call{VarFiles: orders.VarFiles, Vars: "users = {\n  " + strings.Join(entries, "\n  ") + "\n}"}
}

func user(login, role, password string) string {
	return fmt.Sprintf(`
		login    = %[1]q
		role     = %[2]q
		password = %[3]q
		url      = "postgres://%[1]s:%[3]s@db.internal/orders"`, login, role, password)
}
