package boundary

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from these inputs, and changes only what it is about.
var valid = harness.Inputs(`
	loose = [80]
	tight = [80]
	sizes = { web = 2 }
`)

func TestTightStopsANumberAtTheBoundary(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tight = 7`)
	harness.Rejects(t, options, harness.ByType("tight"))
}

// Run `go test -v` to read this error beside the one above.
func TestLooseLetsANumberFailFurtherIn(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `loose = 7`)
	harness.Rejects(t, options, harness.Inside("modules/listeners"))
}

func TestTightBlocksAWord(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tight = ["http"]`)
	harness.Rejects(t, options, harness.ByType("tight"))
}

// This is worse than an error.
func TestLooseNeverNoticesAWord(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `loose = ["http", 443]`)
	harness.Accepts(t, options, `
		var.loose       = ["http", 443]
		loose_addresses = ["0.0.0.0:http", "0.0.0.0:443"]
	`)
}

func TestTightConvertsAndKeepsTheOrder(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `tight = ["8443", 80, "8443"]`)
	harness.Accepts(t, options, `
		tight           = tolist([8443, 80, 8443])
		tight_addresses = ["0.0.0.0:8443", "0.0.0.0:80", "0.0.0.0:8443"]
		loose_addresses = ["0.0.0.0:80"]
	`)
}

func TestOddPortsStillFit(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		tight = [0, -1.5, 70000]
		loose = [9, 3, 9]
	`)
	harness.Accepts(t, options, `
		tight           = tolist([0, -1.5, 70000])
		tight_addresses = ["0.0.0.0:0", "0.0.0.0:-1.5", "0.0.0.0:70000"]
		loose_addresses = ["0.0.0.0:9", "0.0.0.0:3", "0.0.0.0:9"]
	`)
}

func TestNoPortsGiveNoAddresses(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		tight = []
		loose = []
	`)
	harness.Accepts(t, options, `
		tight_addresses = []
		loose_addresses = []
	`)
}

func TestTightDefaultsToPort80(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "tight")
	harness.Accepts(t, options, `
		tight           = tolist([80])
		tight_addresses = ["0.0.0.0:80"]
	`)
}

func TestLooseDefaultsToPort80(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "loose")
	harness.Accepts(t, options, `
		var.loose       = [80]
		loose_addresses = ["0.0.0.0:80"]
	`)
}

func TestPoolConvertsWhatTheRootLetsThrough(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `sizes = { web = "2", worker = "3" }`)
	harness.Accepts(t, options, `
		var.sizes             = { web = "2", worker = "3" }
		module.pool.var.sizes = tomap({ web = 2, worker = 3 })
		pool_sizes            = { web = 2, worker = 3 }
		pool_total            = 5
	`)
}

func TestOddSizesStillFit(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `sizes = { a = 0, b = -1, c = 2.25, d = 2.25 }`)
	harness.Accepts(t, options, `
		module.pool.var.sizes = tomap({ a = 0, b = -1, c = 2.25, d = 2.25 })
		pool_sizes            = { a = 0, b = -1, c = 2.25, d = 2.25 }
		pool_total            = 3.5
	`)
}

func TestLongAndLargeValuesFit(t *testing.T) {
	t.Parallel()
	long := harness.LongString()
	options := valid.With(t, `
		tight = [9876543210]
		loose = ["`+long+`"]
		sizes = { "" = 0, "`+long+`" = 9876543210 }
	`)
	harness.Accepts(t, options, `
		tight      = tolist([9876543210])
		pool_total = 9876543210
	`)
}

func TestManyValuesFit(t *testing.T) {
	t.Parallel()
	ports := harness.Many(`#`)
	options := valid.With(t, `
		tight = [`+ports+`]
		loose = [`+ports+`]
		sizes = { `+harness.Many(`Role-# = 1`)+` }
	`)
	harness.Accepts(t, options, `
		tight_addresses[109] = "0.0.0.0:110"
		loose_addresses[109] = "0.0.0.0:110"
		pool_total           = 110
	`)
}

func TestSizesDefaultToNone(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "sizes")
	harness.Accepts(t, options, `
		var.sizes  = {}
		pool_sizes = {}
		pool_total = 0
	`)
}

func TestPoolBlocksAWord(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `sizes = { web = "big" }`)
	harness.Rejects(t, options, harness.ByType("module.pool.var.sizes"))
}

func TestPoolBlocksAList(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `sizes = [1]`)
	harness.Rejects(t, options, harness.ByType("module.pool.var.sizes"))
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `sizes = { web = 400, db = 1 }`)
	quiet := harness.Quiet(t, options, "pool_total")

	terraform.ApplyContext(quiet, t.Context(), options)
	total := terraform.OutputContext(quiet, t.Context(), options, "pool_total")

	assert.Equal(quiet, "401", total)
}

func TestPredictNumberAsAny(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "number_as_any", harness.Question{Type: `any`, Input: `7`})
}

func TestPredictSingleAsList(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "single_as_list", harness.Question{Type: `list(bool)`, Input: `true`})
}

func TestPredictMixedAsListOfAny(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "mixed_as_list_of_any", harness.Question{Type: `list(any)`, Input: `["80", 443]`})
}
