package contract

import (
	"fmt"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each of the four rules is tried on both sides of its edges, and in each environment.
var (
	byRule1 = harness.ByValidation("platform").About("environment")
	byRule2 = harness.ByValidation("platform").About("zones")
	byRule3 = harness.ByValidation("platform").About("port")
	byRule4 = harness.ByValidation("platform").About("path")
)

func TestRule1Environment(t *testing.T) {
	t.Parallel()
	accepts(t, "Dev", `platform.environment = "dev"`, `platform.environment = "dev"`)
	accepts(t, "Staging", `platform.environment = "staging"`, `platform.environment = "staging"`)
	accepts(t, "Prod", `platform.environment = "prod"`, `platform.environment = "prod"`)

	rejects(t, "Unknown", byRule1, `platform.environment = "test"`)
	rejects(t, "Empty", byRule1, `platform.environment = ""`)
	rejects(t, "Capital", byRule1, `platform.environment = "Prod"`)
	rejects(t, "Padded", byRule1, `platform.environment = "staging "`)
	rejects(t, "Shortened", byRule1, `platform.environment = "stag"`)
	rejects(t, "Lengthened", byRule1, `platform.environment = "production"`)
	rejects(t, "WithSuffix", byRule1, `platform.environment = "develop"`)
	rejects(t, "WithPrefix", byRule1, `platform.environment = "preprod"`)
	rejects(t, "UnknownWithNoServices", byRule1, `
		platform.environment = "sandbox"
		platform.services    = {}
		platform.tags        = { tier = 1 }`)
}

func TestRule2Zones(t *testing.T) {
	t.Parallel()
	accepts(t, "One", `platform.zones = ["west-a"]`, `platform.zones = toset(["west-a"])`)
	accepts(t, "Many",
		`platform.zones = ["e", "d", "c", "b", "a"]`,
		`platform.zones = toset(["a", "b", "c", "d", "e"])`)

	rejects(t, "NoneInProd", byRule2, `
		platform.zones       = []
		platform.environment = "prod"`)
	rejects(t, "NoneInAnEmptyDev", byRule2, `
		platform.zones       = []
		platform.environment = "dev"
		platform.services    = {}`)
	rejects(t, "NoneInAnIdleStaging", byRule2, `
		platform.zones       = []
		platform.environment = "staging"
		platform.services    = { api = { image = "api:1", port = 8443, replicas = 0, tls = true } }`)
}

func TestRule3Port(t *testing.T) {
	t.Parallel()
	accepts(t, "Lowest", `platform.services.worker.port = 1024`, `platform.services.worker.port = 1024`)
	accepts(t, "Highest", `platform.services.worker.port = 65535`, `platform.services.worker.port = 65535`)
	accepts(t, "Shared", `platform.services.worker.port = 8080`, `platform.services.worker.port = 8080`)

	rejects(t, "JustTooLow", byRule3, `platform.services.api.port = 1023`)
	rejects(t, "JustTooHigh", byRule3, `platform.services.worker.port = 65536`)
	rejects(t, "Zero", byRule3, `platform.services.worker.port = 0`)
	rejects(t, "Negative", byRule3, `platform.services.worker.port = -8080`)
	rejects(t, "Fraction", byRule3, `platform.services.shop.port = 8080.25`)
	rejects(t, "Null", byRule3, `platform.services.worker.port = null`)
	rejects(t, "NullWithNoReplicas", byRule3, `
		platform.environment = "prod"
		platform.services    = { api = { image = "api:1", port = null, replicas = 0, tls = true } }`)
	rejects(t, "HTTPInDev", byRule3, `
		platform.environment = "dev"
		platform.services    = { api = { image = "api:1", port = 80, replicas = 0 } }`)
	rejects(t, "HTTPSInStaging", byRule3, `
		platform.environment = "staging"
		platform.services    = { api = { image = "api:1", port = 443, replicas = 0, tls = true } }`)
	rejects(t, "HTTPSInProd", byRule3, `
		platform.environment = "prod"
		platform.tags        = { tier = 1 }
		platform.services    = { api = { image = "api:1", port = 443, replicas = 3, tls = true } }`)
}

func TestRule4Path(t *testing.T) {
	t.Parallel()
	accepts(t, "AnythingAfterTheSlash",
		`platform.services.api.routes[0].path = "//menu é?*/"`,
		`platform.services.api.routes[0].path = "//menu é?*/"`)

	rejects(t, "InTheFirstRoute", byRule4, `platform.services.api.routes[0].path = "v1"`)
	rejects(t, "InAMiddleRoute", byRule4, `platform.services.shop.routes[1].path = "cart"`)
	rejects(t, "InTheLastService", byRule4, `platform.services.worker.routes = [{ path = "/" }, { path = "jobs" }]`)
	rejects(t, "SlashElsewhere", byRule4, `platform.services.shop.routes[2].path = "pay/"`)
	rejects(t, "SpaceFirst", byRule4, `platform.services.shop.routes[0].path = " /home"`)
	rejects(t, "Empty", byRule4, `platform.services.shop.routes[2].path = ""`)
	rejects(t, "WildcardInDev", byRule4, `
		platform.environment = "dev"
		platform.services    = { api = { image = "api:1", port = 8443, replicas = 0, routes = [{ path = "*" }] } }`)
	rejects(t, "WithNoMethodsInStaging", byRule4, `
		platform.environment = "staging"
		platform.services    = { api = { image = "api:1", port = 8443, replicas = 0, tls = true } }
		platform.services.api.routes = [{ path = "v1", methods = [] }]`)
	rejects(t, "WithMethodsInProd", byRule4, `
		platform.environment = "prod"
		platform.services    = { api = { image = "api:1", port = 8443, replicas = 3, tls = true } }
		platform.services.api.routes = [{ path = "v1", methods = ["POST", "PUT"] }]`)
}

// The specs above always give the same inputs. Those below draw new ones after each edit of
// the module, so a rule that only lists the bad values from earlier failures does not pass.

func TestDrawnPlatformFits(t *testing.T) {
	t.Parallel()
	random := harness.RandomForAnswer(t)
	word, port, replicas := harness.Word(random, 8), 1024+random.IntN(64512), random.IntN(1_000_000)
	options := valid.With(t, fmt.Sprintf(`
		platform.name  = "%[1]s"
		platform.zones = ["%[1]s"]
		platform.services.%[1]s = { image = "%[1]s", port = %[2]d, replicas = %[3]d, routes = [{ path = "/%[1]s" }] }
	`, word, port, replicas))
	harness.Accepts(t, options, fmt.Sprint("total_replicas = ", 3+replicas))
}

func TestDrawnEnvironment(t *testing.T) {
	t.Parallel()
	for _, drawn := range []struct{ name, prefix, suffix string }{
		{name: "Unknown"},
		{name: "AfterDev", prefix: "dev"},
		{name: "BeforeProd", suffix: "prod"},
	} {
		t.Run(drawn.name, func(t *testing.T) {
			t.Parallel()
			environment := drawn.prefix + harness.Word(harness.RandomForAnswer(t), 7) + drawn.suffix
			options := valid.With(t, fmt.Sprintf(`platform.environment = %q`, environment))
			harness.Rejects(t, options, byRule1)
		})
	}
}

func TestDrawnPlatformWithNoZones(t *testing.T) {
	t.Parallel()
	options := valid.With(t, fmt.Sprintf(`
		platform.zones = []
		platform.name  = %q
	`, harness.Word(harness.RandomForAnswer(t), 8)))
	harness.Rejects(t, options, byRule2)
}

func TestDrawnPort(t *testing.T) {
	t.Parallel()
	for _, drawn := range []struct {
		name, environment string
		lowest, highest   int
		fraction          string
	}{
		{"LowInDev", "dev", 1, 1022, ""},
		{"LowInStaging", "staging", 1, 1022, ""},
		{"LowInProd", "prod", 1, 1022, ""},
		{"Negative", "prod", -999_999, -1, ""},
		{"HighInDev", "dev", 65537, 99_999, ""},
		{"HighInProd", "prod", 100_000, 999_999_999, ""},
		{"FractionInDev", "dev", 1024, 65534, ".5"},
		{"FractionInProd", "prod", 1024, 65534, ".875"},
	} {
		t.Run(drawn.name, func(t *testing.T) {
			t.Parallel()
			random := harness.RandomForAnswer(t)
			whole := drawn.lowest + random.IntN(drawn.highest-drawn.lowest+1)
			options := valid.With(t, fmt.Sprintf(`
				platform.environment = %q
				platform.services.%s = { image = "a", port = %d%s }
			`, drawn.environment, harness.Word(random, 6), whole, drawn.fraction))
			harness.Rejects(t, options, byRule3)
		})
	}
}

func TestDrawnPath(t *testing.T) {
	t.Parallel()
	word := harness.Word(harness.RandomForAnswer(t), 8)
	options := valid.With(t, fmt.Sprintf(`
		platform.services.%[1]s = { image = "a", port = 8080, routes = [{ path = "%[1]s/all" }] }
	`, word))
	harness.Rejects(t, options, byRule4)
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `platform.services.api.replicas = 4`)
	quiet := harness.Quiet(t, options, "total_replicas")

	terraform.ApplyContext(quiet, t.Context(), options)
	total := terraform.OutputContext(quiet, t.Context(), options, "total_replicas")

	assert.Equal(quiet, "6", total)
}

func TestPredictDefaultDeepInside(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "default_deep_inside", harness.Question{
		Type:  `map(list(object({ weight = optional(number, 10) })))`,
		Input: `{ blue = [{}, { weight = 1 }] }`,
	})
}

func TestPredictDigitsTwoLevelsDown(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "digits_two_levels_down", harness.Question{
		Type:  `map(object({ listen = number }))`,
		Input: `{ web = { listen = "8443" } }`,
	})
}

func TestPredictFractionAsNumber(t *testing.T) {
	t.Parallel()
	harness.Predicts(t, "fraction_as_number", harness.Question{Type: `number`, Input: `80.5`})
}
