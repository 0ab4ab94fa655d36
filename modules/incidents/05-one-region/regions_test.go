package regions

import (
	"fmt"
	"testing"

	"tfkata/harness"
)

const file = "regions.yaml"

var today = harness.Call{}

func TestEveryRegionIsAsItsAuthorMeant(t *testing.T) {
	t.Parallel()
	harness.Plans(t, today,
		region(harness.Create, "north", "NO", "1.10", "tuesday 04:00"),
		region(harness.Create, "central", "DE", "1.9", "sunday 02:00"),
		region(harness.Create, "west", "IE", "1.8", "sunday 23:00"))
}

func TestNorthFollowsTheFile(t *testing.T) {
	t.Parallel()
	for _, random := range harness.Draws(t) {
		version := fmt.Sprintf("%d.%d0", 2+random.IntN(8), 1+random.IntN(9))
		day := []string{"monday", "thursday", "friday"}[random.IntN(3)]
		edited := today.Edited(file, "NO", "SE").Edited(file, "1.10", version).Edited(file, "tuesday", day)
		harness.Plans(t, edited.After(today), region(harness.Change, "north", "SE", version, day+" 04:00"))
	}
}

func TestNextWeeksUpgradeArrives(t *testing.T) {
	t.Parallel()
	upgraded := today.Edited(file, "1.9", "1.10").Edited(file, "1.8", "1.10")
	harness.Plans(t, upgraded.After(today),
		region(harness.Change, "central", "DE", "1.10", "sunday 02:00"),
		region(harness.Change, "west", "IE", "1.10", "sunday 23:00"))
}

// This module takes its inputs from the YAML file, so the wrong kinds go there.
func TestWrongKindsAreStillRefused(t *testing.T) {
	t.Parallel()
	harness.Blocks(t, today.Edited(file, "23", "late"), "")

	unquoted := today.Edited(file, `"DE"`, "DE").Edited(file, `'DE'`, "DE")
	harness.Blocks(t, unquoted.Edited(file, "DE", "[DE, AT]"), "")
}

func region(action func(string) harness.Planned, name, country, version, maintenance string) harness.Planned {
	return action(fmt.Sprintf(`
		region      = %q
		country     = %q
		agent       = "edge-agent:%s"
		maintenance = %q`, name, country, version, maintenance))
}
