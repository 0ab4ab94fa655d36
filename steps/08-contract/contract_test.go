package contract

import (
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"

	"tfkata/harness"
)

// Each spec starts from this input, and changes only what it is about.
const valid = `
	platform = {
		name        = "$name"
		environment = "$environment"
		zones       = ["$zone"]
		services = {
			$first = { image = "$word", port = $port, replicas = 1, routes = [{ path = "/$word" }] }
			$middle = { image = "$word", port = 8080, replicas = 1, routes = [
				{ path = "/" }, { path = "/$name" }, { path = "/$zone" }
			] }
			$last = { image = "$word", port = 9090, replicas = 1 }
		}
	}
`

// These two break no rule, but would break many a fifth one.
const longValues = `
	platform.name  = "$long"
	platform.zones = ["$long", "$zone", "A", "B", "C", "D"]
	platform.tags  = { "$long" = "$long" }
	platform.services.$first  = { image = "$word:latest", port = 8080, replicas = 0, tls = true }
	platform.services.$middle = { image = "$long", port = $port, replicas = 9876543210 }
	platform.services.$last   = { image = "$word", port = $port, replicas = 0 }
	platform.services.$last.routes = [{ path = "/$long", methods = ["get", "$long"] }]
	platform.services["$long"] = { image = "$word", port = $port, replicas = 0 }
`

var manyValues = `
	platform.zones    = [` + harness.Many(`"Zone #"`) + `]
	platform.tags     = { ` + harness.Many(`Tag-# = #`) + ` }
	platform.services = { ` + harness.Many(`Service-# = { image = "a", port = 8080 }`) + ` }
	platform.services.$last = { image = "a", port = 8080, routes = [` + harness.Many(`{ path = "/#" }`) + `] }
	platform.services.$last.routes[0].methods = [` + harness.Many(`"M#"`) + `]
`

// The climb begins with the shape.

func TestShape(t *testing.T) {
	t.Parallel()
	accepts(t, []row{
		{"ZonesBecomeASet", `platform.zones = [2, 1, 2]`, `platform.zones = toset(["1", "2"])`},
		{"TagsDefaultToNone", `platform.name = "$word"`, `platform.tags = tomap({})`},
		{
			"TagsBecomeText",
			`platform.tags = { $word = 1, tier = 2 }`,
			`platform.tags = tomap({ $word = "1", tier = "2" })`,
		},
		{"NameBecomesText", `platform.name = $port`, `platform.name = "$port"`},
		{
			"ServiceGetsItsDefaults",
			`platform.services = { $first = { image = "$word", port = $port } }`,
			`platform.services = tomap({ $first = ` +
				`{ image = "$word", port = $port, replicas = 1, tls = false, routes = tolist([]) } })`,
		},
		{
			"ServiceIsConverted",
			`platform.services = { $first = { image = 4, port = "$port", replicas = "3", tls = "true" } }`,
			`platform.services.$first = { image = "4", port = $port, replicas = 3, tls = true, routes = tolist([]) }`,
		},
		{
			"RoutesKeepTheirOrderAndGetAMethod",
			`platform.services.$last.routes = [{ path = "/z" }, { path = "/a" }, { path = "/z" }]`,
			`platform.services.$last.routes = ` +
				`tolist([for path in ["/z", "/a", "/z"] : { path = path, methods = toset(["GET"]) }])`,
		},
		{
			"MethodsBecomeASet",
			onlyService(`port = $port, routes = [{ path = "/", methods = [2, 1, 2] }]`),
			`platform.services.$first.routes[0].methods = toset(["1", "2"])`,
		},
		{
			"ExtraAttributesAreDropped",
			`platform = { name = "$name", environment = "dev", zones = ["$zone"], $word = 1, services = {
				$first = { image = "$word", port = $port, $word = 2, routes = [{ path = "/", $word = 3 }] }
			} }`,
			`platform = { name = "$name", environment = "dev", zones = toset(["$zone"]), ` +
				`tags = tomap({}), services = tomap({
				$first = { image = "$word", port = $port, replicas = 1, tls = false, ` +
				`routes = tolist([{ path = "/", methods = toset(["GET"]) }]) }
			}) }`,
		},
		{
			"OddValuesStillFit",
			`platform = { name = "", environment = "dev", zones = [""], tags = { "" = "" }, services = {
				"" = { image = "", port = $port, replicas = -0.5, routes = [{ path = "/", methods = [] }] }
			} }`,
			`total_replicas = -0.5`,
		},
		{"DefaultReplicasCount", `platform.services.$last = { image = "$word", port = $port }`, `total_replicas = 3`},
		{"ServicesMayBeEmpty", `platform.services = {}`, "platform.services = tomap({})\ntotal_replicas = 0"},
		{
			"ReplicasAddUp",
			"platform.services.$middle.replicas = 0\nplatform.services.$last.replicas = 500",
			`total_replicas = 501`,
		},
		{"ServicesMayBeEmptyInProd", in("prod", `platform.services = {}`), `total_replicas = 0`},
		{"LongValuesFitInDev", in("dev", longValues), `total_replicas = 9876543210`},
		{"LongValuesFitInStaging", in("staging", longValues), `total_replicas = 9876543210`},
		{"LongValuesFitInProd", in("prod", longValues), `total_replicas = 9876543210`},
		{"ManyValuesFit", manyValues, `total_replicas = 111`},
	})
}

