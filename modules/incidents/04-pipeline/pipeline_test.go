package pipeline

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

var (
	laptop = harness.Call{VarFiles: []string{"callers/laptop.tfvars"}}
	// pipeline is what callers/pipeline.yaml sets.
	pipeline = harness.Call{Env: map[string]string{
		"TF_VAR_service":       `checkout`,
		"TF_VAR_zones":         `["east-a", "east-b", "east-c"]`,
		"TF_VAR_debug_console": `false`,
	}}
	checkout = []harness.Planned{
		harness.Create(`console = "closed"`),
		nodeGroup("east-a", "checkout", 2), nodeGroup("east-b", "checkout", 2), nodeGroup("east-c", "checkout", 2),
	}
)

func TestThePipelineGetsWhatItAsksFor(t *testing.T) {
	t.Parallel()
	harness.Plans(t, pipeline, checkout...)
}

func TestTheLaptopGetsTheSame(t *testing.T) {
	t.Parallel()
	harness.Plans(t, laptop, checkout...)
}

func TestThePipelineCanChangeEveryInput(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		zone, spare, nodes := "west-"+harness.Word(random, 4), "south-"+harness.Word(random, 4), 3+random.IntN(20)
		quiet := harness.Call{Vars: fmt.Sprintf("service = \"search\"\nzones   = [%q]", zone)}
		busy := harness.Call{Env: map[string]string{
			"TF_VAR_service":        `search`,
			"TF_VAR_zones":          fmt.Sprintf(`[%q]`, zone),
			"TF_VAR_spare_zones":    fmt.Sprintf(`[%q]`, spare),
			"TF_VAR_nodes_per_zone": fmt.Sprint(nodes),
			"TF_VAR_debug_console":  `false`,
		}}
		harness.Plans(t, busy.After(quiet),
			harness.Change("console = \"closed\"\nservice = \"search\""),
			harness.Change(fmt.Sprintf("zone = %q\nnodes = %d", zone, nodes)),
			nodeGroup(spare, "search", nodes))
	}
}

func TestThePipelineCanOpenTheConsole(t *testing.T) {
	t.Parallel()
	debugging := harness.Call{Env: map[string]string{
		"TF_VAR_service":       `search`,
		"TF_VAR_zones":         `["north-a"]`,
		"TF_VAR_debug_console": `true`,
	}}
	harness.Plans(t, debugging, harness.Create(`console = "open"`), nodeGroup("north-a", "search", 2))
}

func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.RefusesWrongKinds(t, `
		service        = "checkout"
		zones          = ["east-a"]
		nodes_per_zone = 2`, "zones")
}

func nodeGroup(zone, service string, nodes int) harness.Planned {
	return harness.Create(fmt.Sprintf(`
		zone    = %q
		service = %q
		nodes   = %d`, zone, service, nodes))
}
