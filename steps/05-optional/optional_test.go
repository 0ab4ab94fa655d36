package optional

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from these inputs, and changes only what it is about.
var valid = harness.Inputs(`service = { name = "api" }`)

func TestNameAloneIsEnough(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "api" }`)
	harness.Accepts(t, options, `
		service.port  = 8080
		service.tls   = false
		service.owner = null
		url           = "http://api:8080"
	`)
}

func TestOmittedHealthGetsItsInnerDefaults(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "api" }`)
	harness.Accepts(t, options, `service.health = { path = "/healthz", interval = 30 }`)
}

func TestHealthMayGiveOnlyAPath(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.health = { path = "ping" }`)
	harness.Accepts(t, options, `service.health = { path = "ping", interval = 30 }`)
}

func TestHealthMayGiveOnlyAnInterval(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.health = { interval = 2.5 }`)
	harness.Accepts(t, options, `service.health = { path = "/healthz", interval = 2.5 }`)
}

func TestNullPortTakesTheDefault(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.port = null`)
	harness.Accepts(t, options, `service.port = 8080`)
}

func TestOmittedOwnerIsUnowned(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "web" }`)
	harness.Accepts(t, options, `contact = "unowned"`)
}

func TestGivenValuesWin(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "Web", port = 443, tls = false, owner = "Core Team" }`)
	harness.Accepts(t, options, `
		service.port = 443
		url          = "http://Web:443"
		contact      = "Core Team"
	`)
}

func TestTLSChangesOnlyTheScheme(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.tls = true`)
	harness.Accepts(t, options, `url = "https://api:8080"`)
}

func TestEveryAttributeIsConverted(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		service = { name = 1, port = "70000", tls = "true", owner = 7, health = { path = 2, interval = "5" } }
	`)
	harness.Accepts(t, options, `
		service = { name = "1", port = 70000, tls = true, owner = "7", health = { path = "2", interval = 5 } }
		url     = "https://1:70000"
		contact = "7"
	`)
}

func TestZeroAndEmptyAreNotOmitted(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "", port = 0, health = { path = "", interval = 0 } }`)
	harness.Accepts(t, options, `
		service = { name = "", port = 0, tls = false, owner = null, health = { path = "", interval = 0 } }
		url     = "http://:0"
	`)
}

func TestOddNumbersStillFit(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "api", port = -0.5, tls = true, health = { interval = -1 } }`)
	harness.Accepts(t, options, `
		service.port            = -0.5
		service.health.interval = -1
	`)
}

func TestLongAndLargeValuesFit(t *testing.T) {
	t.Parallel()
	long := harness.LongString()
	options := valid.With(t, `
		service.name   = "`+long+`"
		service.port   = 80
		service.tls    = true
		service.owner  = "`+long+`"
		service.health = { interval = 9876543210, path = "`+long+`" }
	`)
	harness.Accepts(t, options, `
		service.health.interval = 9876543210
		url                     = "https://`+long+`:80"
		contact                 = "`+long+`"
	`)
}

// No type can catch this one.
func TestMisspeltPortIsDropped(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "api", prot = 9090 }`)
	harness.Accepts(t, options, `service = { name = "api", port = 8080, tls = false, owner = null, `+
		`health = { path = "/healthz", interval = 30 } }`)
}

func TestServiceIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "service")
	harness.Rejects(t, options, harness.AsMissing("service"))
}

func TestServiceNeedsAName(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { port = 8080 }`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestListIsNoName(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.name = ["api"]`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestWordIsNoPort(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.port = "http"`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestYesIsNoBool(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.tls = "yes"`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestListIsNoOwner(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.owner = ["core"]`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestStringIsNoHealth(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.health = "/ping"`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestListIsNoPath(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.health = { path = ["/ping"] }`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestWordIsNoInterval(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.health = { interval = "often" }`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestExampleGivesThePortItsAuthorMeant(t *testing.T) {
	t.Parallel()
	options := valid.Example(t)
	harness.Accepts(t, options, `var.service.port = 9090`)
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "shop", port = 3000, owner = "sales" }`)
	quiet := harness.Quiet(t, options, "contact")

	terraform.ApplyContext(quiet, t.Context(), options)
	contact := terraform.OutputContext(quiet, t.Context(), options, "contact")

	assert.Equal(quiet, "sales", contact)
}

func TestPredictExplicitNull(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "explicit_null", harness.Question{
		Type:  `object({ retries = optional(number, 3) })`,
		Input: `{ retries = null }`,
	})
}

func TestPredictOmittedParent(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "omitted_parent", harness.Question{
		Type:  `object({ cache = optional(object({ ttl = optional(number, 60) })) })`,
		Input: `{}`,
	})
}

func TestPredictExplicitZero(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "explicit_zero", harness.Question{
		Type:  `object({ retries = optional(number, 3) })`,
		Input: `{ retries = 0 }`,
	})
}
