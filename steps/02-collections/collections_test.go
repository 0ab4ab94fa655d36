package collections

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from these inputs, and changes only what it is about.
var valid = harness.Inputs(`
	tags   = { rev = "3" }
	limits = { cpu = 2 }
`)

func TestEveryTagBecomesText(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tags = { desk = "billing", rev = 3, audited = true }`)
	harness.Accepts(t, options, `tags = tomap({ desk = "billing", rev = "3", audited = "true" })`)
}

func TestLoneNumberInTagsBecomesText(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tags = { rev = 3 }`)
	harness.Accepts(t, options, `
		tags     = tomap({ rev = "3" })
		is_rev_3 = true
	`)
}

func TestQuotedRevIsRevThree(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tags = { rev = "3", note = "" }`)
	harness.Accepts(t, options, `is_rev_3 = true`)
}

func TestOnlyRevThreeIsRevThree(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tags = { rev = 33, build = 3 }`)
	harness.Accepts(t, options, `
		is_rev_3     = false
		is_dual_core = true
	`)
}

func TestEarlierRevIsNotRevThree(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tags = { rev = "0" }`)
	harness.Accepts(t, options, `is_rev_3 = false`)
}

func TestQuotedLimitBecomesNumber(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `limits = { cpu = "2" }`)
	harness.Accepts(t, options, `
		limits       = tomap({ cpu = 2 })
		is_dual_core = true
	`)
}

func TestTwoCoresAreDualCore(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `limits = { cpu = 2, memory = 512, swap = 0, nice = -5 }`)
	harness.Accepts(t, options, `
		limits       = tomap({ cpu = 2, memory = 512, swap = 0, nice = -5 })
		is_dual_core = true
	`)
}

func TestOnlyTwoCoresAreDualCore(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `limits = { cpu = 2.25, gpu = 2 }`)
	harness.Accepts(t, options, `
		limits       = tomap({ cpu = 2.25, gpu = 2 })
		is_dual_core = false
		is_rev_3     = true
	`)
}

func TestFewerCoresAreNotDualCore(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `limits = { cpu = 1.5 }`)
	harness.Accepts(t, options, `is_dual_core = false`)
}

func TestNeighboursAreNeither(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		tags   = { rev = 2 }
		limits = { cpu = 0 }
	`)
	harness.Accepts(t, options, `
		is_rev_3     = false
		is_dual_core = false
	`)
}

func TestLongAndLargeValuesFit(t *testing.T) {
	t.Parallel()
	long := harness.LongString()
	options := valid.With(t, `
		tags   = { rev = 9876543210, "" = "", Note = "`+long+`", "`+long+`" = "" }
		limits = { cpu = -2, "" = 9876543210, "`+long+`" = -0.5 }
	`)
	harness.Accepts(t, options, `
		tags.rev     = "9876543210"
		limits.cpu   = -2
		is_rev_3     = false
		is_dual_core = false
	`)
}

func TestManyValuesFit(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		tags   = { rev = 3, `+harness.Many(`Tag-# = "same"`)+` }
		limits = { cpu = 9876543210, `+harness.Many(`Limit-# = #`)+` }
	`)
	harness.Accepts(t, options, `
		tags.Tag-110     = "same"
		limits.Limit-110 = 110
	`)
}

func TestTagsIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "tags")
	harness.Rejects(t, options, harness.AsMissing("tags"))
}

func TestLimitsIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "limits")
	harness.Rejects(t, options, harness.AsMissing("limits"))
}

func TestListIsNoTag(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tags = { rev = "3", teams = ["core"] }`)
	harness.Rejects(t, options, harness.ByType("tags"))
}

func TestWordIsNoLimit(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `limits = { cpu = "two" }`)
	harness.Rejects(t, options, harness.ByType("limits"))
}

func TestListIsNoMapOfTags(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tags = ["core"]`)
	harness.Rejects(t, options, harness.ByType("tags"))
}

func TestListIsNoMapOfLimits(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `limits = [2]`)
	harness.Rejects(t, options, harness.ByType("limits"))
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `limits = { cpu = 24 }`)
	quiet := harness.Quiet(t, options, "is_dual_core")

	terraform.ApplyContext(quiet, t.Context(), options)
	isDualCore := terraform.OutputContext(quiet, t.Context(), options, "is_dual_core")

	assert.Equal(quiet, "false", isDualCore)
}

func TestPredictThreeKindsAsMap(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "three_kinds_as_map", harness.Question{Type: `map(any)`, Input: `{ a = 1, b = true, c = "x" }`})
}

func TestPredictTwoKindsAsMap(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "two_kinds_as_map", harness.Question{Type: `map(any)`, Input: `{ a = 1, b = true }`})
}

func TestPredictMixedAsList(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "mixed_as_list", harness.Question{Type: `list(string)`, Input: `["a", 2.50, false]`})
}
