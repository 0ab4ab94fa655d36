//go:build verify

package lessons

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/katatest"
)

func TestVerifyShownResultsOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		// A plain test has run the default engine already.
		if katatest.Full() || engine.Path != katatest.DefaultEngine(t).Path {
			t.Run(engine.Version, func(t *testing.T) {
				checkShownResults(t, engine)
				checkTestingProse(t, engine)
			})
		}
	}
}

// The last lesson gives these in prose, because they differ from engine to engine.
func TestVerifyWhatTheLessonSaysOfNullGuards(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(engine.Version, func(t *testing.T) {
			givenNull := func(conditions ...string) (name string, crashed bool) {
				module := "variable \"n\" {\ntype = number\n"
				for _, condition := range conditions {
					module += "validation {\ncondition = " + condition + "\nerror_message = \"No.\"\n}\n"
				}
				got := katatest.Apply(t, engine, katatest.Files{"main.tf": []byte(module + "}\n")}, ".", "n = null")
				require.NotEmpty(t, got.Errors)
				return got.Engine, got.Errors[len(got.Errors)-1].Class != outcome.Validation
			}
			name, crashed := givenNull("try(var.n > 2, false)")
			assert.False(t, crashed, "try")

			isTerraform, shortCircuitsFrom := strings.HasPrefix(name, "Terraform"), "1.10"
			if isTerraform {
				shortCircuitsFrom = "1.12"
			}
			release := version.Must(version.NewVersion(engine.Version))
			isOld := release.LessThan(version.Must(version.NewVersion(shortCircuitsFrom)))
			for _, condition := range []string{"var.n != null && var.n > 2", "!(var.n == null || var.n <= 2)"} {
				_, crashed = givenNull(condition)
				assert.Equal(t, isOld, crashed, condition)
			}

			_, crashed = givenNull("var.n != null", "var.n > 2")
			assert.Equal(t, isTerraform, crashed, "a guard in another block")
		})
	}
}

// Lesson 4 says in prose which engine warns of a dropped attribute, and where.
func TestVerifyWhatTheLessonSaysOfWarnings(t *testing.T) {
	const disk = "variable \"disk\" {\ntype = object({ gb = number })\n"
	const extra = "{ gb = 1, backup = true }\n"
	for _, engine := range katatest.Engines(t) {
		t.Run(engine.Version, func(t *testing.T) {
			warns := func(files katatest.Files) bool {
				dir := t.TempDir()
				require.NoError(t, files.Write(dir))
				require.NoError(t, engine.Get(t.Context(), dir))
				printed, err := katatest.RunEngine(t, engine, dir, "apply", "-auto-approve", "-no-color")
				require.NoError(t, err, printed)
				return strings.Contains(printed, "Object attribute is ignored")
			}
			hasWarning := katatest.IsSince(engine, "OpenTofu", "1.11")
			assert.Equal(t, hasWarning, warns(katatest.Files{
				"main.tf": []byte(disk + "default = " + extra + "}"),
			}), "in a default")
			assert.Equal(t, hasWarning, warns(katatest.Files{
				"main.tf":       []byte("module \"m\" {\nsource = \"./child\"\ndisk = " + extra + "}"),
				"child/main.tf": []byte(disk + "}"),
			}), "in a module call")
			assert.False(t, warns(katatest.Files{
				"main.tf":          []byte(disk + "}"),
				"terraform.tfvars": []byte("disk = " + extra),
			}), "in a var file")
		})
	}
}

// The lesson between the boundaries says in prose that an unknown value may be blocked only during the apply.
func TestVerifyWhatTheLessonSaysOfLateErrors(t *testing.T) {
	// The time is unknown in a plan, on every engine, and is neither a number nor empty.
	const caller = "module \"m\" {\nsource = \"./child\"\nn = timestamp()\n}"
	checks := map[string]string{
		"type = number": "Invalid value for input variable",
		"validation {\ncondition = var.n == \"\"\nerror_message = \"No.\"\n}": "Invalid value for variable",
	}
	for _, engine := range katatest.Engines(t) {
		for check, summary := range checks {
			dir, child := t.TempDir(), "variable \"n\" {\n"+check+"\n}\noutput \"n\" { value = var.n }"
			root := caller + "\noutput \"n\" { value = module.m.n }"
			require.NoError(t, katatest.Files{"main.tf": []byte(root), "child/main.tf": []byte(child)}.Write(dir))
			require.NoError(t, engine.Get(t.Context(), dir))
			printed, _ := katatest.RunEngine(t, engine, dir, "apply", "-auto-approve", "-no-color") // it must fail
			assert.Regexp(t, `(?s)known after apply.*Error: `+summary, printed, engine.Version)
		}
	}
}

// The lesson between the boundaries says in prose where an ephemeral value may not go.
func TestVerifyWhatTheLessonSaysOfEphemeralValues(t *testing.T) {
	pin := features["ephemeral"].root
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			want := `(?i)Error: .*ephemeral value`
			if !hasSince(engine, "1.10", "1.11") {
				want = `Unsupported argument`
			}
			for _, use := range []string{
				"module \"child\" {\nsource = \"./child\"\nordinary = var.pin\n}",
				`output "kept_in_the_state" { value = var.pin }`,
			} {
				files := map[string]string{"main.tf": pin + "\n" + use, "child/main.tf": `variable "ordinary" {}`}
				printed, err := run(t, engine, files, "apply", "-auto-approve")
				assert.Error(t, err)
				assert.Regexp(t, want, printed)
			}
		})
	}
}

func TestVerifyWhatTheLessonSaysOfTheConsole(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		console := exec.CommandContext(t.Context(), engine.Path, "console")
		console.Dir, console.Stdin = t.TempDir(), strings.NewReader("type(15)\n")
		printed, err := console.Output()
		require.NoError(t, err, katatest.Label(engine))
		assert.Regexp(t, `(?m)^number\s*\z`, string(printed), katatest.Label(engine))
	}
}

// The lesson on testing gives these in prose, because they differ from engine to engine.
func TestVerifyWhatTheLessonOnTestingSaysOfEngines(t *testing.T) {
	const tank = "variable \"tank\" { type = number }\n"
	const readsTheTank = `variable "pot" {
		validation {
			condition     = var.pot <= var.tank
			error_message = "Too much."
		}
	}`
	const assertsOnAVariable = `run "quoted" {
		command = plan
		variables { tank = "12" }
		assert {
			condition     = var.tank == 12
			error_message = "Not converted."
		}
	}`
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			module := map[string]string{"main.tf": tank + readsTheTank}
			printed, err := run(t, engine, module, "plan", "-var=tank=2", "-var=pot=1")
			assert.Equal(t, hasSince(engine, "1.9", "1.9"), err == nil, printed)

			quoted := shownTest{module: tank, file: assertsOnAVariable, passes: engine.Vendor == "Terraform"}
			if !quoted.passes {
				quoted.printed = "Not converted."
			}
			assert.NoError(t, quoted.check(t, engine))
		})
	}
}
