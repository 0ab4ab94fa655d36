package objects

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from these inputs, and changes only what it is about.
var valid = harness.Inputs(`
	service = { name = "api", port = 8080 }
	jobs    = { backup = { command = "backup.sh", schedule = "@daily" } }
`)

func TestEachAttributeHasItsOwnType(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = 42, port = "8443" }`)
	harness.Accepts(t, options, `
		service = { name = "42", port = 8443 }
		url     = "http://42:8443"
	`)
}

func TestJobKeepsItsSchedule(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `jobs = { purge = { command = "purge.sh", schedule = "0 3 * * *" } }`)
	harness.Accepts(t, options, `jobs = tomap({ purge = { command = "purge.sh", schedule = "0 3 * * *" } })`)
}

func TestEveryJobIsConverted(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `jobs = { a = { command = 1, schedule = 30 }, b = { command = 2, schedule = 60 } }`)
	harness.Accepts(t, options, `
		jobs = tomap({ a = { command = "1", schedule = "30" }, b = { command = "2", schedule = "60" } })
	`)
}

func TestExtraServiceAttributeIsDropped(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "web", port = 80, owner = "core" }`)
	harness.Accepts(t, options, `
		service = { name = "web", port = 80 }
		url     = "http://web:80"
	`)
}

func TestExtraJobAttributeIsDropped(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `jobs.backup = { command = "b.sh", schedule = "@hourly", retries = 3 }`)
	harness.Accepts(t, options, `jobs = tomap({ backup = { command = "b.sh", schedule = "@hourly" } })`)
}

func TestOddValuesStillFitTheirTypes(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		service = { name = "", port = -0.5 }
		jobs    = { "" = { command = "", schedule = "" } }
	`)
	harness.Accepts(t, options, `
		service = { name = "", port = -0.5 }
		jobs    = tomap({ "" = { command = "", schedule = "" } })
		url     = "http://:-0.5"
	`)
}

func TestLongAndManyValuesFit(t *testing.T) {
	t.Parallel()
	long := harness.LongString()
	many := harness.Many(`Job-# = { command = "a", schedule = "b" }`)
	options := valid.With(t, `
		service = { name = "`+long+`", port = 987654 }
		jobs    = { "`+long+`" = { command = "`+long+`", schedule = "`+long+`" }, `+many+` }
	`)
	harness.Accepts(t, options, `
		service.port = 987654
		jobs.Job-110 = { command = "a", schedule = "b" }
		url          = "http://`+long+`:987654"
	`)
}

func TestJobsDefaultToNone(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "jobs")
	harness.Accepts(t, options, `jobs = tomap({})`)
}

func TestServiceIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "service")
	harness.Rejects(t, options, harness.AsMissing("service"))
}

func TestServiceNeedsAPort(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "api" }`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestServiceNeedsAName(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { port = 8080 }`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestMisspeltPortIsAMissingPort(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "api", prot = 8080 }`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestWordIsNoPort(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service.port = "http"`)
	harness.Rejects(t, options, harness.ByType("service"))
}

func TestJobNeedsASchedule(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `jobs.purge = { command = "purge.sh" }`)
	harness.Rejects(t, options, harness.ByType("jobs"))
}

func TestJobNeedsACommand(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `jobs.purge = { schedule = "@daily" }`)
	harness.Rejects(t, options, harness.ByType("jobs"))
}

func TestListIsNoMapOfJobs(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `jobs = [{ command = "backup.sh", schedule = "@daily" }]`)
	harness.Rejects(t, options, harness.ByType("jobs"))
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `service = { name = "Shop", port = 70000 }`)
	quiet := harness.Quiet(t, options, "url")

	terraform.ApplyContext(quiet, t.Context(), options)
	url := terraform.OutputContext(quiet, t.Context(), options, "url")

	assert.Equal(quiet, "http://Shop:70000", url)
}

func TestPredictExtraAttribute(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "extra_attribute", harness.Question{
		Type:  `object({ id = number })`,
		Input: `{ id = 7, note = "spare" }`,
	})
}

func TestPredictMisspeltAttribute(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "misspelt_attribute", harness.Question{
		Type:  `object({ colour = string })`,
		Input: `{ color = "red" }`,
	})
}

func TestPredictLookalikesInASet(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "lookalikes_in_a_set", harness.Question{
		Type:  `set(object({ id = number }))`,
		Input: `[{ id = 1, zone = "a" }, { id = 1, zone = "b" }]`,
	})
}
