package stores

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

func TestRecoveryPlansInOneGo(t *testing.T) {
	t.Parallel()
	harness.Plans(t, caller("recovery"),
		create("recovery-key"), create("recovery-operations"), create("recovery-security"), create("recovery-audit"),
		create("recovery-audit-grant").Unknown("key_id"),
		create("recovery-audit-full").Unknown("channel_id"),
		create("recovery-audit-deleted").Unknown("channel_id"))
}

func TestProductionPlansNoChange(t *testing.T) {
	t.Parallel()
	harness.Plans(t, caller("production").OverTheStarter(history("production")...))
}

func TestStagingPlansOnlyWhatItChanges(t *testing.T) {
	t.Parallel()
	anotherKey := caller("staging")
	anotherKey.Vars = `shared_key_id = "key-815"`
	harness.Plans(t, anotherKey.OverTheStarter(history("staging")...), harness.Change(`
		name   = "staging-audit-grant"
		key_id = "key-815"`))
}

func TestStagingGetsAKeyOfItsOwnInOneGo(t *testing.T) {
	t.Parallel()
	ownKey := caller("staging")
	ownKey.Vars = `own_key = true`
	harness.Plans(t, ownKey.After(caller("staging")),
		create("staging-key"), harness.Change(`name = "staging-audit-grant"`).Unknown("key_id"))
}

func TestTheSandboxPlansNoChange(t *testing.T) {
	t.Parallel()
	harness.Plans(t, caller("sandbox").OverTheStarter(caller("sandbox")))
}

func TestAnOldEnvironmentGetsItsFirstKeyAndChannelInOneGo(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		name := "test" + harness.Word(random, 4)
		plain := harness.Call{Vars: fmt.Sprintf("environment = %q\nstores      = [\"web\"]", name)}
		guarded := harness.Call{Vars: plain.Vars + "\nown_key     = true\nchannels    = [\"security\"]"}
		harness.Plans(t, guarded.After(plain),
			create(name+"-key"), create(name+"-security"),
			create(name+"-web-grant").Unknown("key_id"),
			create(name+"-web-deleted").Unknown("channel_id"))
	}
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		environment   = "staging"
		own_key       = false
		shared_key_id = "key-4711"
		channels      = ["operations"]
		stores        = ["audit"]`)
}

func caller(environment string) harness.Call {
	return harness.Call{VarFiles: []string{"callers/" + environment + ".tfvars"}}
}

// history is how an old environment grew: its stores came last.
func history(environment string) []harness.Call {
	withoutStores := caller(environment)
	withoutStores.Vars = `stores = []`
	return []harness.Call{withoutStores, caller(environment)}
}

func create(name string) harness.Planned {
	return harness.Create(fmt.Sprintf("name = %q", name))
}
