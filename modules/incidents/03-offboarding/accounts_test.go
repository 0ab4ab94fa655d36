package accounts

import (
	"fmt"
	"strings"
	"testing"

	"tfkata/harness"
)

var (
	march = harness.Call{VarFiles: []string{"callers/march.tfvars"}}
	april = harness.Call{VarFiles: []string{"callers/april.tfvars"}}
)

func TestAprilDeletesOneAccount(t *testing.T) {
	t.Parallel()
	harness.Plans(t, april.After(march), harness.Delete(`login = "u1007"`))
}

func TestOthersAreLeftAloneWhenUsersComeAndGo(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		first := 2000 + random.IntN(7000)
		before, after := export(first, first+2, first+4), export(first+4, first+1, first)
		harness.Plans(t, after.After(before),
			harness.Delete(fmt.Sprintf(`login = "u%d"`, first+2)),
			harness.Create(fmt.Sprintf(`
				login  = "u%d"
				groups = ["read"]`, first+1)))
	}
}

func TestANewRoleKeepsTheAccount(t *testing.T) {
	t.Parallel()
	const file = "callers/april.tfvars"
	promoted := april.Edited(file, "developer", "admin").Edited(file, `"u1260"`, `"u1260", role = "developer"`)
	harness.Plans(t, promoted.After(april),
		harness.Update(`
			login  = "u1135"
			groups = ["billing", "deploy", "read"]`),
		harness.Update(`
			login  = "u1260"
			groups = ["deploy", "read"]`))
}

func TestTheOutputStillListsTheLogins(t *testing.T) {
	t.Parallel()
	first := 2000 + harness.RandomForAnswer(t).IntN(7000)
	harness.HasOutputs(t, export(first+1, first), fmt.Sprintf(`logins = ["u%d", "u%d"]`, first, first+1))
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `users = [{ login = "u1042", role = "admin" }]`)
}

// export is the personnel system's file for the users with these numbers.
func export(numbers ...int) harness.Call {
	var users []string
	for _, number := range numbers {
		users = append(users, fmt.Sprintf(`{ login = "u%d" }`, number))
	}
	return harness.Call{Vars: "users = [" + strings.Join(users, ", ") + "]"}
}
