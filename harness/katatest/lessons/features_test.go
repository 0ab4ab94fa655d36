package lessons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// This type converts gb, drops teir and fills in tier.
const (
	diskType  = `object({ gb = number, tier = optional(string, "cold") })`
	diskGiven = `{ gb = "8", teir = "hot" }`
	diskLeft  = "got = {\n  \"gb\" = 8\n  \"tier\" = \"cold\"\n}"
)

// features holds, for each feature of a newer engine, a module that uses it and what applying it must print.
var features = map[string]struct{ root, child, printed string }{
	"convert": {
		root: `output "got" { value = convert(` + diskGiven + `, ` + diskType + `) }
			output "number" { value = convert("15", number) }`,
		printed: diskLeft + "\nnumber = 15\n",
	},
	"type": {
		root:    "output \"got\" {\ntype = " + diskType + "\nvalue = " + diskGiven + "\n}",
		printed: diskLeft,
	},
	"deprecated": {
		root:    "module \"child\" {\nsource = \"./child\"\nold = 1\n}",
		child:   `variable "old" { deprecated = "Use the new one." }`,
		printed: "Use the new one.",
	},
	"ephemeral": {
		root:    "variable \"pin\" {\nephemeral = true\ndefault = \"0451\"\n}",
		printed: "Apply complete!",
	},
}

// hasSince reports whether the engine is at least the version that is given for its vendor.
func hasSince(engine katatest.Engine, terraform, openTofu string) bool {
	return katatest.IsSince(engine, "Terraform", terraform) || katatest.IsSince(engine, "OpenTofu", openTofu)
}

// checkFeature checks that an engine has the row's feature from the version in the row, and refuses it before.
func checkFeature(t *testing.T, engine katatest.Engine, row katatest.Row) error {
	t.Helper()
	name, terraform, openTofu := row[0][0], row[1][0], strings.Join(row[2], "")
	feature, exists := features[name]
	require.True(t, exists, "add a module that uses %s", name)
	files := map[string]string{"main.tf": feature.root}
	if feature.child != "" {
		files["child/main.tf"] = feature.child
	}
	printed, err := run(t, engine, files, "apply", "-auto-approve")
	printed = strings.ReplaceAll(printed, "\r", "")

	has := katatest.IsSince(engine, "Terraform", terraform)
	switch {
	case openTofu != "":
		has = hasSince(engine, terraform, openTofu)
	case katatest.IsSince(engine, "OpenTofu", "1.12"): // the page says only that 1.11 lacks it
		has = err == nil
	}
	if has != (err == nil) || has && !strings.Contains(printed, feature.printed) {
		return fmt.Errorf("%s is expected to work: %t, but the engine prints\n%s", name, has, printed)
	}
	return nil
}