func TestRequiredAttribute(t *testing.T) {
	t.Parallel()
	each(t, []row{
		{name: "Name", given: "platform.name"},
		{name: "Environment", given: "platform.environment"},
		{name: "Zones", given: "platform.zones"},
		{name: "Services", given: "platform.services"},
		{name: "Image", given: "platform.services.$last.image"},
		{name: "Port", given: "platform.services.$middle.port"},
		{name: "Path", given: "platform.services.$middle.routes[1].path"},
	}, func(t *testing.T, inputs harness.Inputs, r row) {
		harness.Rejects(t, inputs.Without(t, r.given), harness.ByType("platform"))
	})
}

func TestPlatformIsRequired(t *testing.T) {
	t.Parallel()
	options := harness.Inputs(fill(t, valid)).Without(t, "platform")
	harness.Rejects(t, options, harness.AsMissing("platform"))
}

func TestNullIsNoPlatform(t *testing.T) {
	t.Parallel()
	options := harness.Inputs(fill(t, valid)).With(t, `platform = null`)
	harness.Rejects(t, options, harness.ByNullable("platform"))
}

func TestWrongShape(t *testing.T) {
	t.Parallel()
	rejects(t, harness.ByType("platform"), []row{
		{name: "Platform", given: `platform = "$word"`},
		{name: "Name", given: `platform.name = ["$word"]`},
		{name: "Environment", given: `platform.environment = ["dev"]`},
		{name: "Zones", given: `platform.zones = "$zone"`},
		{name: "Zone", given: `platform.zones = [["$zone"]]`},
		{name: "Tags", given: `platform.tags = ["$word"]`},
		{name: "Tag", given: `platform.tags = { $word = ["$name"] }`},
		{name: "Services", given: `platform.services = "$word"`},
		{name: "Service", given: `platform.services.$last = "$word"`},
		{name: "Image", given: `platform.services = { $first = { image = ["$word"], port = $port } }`},
		{name: "Port", given: `platform.services.$last.port = "$word"`},
		{name: "Replicas", given: `platform.services.$middle.replicas = "$word"`},
		{name: "TLS", given: `platform.services.$last.tls = "$word"`},
		{name: "Routes", given: `platform.services.$last.routes = "/$word"`},
		{name: "Route", given: `platform.services.$middle.routes[2] = "/$word"`},
		{name: "Path", given: onlyService(`port = $port, routes = [{ path = ["/"] }]`)},
		{name: "Methods", given: `platform.services.$middle.routes[1].methods = "GET"`},
		{name: "Method", given: `platform.services.$first.routes[0].methods = [["GET"]]`},
	})
}

// Then come the four rules. Each is tried on both sides of its edges.

func TestRule1Environment(t *testing.T) {
	t.Parallel()
	accepts(t, []row{
		{"Dev", `platform.environment = "dev"`, `platform.environment = "dev"`},
		{"Staging", `platform.environment = "staging"`, `platform.environment = "staging"`},
		{"Prod", `platform.environment = "prod"`, `platform.environment = "prod"`},
	})
	rejects(t, harness.ByValidation("platform").About("environment"), []row{
		{name: "Unknown", given: `platform.environment = "$word"`},
		{name: "Test", given: `platform.environment = "test"`},
		{name: "Empty", given: `platform.environment = ""`},
		{name: "Capital", given: `platform.environment = "Prod"`},
		{name: "Padded", given: `platform.environment = "staging "`},
		{name: "Shortened", given: `platform.environment = "stag"`},
		{name: "Lengthened", given: `platform.environment = "production"`},
		{name: "WithSuffix", given: `platform.environment = "dev$word"`},
		{name: "WithPrefix", given: `platform.environment = "${word}prod"`},
		{name: "UnknownWithNoServices", given: in("$word", "platform.services = {}\nplatform.tags = { $word = 1 }")},
	})
}

