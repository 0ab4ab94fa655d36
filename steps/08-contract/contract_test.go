package contract

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

// Each spec starts from this input, and changes only what it is about.
var valid = harness.Inputs(`
	platform = {
		name        = "market"
		environment = "staging"
		zones       = ["east-a"]
		services = {
			api = { image = "api:1", port = 8443, replicas = 1, routes = [{ path = "/v1" }] }
			shop = { image = "shop:1", port = 8080, replicas = 1, routes = [
				{ path = "/" }, { path = "/cart" }, { path = "/pay" }
			] }
			worker = { image = "worker:1", port = 9090, replicas = 1 }
		}
	}
`)

// accepts runs one spec, in which the changed input must arrive as want says.
func accepts(t *testing.T, name, changes, want string) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		harness.Accepts(t, valid.With(t, changes), want)
	})
}

// rejects runs one spec, in which the changed input must be blocked at the given place.
func rejects(t *testing.T, name string, place harness.Place, changes string) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		harness.Rejects(t, valid.With(t, changes), place)
	})
}

// The shape comes first. The four rules are in rules_test.go.

func TestShape(t *testing.T) {
	t.Parallel()
	accepts(t, "ZonesBecomeASet",
		`platform.zones = [2, 1, 2]`,
		`platform.zones = toset(["1", "2"])`)
	accepts(t, "TagsDefaultToNone",
		`platform.name = "library"`,
		`platform.tags = tomap({})`)
	accepts(t, "TagsBecomeText",
		`platform.tags = { floor = 1, tier = 2 }`,
		`platform.tags = tomap({ floor = "1", tier = "2" })`)
	accepts(t, "NameBecomesText",
		`platform.name = 42`,
		`platform.name = "42"`)
	accepts(t, "ServiceGetsItsDefaults",
		`platform.services = { api = { image = "api:1", port = 8443 } }`,
		`platform.services = tomap({
			api = { image = "api:1", port = 8443, replicas = 1, tls = false, routes = tolist([]) }
		})`)
	accepts(t, "ServiceIsConverted",
		`platform.services = { api = { image = 4, port = "8443", replicas = "3", tls = "true" } }`,
		`platform.services.api = { image = "4", port = 8443, replicas = 3, tls = true, routes = tolist([]) }`)
	accepts(t, "RoutesKeepTheirOrderAndGetAMethod",
		`platform.services.worker.routes = [{ path = "/z" }, { path = "/a" }, { path = "/z" }]`, `
		platform.services.worker.routes = tolist([
			{ path = "/z", methods = toset(["GET"]) },
			{ path = "/a", methods = toset(["GET"]) },
			{ path = "/z", methods = toset(["GET"]) },
		])`)
	accepts(t, "MethodsBecomeASet", `
		platform.services = {
			api = { image = "api:1", port = 8443, routes = [{ path = "/", methods = [2, 1, 2] }] }
		}`,
		`platform.services.api.routes[0].methods = toset(["1", "2"])`)
	accepts(t, "ExtraAttributesAreDropped", `
		platform = { name = "market", environment = "dev", zones = ["east-a"], owner = 1, services = {
			api = { image = "api:1", port = 8443, memory = 2, routes = [{ path = "/", weight = 3 }] }
		} }`, `
		platform = {
			name = "market", environment = "dev", zones = toset(["east-a"]), tags = tomap({})
			services = tomap({
				api = { image = "api:1", port = 8443, replicas = 1, tls = false, routes = tolist([
					{ path = "/", methods = toset(["GET"]) }
				]) }
			})
		}`)
	accepts(t, "OddValuesStillFit", `
		platform = { name = "", environment = "dev", zones = [""], tags = { "" = "" }, services = {
			"" = { image = "", port = 8443, replicas = -0.5, routes = [{ path = "/", methods = [] }] }
		} }`,
		`total_replicas = -0.5`)
	accepts(t, "DefaultReplicasCount",
		`platform.services.worker = { image = "worker:1", port = 9090 }`,
		`total_replicas = 3`)
	accepts(t, "ServicesMayBeEmpty",
		`platform.services = {}`, `
		platform.services = tomap({})
		total_replicas    = 0`)
	accepts(t, "ReplicasAddUp", `
		platform.services.shop.replicas   = 0
		platform.services.worker.replicas = 500`,
		`total_replicas = 501`)
	accepts(t, "ServicesMayBeEmptyInProd", `
		platform.environment = "prod"
		platform.services    = {}`,
		`total_replicas = 0`)

	// The task allows these unusual values, so an answer that adds a rule of its own fails here.
	accepts(t, "LongValuesFitInDev", longValuesIn("dev"), `total_replicas = 9876543210`)
	accepts(t, "LongValuesFitInStaging", longValuesIn("staging"), `total_replicas = 9876543210`)
	accepts(t, "LongValuesFitInProd", longValuesIn("prod"), `total_replicas = 9876543210`)
	accepts(t, "ManyValuesFit", manyValues, `total_replicas = 111`)
}

