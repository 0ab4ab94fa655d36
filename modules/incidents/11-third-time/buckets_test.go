package buckets

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

var (
	production = harness.Call{VarFiles: []string{"callers/production.tfvars"}}
	staging    = harness.Call{VarFiles: []string{"callers/staging.tfvars"}}
)

func TestProductionIsToldOfItsSlip(t *testing.T) {
	t.Parallel()
	harness.Blocks(t, production, "versionning")
}

func TestStagingPlansAsBefore(t *testing.T) {
	t.Parallel()
	harness.Plans(t, staging,
		harness.Create(bucket("staging-scratch", "data", false, 365, 3)),
		harness.Create(bucket("staging-reports", "4100", true, 30, 3)),
		harness.Create(bucket("staging-uploads", "web", false, 365, 3)))
}

func TestAnyOtherKeyIsStoppedByName(t *testing.T) {
	t.Parallel()
	invented := fmt.Sprint("keep_", 10+harness.Random(t).IntN(90))
	for _, c := range []struct{ name, key, settings string }{
		{"invented", invented, `owner = "web", %s = 1`},
		{"further in", invented, `owner = "web", expiry = { after_days = 7, %s = null }`},
		{"in the wrong place", "old_versions", `owner = "web", %s = 1`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.Blocks(t, besideAGoodBucket(fmt.Sprintf(c.settings, c.key)), c.key)
		})
	}
}

func TestWhatIsRefusedTodayIsStillRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, settings string }{
		{"no owner", `versioning = true`},
		{"two owners", `owner = ["web", "shop"]`},
		{"versioning", `owner = "web", versioning = "yes"`},
		{"days", `owner = "web", expiry = { after_days = "30d" }`},
		{"expiry", `owner = "web", expiry = 30`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			harness.Blocks(t, besideAGoodBucket(c.settings), "")
		})
	}
}

func TestALaterChangeReachesTheBucket(t *testing.T) {
	t.Parallel()
	versions := 4 + harness.Random(t).IntN(90)
	before := besideAGoodBucket(`owner = "web", expiry = { after_days = 0 }`)
	after := besideAGoodBucket(fmt.Sprintf(
		`owner = "shop", versioning = true, expiry = { after_days = null, old_versions = "%d" }`, versions))
	harness.Plans(t, after.After(before), harness.Change(bucket("test-images", "shop", true, 365, versions)))
}

func besideAGoodBucket(settings string) harness.Call {
	return harness.Call{Vars: `
		environment = "test"
		buckets = {
		  archive = { owner = "data" }
		  images  = { ` + settings + ` }
		}`}
}

func bucket(name, owner string, versioning bool, days, versions int) string {
	return fmt.Sprintf(`
		name         = %q
		owner        = %q
		versioning   = %t
		expire_days  = %d
		old_versions = %d`, name, owner, versioning, days, versions)
}
