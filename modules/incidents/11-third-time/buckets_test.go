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
	for _, c := range []struct{ name, settings string }{
		{"invented", `owner = "web", %s = 1`},
		{"further in", `owner = "web", expiry = { after_days = 7, %s = null }`},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for _, random := range harness.Draws(t) {
				key := harness.Word(random, 8)
				harness.Blocks(t, besideAGoodBucket(fmt.Sprintf(c.settings, key)), key)
			}
		})
	}
}

// A message that prints the whole input does not name the key: the reader still has to find it.
func TestAKeyInTheWrongPlaceIsPickedOut(t *testing.T) {
	t.Parallel()
	harness.Blocks(t, besideAGoodBucket(`owner = "web", old_versions = 1`), "old_versions", goodBucketsOwner)
}

func TestWhatIsRefusedTodayIsStillRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, settings string }{
		{"no owner", `versioning = true`},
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
	before := besideAGoodBucket(`owner = "web", expiry = { after_days = 0 }`)
	after := besideAGoodBucket(`owner = "shop", versioning = true, expiry = { after_days = null, old_versions = "12" }`)
	harness.Plans(t, after.After(before), harness.Change(bucket("test-images", "shop", true, 365, 12)))
}

func TestTheOutputStillNamesTheBuckets(t *testing.T) {
	t.Parallel()
	name := harness.Word(harness.RandomForAnswer(t), 6)
	call := harness.Call{Vars: fmt.Sprintf(`
		environment = "test"
		buckets     = { archive = { owner = "data" }, %s = { owner = "web" } }`, name)}
	harness.HasOutputs(t, call, fmt.Sprintf(`buckets = { archive = "test-archive", %[1]s = "test-%[1]s" }`, name))
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		environment = "test"
		buckets = {
			archive = { owner = "data" }
			images  = { owner = "web", versioning = true, expiry = { after_days = 30, old_versions = 1 } }
		}`)
}

const goodBucketsOwner = "librarians"

func besideAGoodBucket(settings string) harness.Call {
	return harness.Call{Vars: `
		environment = "test"
		buckets = {
		  archive = { owner = "` + goodBucketsOwner + `" }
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