func TestRule2Zones(t *testing.T) {
	t.Parallel()
	accepts(t, []row{
		{"One", `platform.zones = ["$zone"]`, `platform.zones = toset(["$zone"])`},
		{"Many", `platform.zones = ["e", "d", "c", "b", "a"]`, `platform.zones = toset(["a", "b", "c", "d", "e"])`},
	})
	rejects(t, harness.ByValidation("platform").About("zones"), []row{
		{name: "NoneInProd", given: "platform.zones = []\nplatform.environment = \"prod\""},
		{
			name:  "NoneInAnEmptyDev",
			given: "platform.zones = []\nplatform.environment = \"dev\"\nplatform.services = {}",
		},
		{
			name:  "NoneInAnIdleStaging",
			given: in("staging", "platform.zones = []\n"+onlyService(`port = $port, replicas = 0, tls = true`)),
		},
	})
}

func TestRule3Port(t *testing.T) {
	t.Parallel()
	accepts(t, []row{
		{"Lowest", `platform.services.$last.port = 1024`, `platform.services.$last.port = 1024`},
		{"Highest", `platform.services.$last.port = 65535`, `platform.services.$last.port = 65535`},
		{"Shared", `platform.services.$last.port = 8080`, `platform.services.$last.port = 8080`},
	})
	rejects(t, harness.ByValidation("platform").About("port"), []row{
		{name: "JustTooLow", given: `platform.services.$first.port = 1023`},
		{name: "JustTooHigh", given: `platform.services.$last.port = 65536`},
		{name: "FarTooLow", given: `platform.services.$middle.port = $low`},
		{name: "FarTooHigh", given: `platform.services.$first.port = $high`},
		{name: "Zero", given: `platform.services.$last.port = 0`},
		{name: "Negative", given: `platform.services.$last.port = -$port`},
		{name: "Fraction", given: `platform.services.$middle.port = $port.25`},
		{name: "Null", given: `platform.services.$last.port = null`},
		{name: "NullWithNoReplicas", given: onlyService(`port = null, replicas = 0, tls = true`)},
		{name: "HTTPInDev", given: in("dev", onlyService(`port = 80, replicas = 0`))},
		{name: "HTTPSInStaging", given: in("staging", onlyService(`port = 443, replicas = 0, tls = true`))},
		{
			name:  "HTTPSInProd",
			given: in("prod", "platform.tags = { $word = 1 }\n"+onlyService(`port = 443, replicas = 3, tls = true`)),
		},
	})
}

func TestRule4Path(t *testing.T) {
	t.Parallel()
	accepts(t, []row{
		{
			"AnythingAfterTheSlash",
			`platform.services.$first.routes[0].path = "//$word é?*/"`,
			`platform.services.$first.routes[0].path = "//$word é?*/"`,
		},
	})
	rejects(t, harness.ByValidation("platform").About("path"), []row{
		{name: "InTheFirstRoute", given: `platform.services.$first.routes[0].path = "$word"`},
		{name: "InAMiddleRoute", given: `platform.services.$middle.routes[1].path = "$name"`},
		{name: "InTheLastService", given: `platform.services.$last.routes = [{ path = "/" }, { path = "$zone" }]`},
		{name: "SlashElsewhere", given: `platform.services.$middle.routes[2].path = "$word/"`},
		{name: "SpaceFirst", given: `platform.services.$middle.routes[0].path = " /$word"`},
		{name: "Empty", given: `platform.services.$middle.routes[2].path = ""`},
		{name: "WildcardInDev", given: in("dev", onlyService(`port = $port, replicas = 0, routes = [{ path = "*" }]`))},
		{name: "WithNoMethodsInStaging", given: in("staging", onlyService(
			`port = $port, replicas = 0, tls = true, routes = [{ path = "$word", methods = [] }]`,
		))},
		{name: "WithMethodsInProd", given: in("prod", onlyService(
			`port = $port, replicas = 3, tls = true, routes = [{ path = "$word", methods = ["POST", "PUT"] }]`,
		))},
	})
}

// This spec calls Terratest directly, on options that the kata prepares.
// For a complete test that needs no kata, see modules/plain-terratest.
func TestWithPlainTerratest(t *testing.T) {
	t.Parallel()
	options := harness.Inputs(fill(t, valid)).With(t, fill(t, `platform.services.$first.replicas = 4`))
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
