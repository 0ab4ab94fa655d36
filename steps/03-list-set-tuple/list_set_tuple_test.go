package listsettuple

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from these inputs, and changes only what it is about.
var valid = harness.Inputs(`
	as_list  = ["b", "a", "b"]
	as_set   = ["b", "a", "b"]
	as_tuple = ["b", "a", "b"]
	endpoint = ["db", 5432]
`)

func TestSetForgetsOrderAndRepeats(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_set = ["b", "a", "b"]`)
	harness.Accepts(t, options, `
		as_set       = toset(["a", "b"])
		first_in_set = "a"
		counts       = { list = 3, set = 2, tuple = 3 }
	`)
}

func TestListKeepsOrderAndRepeats(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_list = ["b", "a", "b"]`)
	harness.Accepts(t, options, `as_list = tolist(["b", "a", "b"])`)
}

func TestTupleKeepsItsThreePlaces(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_tuple = ["b", "a", "b"]`)
	harness.Accepts(t, options, `as_tuple = ["b", "a", "b"]`)
}

func TestEndpointConvertsEachPlaceOnItsOwn(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `endpoint = [10, "5432"]`)
	harness.Accepts(t, options, `endpoint = ["10", 5432]`)
}

func TestNumbersBecomeText(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		as_list  = [2, 1]
		as_set   = [9, 10, 80, 700]
		as_tuple = [3, 1, 2]
	`)
	harness.Accepts(t, options, `
		as_list      = tolist(["2", "1"])
		as_set       = toset(["10", "700", "80", "9"])
		as_tuple     = ["3", "1", "2"]
		counts       = { list = 2, set = 4, tuple = 3 }
		first_in_set = "10"
	`)
}

func TestCapitalsSortFirst(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_set = ["ant", "Zebra", "bee"]`)
	harness.Accepts(t, options, `first_in_set = "Zebra"`)
}

func TestSmallestInputsFit(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `
		as_list  = []
		as_set   = [""]
		as_tuple = ["", "", ""]
		endpoint = ["", -0.5]
	`)
	harness.Accepts(t, options, `
		as_list      = tolist([])
		as_set       = toset([""])
		as_tuple     = ["", "", ""]
		endpoint     = ["", -0.5]
		counts       = { list = 0, set = 1, tuple = 3 }
		first_in_set = ""
	`)
}

func TestListHasNoFixedLength(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_list = ["e", "", "d", "c", "e", "a"]`)
	harness.Accepts(t, options, `
		as_list     = tolist(["e", "", "d", "c", "e", "a"])
		counts.list = 6
	`)
}

func TestLongAndManyValuesFit(t *testing.T) {
	t.Parallel()
	long, names := harness.LongString(), harness.Many(`"Name #"`)
	options := valid.With(t, `
		as_list  = [`+names+`, "`+long+`"]
		as_set   = [`+names+`, "`+long+`"]
		as_tuple = ["`+long+`", "`+long+`", "`+long+`"]
		endpoint = ["`+long+`", 9876543210]
	`)
	harness.Accepts(t, options, `
		as_list[109] = "Name 110"
		endpoint[1]  = 9876543210
		counts       = { list = 111, set = 111, tuple = 3 }
		first_in_set = "Name 1"
	`)
}

func TestAsListIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "as_list")
	harness.Rejects(t, options, harness.AsMissing("as_list"))
}

func TestAsSetIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "as_set")
	harness.Rejects(t, options, harness.AsMissing("as_set"))
}

func TestAsTupleIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "as_tuple")
	harness.Rejects(t, options, harness.AsMissing("as_tuple"))
}

func TestEndpointIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "endpoint")
	harness.Rejects(t, options, harness.AsMissing("endpoint"))
}

func TestTupleMayNotBeShort(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_tuple = ["a", "b"]`)
	harness.Rejects(t, options, harness.ByType("as_tuple"))
}

func TestTupleMayNotBeLong(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_tuple = ["a", "b", "c", "d"]`)
	harness.Rejects(t, options, harness.ByType("as_tuple"))
}

func TestEndpointMayNotBeSwapped(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `endpoint = [443, "db"]`)
	harness.Rejects(t, options, harness.ByType("endpoint"))
}

func TestEndpointMayNotBeLong(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `endpoint = ["db", 5432, 5433]`)
	harness.Rejects(t, options, harness.ByType("endpoint"))
}

func TestStringIsNoList(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_list = "a"`)
	harness.Rejects(t, options, harness.ByType("as_list"))
}

func TestStringIsNoSet(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_set = "a"`)
	harness.Rejects(t, options, harness.ByType("as_set"))
}

func TestStringIsNoTuple(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_tuple = "a"`)
	harness.Rejects(t, options, harness.ByType("as_tuple"))
}

func TestStringIsNoEndpoint(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `endpoint = "db:5432"`)
	harness.Rejects(t, options, harness.ByType("endpoint"))
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `as_list = ["z", "y"]`)
	quiet := harness.Quiet(t, options, "as_list")

	terraform.ApplyContext(quiet, t.Context(), options)
	names := terraform.OutputListContext(quiet, t.Context(), options, "as_list")

	assert.Equal(quiet, []string{"z", "y"}, names)
}

func TestPredictDigitsAsStringSet(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "digits_as_string_set", harness.Question{Type: `set(string)`, Input: `["10", "9"]`})
}

func TestPredictDigitsAsNumberSet(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "digits_as_number_set", harness.Question{Type: `set(number)`, Input: `["10", "9"]`})
}

func TestPredictTwinsAsStringSet(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "twins_as_string_set", harness.Question{Type: `set(string)`, Input: `[1, "1"]`})
}

func TestPredictMixedPair(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "mixed_pair", harness.Question{Type: `tuple([bool, string])`, Input: `["true", 443]`})
}
