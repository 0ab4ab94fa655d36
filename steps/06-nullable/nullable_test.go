package nullable

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from these inputs, and changes only what it is about.
var valid = harness.Inputs(`
	name           = "audit"
	region         = "eu-west-1"
	retention_days = 7
`)

func TestNullIsNoName(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `name = null`)
	harness.Rejects(t, options, harness.ByNullable("name"))
}

func TestNullRegionTakesTheDefault(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `region = null`)
	harness.Accepts(t, options, `
		var.region = "ap-northeast-1"
		settings   = { name = "audit", region = "ap-northeast-1", retention_days = 7 }
	`)
}

func TestNullRetentionStaysNull(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `retention_days = null`)
	harness.Accepts(t, options, `
		var.retention_days = null
		settings           = { name = "audit", region = "eu-west-1", retention_days = null }
	`)
}

func TestOmittedRegionTakesTheDefault(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "region")
	harness.Accepts(t, options, `
		var.region      = "ap-northeast-1"
		settings.region = "ap-northeast-1"
	`)
}

func TestOmittedRetentionTakesTheDefault(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "retention_days")
	harness.Accepts(t, options, `
		var.retention_days      = 30
		settings.retention_days = 30
	`)
}

func TestNameIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "name")
	harness.Rejects(t, options, harness.AsMissing("name"))
}

func TestEmptyAndZeroAreNotNull(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		name           = ""
		region         = ""
		retention_days = 0
	`)
	harness.Accepts(t, options, `
		var.region = ""
		settings   = { name = "", region = "", retention_days = 0 }
	`)
}

func TestTypesStillConvert(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		name           = 42
		region         = 1
		retention_days = "-1.5"
	`)
	harness.Accepts(t, options, `
		var.name           = "42"
		var.region         = "1"
		var.retention_days = -1.5
		settings           = { name = "42", region = "1", retention_days = -1.5 }
	`)
}

func TestLongAndLargeValuesFit(t *testing.T) {
	t.Parallel()
	long := harness.LongString()
	options := valid.With(t, `
		name           = "`+long+`"
		region         = "`+long+`"
		retention_days = 9876543210
	`)
	harness.Accepts(t, options, `
		settings.name           = "`+long+`"
		settings.region         = "`+long+`"
		settings.retention_days = 9876543210
	`)
}

func TestListIsNoName(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `name = ["audit"]`)
	harness.Rejects(t, options, harness.ByType("name"))
}

func TestListIsNoRegion(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `region = ["eu-west-1"]`)
	harness.Rejects(t, options, harness.ByType("region"))
}

func TestWordIsNoRetention(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `retention_days = "forever"`)
	harness.Rejects(t, options, harness.ByType("retention_days"))
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		name           = "Billing Logs"
		region         = "Home"
		retention_days = 4000
	`)
	quiet := harness.Quiet(t, options, "settings")

	terraform.ApplyContext(quiet, t.Context(), options)
	settings := terraform.OutputMapContext(quiet, t.Context(), options, "settings")

	assert.Equal(quiet, map[string]string{"name": "Billing Logs", "region": "Home", "retention_days": "4000"}, settings)
}

func TestPredictNullWithDefault(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "null_with_default", harness.Question{Type: `number`, Default: `5`, Input: `null`})
}

func TestPredictNullNotNullable(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "null_not_nullable", harness.Question{
		Type:     `number`,
		Default:  `5`,
		Nullable: `false`,
		Input:    `null`,
	})
}

func TestPredictNullInAList(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "null_in_a_list", harness.Question{
		Type:     `list(number)`,
		Default:  `[5]`,
		Nullable: `false`,
		Input:    `[null, "6"]`,
	})
}
