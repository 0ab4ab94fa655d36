package tip_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/tip"
)

// newerModules holds a module for each feature, which takes v = null on the engines that it is listed with.
var newerModules = map[string]string{
	"variable \"v\" {}\noutput \"o\" { value = convert(var.v, number) }": "Terraform 1.15+ or OpenTofu 1.13+",
	"variable \"v\" {}\noutput \"o\" {\ntype = number\nvalue = 1\n}":     "Terraform 1.15+",
	`variable "v" { deprecated = "Use w." }`:                             "Terraform 1.15+ or OpenTofu 1.10+",
	withRule("var.v != var.w") + `variable "w" { default = 1 }`:          "Terraform 1.9+ or OpenTofu 1.9+",
	withRule("var.v != local.w") + `locals { w = 1 }`:                    "Terraform 1.9+ or OpenTofu 1.9+",
	"variable \"v\" {}\nlocals { big = var.v != null && var.v > 1 }":     "Terraform 1.12+ or OpenTofu 1.10+",
}

func needsOf(src string) tip.Needs { return tip.NeedsOf("steps/s", kata.Files{"a.tf": []byte(src)}) }

func TestEachFeatureNamesItsEngines(t *testing.T) {
	for src, engines := range newerModules {
		if needs := needsOf(src); assert.Len(t, needs, 1, src) {
			assert.Equal(t, engines, needs.Engines(), src)
			assert.Contains(t, needs.String(), engines+" (steps/s/a.tf:")
		}
	}
}

func TestWhatOnlyLooksNewNeedsNothing(t *testing.T) {
	for _, src := range []string{
		`variable "convert" { type = string }`,
		`locals { deprecated = "convert(x, number)" }`,
		"module \"m\" {\ntype = 1\ndeprecated = true\n}",
		withRule("var.undeclared > 1"),
		withRule("alltrue([for local in var.v : local.port > 1])"),
		withRule(`alltrue([for key, _ in var.v : can(regex("a", key)) && length(key) < 9])`),
	} {
		assert.Empty(t, needsOf(src), src)
	}
}

func TestWhichEnginesAreTooOld(t *testing.T) {
	guard := needsOf(withRule("var.v != null && var.v > 1"))
	for engine, isTooOld := range map[[2]string]bool{
		{"Terraform", "1.9.8"}: true, {"Terraform", "1.11.4"}: true, {"Terraform", "1.12.0-beta1"}: false,
		{"OpenTofu", "1.9.1"}: true, {"OpenTofu", "1.11.5"}: false, {"OpenTofu", "2.0.0"}: false,
		{"", "1.11.5"}: true, {"", "1.12.0"}: false,
	} {
		assert.Equal(t, isTooOld, len(guard.UnmetBy(engine[0], engine[1])) > 0, engine)
	}
}

func TestSeveralNeedsTogether(t *testing.T) {
	guarded := []byte(withRule("var.v != null && var.v > 1"))
	needs := tip.NeedsOf("s", kata.Files{
		"a.tf": guarded, "b.tf": guarded, "c.tf.json": []byte(`{"output": {"o": {"value": "${convert(1, string)}"}}}`),
	})
	assert.Equal(t, "Terraform 1.15+ or OpenTofu 1.13+", needs.Engines())
	assert.Equal(t, message.FeatureConvert.With("s/c.tf.json:1", needs.Engines())+"\n"+
		message.FeatureNullGuard.With("s/a.tf:3, s/b.tf:3", "Terraform 1.12+ or OpenTofu 1.10+"), needs.String())
}

func TestOnlyAnErrorThatANeedCausesIsExplainedByIt(t *testing.T) {
	guard := needsOf(withRule("var.v != null && var.v > 1"))
	assert.True(t, guard.Explain("steps/s/a.tf", 3, "argument must not be null"))
	assert.False(t, guard.Explain("steps/s/a.tf", 3, "a number is required"))
	assert.False(t, guard.Explain("steps/s/a.tf", 4, "argument must not be null"))
}

func TestATypeInsideConvertIsNoUnknownName(t *testing.T) {
	assert.Empty(t, tip.ForFile("a.tf", []byte(`output "o" { value = convert(var.v, list(number)) }`), 1))
}

func TestATestFileIsNoVarFile(t *testing.T) {
	assert.Empty(t, tip.ForFile("a.tftest.hcl", []byte(`run "a" {}`), 1))
}