// longValuesIn puts a very long string wherever the platform takes a string.
func longValuesIn(environment string) string {
	return fmt.Sprintf(`
		platform.environment = "%[1]s"
		platform.name        = "%[2]s"
		platform.zones       = ["%[2]s", "east-a", "A", "B", "C", "D"]
		platform.tags        = { "%[2]s" = "%[2]s" }
		platform.services.api    = { image = "api:latest", port = 8080, replicas = 0, tls = true }
		platform.services.shop   = { image = "%[2]s", port = 8443, replicas = 9876543210 }
		platform.services.worker = { image = "worker", port = 8443, replicas = 0 }
		platform.services.worker.routes = [{ path = "/%[2]s", methods = ["get", "%[2]s"] }]
		platform.services["%[2]s"] = { image = "worker", port = 8443, replicas = 0 }
	`, environment, harness.LongString())
}

// manyValues puts over a hundred elements in each collection.
var manyValues = `
	platform.zones    = [` + harness.Many(`"Zone #"`) + `]
	platform.tags     = { ` + harness.Many(`Tag-# = #`) + ` }
	platform.services = { ` + harness.Many(`Service-# = { image = "a", port = 8080 }`) + ` }
	platform.services.worker = { image = "a", port = 8080, routes = [` + harness.Many(`{ path = "/#" }`) + `] }
	platform.services.worker.routes[0].methods = [` + harness.Many(`"M#"`) + `]
`

func TestRequiredAttribute(t *testing.T) {
	t.Parallel()
	for _, required := range []struct{ name, path string }{
		{"Name", "platform.name"},
		{"Environment", "platform.environment"},
		{"Zones", "platform.zones"},
		{"Services", "platform.services"},
		{"Image", "platform.services.worker.image"},
		{"Port", "platform.services.shop.port"},
		{"Path", "platform.services.shop.routes[1].path"},
	} {
		t.Run(required.name, func(t *testing.T) {
			t.Parallel()
			options := valid.Without(t, required.path)
			harness.Rejects(t, options, harness.ByType("platform"))
		})
	}
}

func TestPlatformIsRequired(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "platform")
	harness.Rejects(t, options, harness.AsMissing("platform"))
}

func TestNullIsNoPlatform(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `platform = null`)
	harness.Rejects(t, options, harness.ByNullable("platform"))
}

func TestWrongShape(t *testing.T) {
	t.Parallel()
	byType := harness.ByType("platform")
	rejects(t, "Platform", byType, `platform = "market"`)
	rejects(t, "Name", byType, `platform.name = ["market"]`)
	rejects(t, "Environment", byType, `platform.environment = ["dev"]`)
	rejects(t, "Zones", byType, `platform.zones = "east-a"`)
	rejects(t, "Zone", byType, `platform.zones = [["east-a"]]`)
	rejects(t, "Tags", byType, `platform.tags = ["team"]`)
	rejects(t, "Tag", byType, `platform.tags = { team = ["search"] }`)
	rejects(t, "Services", byType, `platform.services = "api"`)
	rejects(t, "Service", byType, `platform.services.worker = "worker:1"`)
	rejects(t, "Image", byType, `platform.services = { api = { image = ["api:1"], port = 8443 } }`)
	rejects(t, "Port", byType, `platform.services.worker.port = "http"`)
	rejects(t, "Replicas", byType, `platform.services.shop.replicas = "two"`)
	rejects(t, "TLS", byType, `platform.services.worker.tls = "yes"`)
	rejects(t, "Routes", byType, `platform.services.worker.routes = "/jobs"`)
	rejects(t, "Route", byType, `platform.services.shop.routes[2] = "/pay"`)
	rejects(t, "Path", byType,
		`platform.services = { api = { image = "api:1", port = 8443, routes = [{ path = ["/"] }] } }`)
	rejects(t, "Methods", byType, `platform.services.shop.routes[1].methods = "GET"`)
	rejects(t, "Method", byType, `platform.services.api.routes[0].methods = [["GET"]]`)
}
