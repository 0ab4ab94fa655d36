package contract

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"tfkata/harness"
)

// row is one spec of a table.
type row struct{ name, given, want string }

func accepts(t *testing.T, rows []row) {
	each(t, rows, func(t *testing.T, inputs harness.Inputs, r row) {
		harness.Accepts(t, inputs.With(t, r.given), r.want)
	})
}

func rejects(t *testing.T, place harness.Place, rows []row) {
	each(t, rows, func(t *testing.T, inputs harness.Inputs, r row) {
		harness.Rejects(t, inputs.With(t, r.given), place)
	})
}

func each(t *testing.T, rows []row, spec func(*testing.T, harness.Inputs, row)) {
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			spec(t, harness.Inputs(fill(t, valid)), row{given: fill(t, r.given), want: fill(t, r.want)})
		})
	}
}

// in makes the changes in the given environment.
func in(environment, changes string) string {
	unindented := strings.ReplaceAll(strings.TrimSpace(changes), "\t", "")
	return `platform.environment = "` + environment + `"` + "\n" + unindented
}

// onlyService replaces the services with one that has an image and the given attributes.
func onlyService(attributes string) string {
	return `platform.services = { $first = { image = "$word", ` + attributes + ` } }`
}

// fill replaces each $blank with a value drawn from KATA_SEED, so that a list of
// known bad values does not pass. Within one test a blank always gets the same value.
func fill(t *testing.T, text string) string {
	random := harness.Random(t)
	number := func(low, high int) string { return strconv.Itoa(low + random.IntN(high-low+1)) }
	// The first letter sets the order of the services, and keeps the words apart.
	word := func(first string) string {
		for range 2 {
			first += string("aeiou"[random.IntN(5)]) + string("bdgkmnrstz"[random.IntN(10)])
		}
		return first
	}
	blanks := map[string]string{
		"first": word("b"), "middle": word("m"), "last": word("y"),
		"name": word("h"), "zone": word("z"), "word": word("k"),
		"port": number(1025, 65534), "low": number(1, 1022), "high": number(65537, 999999),
		"long": harness.LongString(), "environment": []string{"dev", "staging", "prod"}[random.IntN(3)],
	}
	return os.Expand(text, func(blank string) string { return blanks[blank] })
}
