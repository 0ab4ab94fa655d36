package primitives

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from these inputs, and changes only what it is about.
var valid = harness.Inputs(`
	name     = "api"
	replicas = 2
	debug    = false
`)

func TestQuotedNumberBecomesNumber(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `replicas = "3"`)
	harness.Accepts(t, options, `replicas = 3`)
}

func TestQuotedBoolBecomesBool(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `debug = "true"`)
	harness.Accepts(t, options, `debug = true`)
}

func TestNumberBecomesString(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `name = 42`)
	harness.Accepts(t, options, `name = "42"`)
}

func TestRightValuesArriveUntouched(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		name     = " Web Shop "
		replicas = 250.5
		debug    = false
	`)
	harness.Accepts(t, options, `
		name     = " Web Shop "
		replicas = 250.5
		debug    = false
	`)
}

// A type checks the shape of a value, not whether it makes sense.
func TestOddValuesStillFitTheirTypes(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		name     = ""
		replicas = -1
		debug    = "0"
	`)
	harness.Accepts(t, options, `
		name     = ""
		replicas = -1
		debug    = false
	`)
}

func TestZeroIsANumber(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `replicas = 0`)
	harness.Accepts(t, options, `replicas = 0`)
}

func TestLongAndLargeValuesFit(t *testing.T) {
	t.Parallel()
	values := `
		name     = "` + harness.LongString() + `"
		replicas = 9876543210
		debug    = true
	`
	harness.Accepts(t, valid.With(t, values), values)
}

func TestNameIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "name")
	harness.Rejects(t, options, harness.AsMissing("name"))
}

func TestReplicasIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "replicas")
	harness.Rejects(t, options, harness.AsMissing("replicas"))
}

func TestDebugIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "debug")
	harness.Rejects(t, options, harness.AsMissing("debug"))
}

func TestWordIsNoNumber(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `replicas = "three"`)
	harness.Rejects(t, options, harness.ByType("replicas"))
}

func TestYesIsNoBool(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `debug = "yes"`)
	harness.Rejects(t, options, harness.ByType("debug"))
}

func TestListIsNoString(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `name = ["api"]`)
	harness.Rejects(t, options, harness.ByType("name"))
}

func TestListIsNoNumber(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `replicas = [3]`)
	harness.Rejects(t, options, harness.ByType("replicas"))
}

func TestListIsNoBool(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `debug = [true]`)
	harness.Rejects(t, options, harness.ByType("debug"))
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `name = "checkout"`)
	quiet := harness.Quiet(t, options, "name")

	terraform.ApplyContext(quiet, t.Context(), options)
	name := terraform.OutputContext(quiet, t.Context(), options, "name")

	assert.Equal(quiet, "checkout", name)
}

func TestPredictVersionAsString(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "version_as_string", harness.Question{Type: `string`, Input: `1.10`})
}

func TestPredictPaddedAsString(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "padded_as_string", harness.Question{Type: `string`, Input: `007`})
}

func TestPredictOneAsBool(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "one_as_bool", harness.Question{Type: `bool`, Input: `1`})
}

func TestPredictQuotedOneAsBool(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "quoted_one_as_bool", harness.Question{Type: `bool`, Input: `"1"`})
}
