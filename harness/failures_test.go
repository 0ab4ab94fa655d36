package harness_test

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/katatest"
)

const (
	first    = katatest.Step("01-primitives")
	boundary = katatest.Step("07-boundary")
)

type text = map[string]string

func starterWith(t *testing.T, step katatest.Step, changes text) katatest.Files {
	files := katatest.Starter(t, step)
	for name, content := range changes {
		files[name] = []byte(content)
	}
	return files
}

// explainedOnce checks that every spec of a kind failed to load, and gives the one explanation.
func explainedOnce(t *testing.T, result katatest.Result, kind verdict.Kind) string {
	var explanations []string
	for _, spec := range result.Specs {
		assert.Equal(t, spec.Kind == kind, spec.Fault == verdict.Load, "%s: %s", spec.Name, spec.Message)
		if spec.Kind == kind && spec.Message != "" {
			explanations = append(explanations, spec.Message)
		}
	}
	require.Len(t, explanations, 1)
	return explanations[0]
}

func TestAModuleThatDoesNotLoadIsExplainedOnce(t *testing.T) {
	t.Parallel()
	checkLoadErrors(t, katatest.DefaultEngine(t))
}

func checkLoadErrors(t *testing.T, engine katatest.Engine) {
	for name, c := range map[string]struct {
		step       katatest.Step
		changes    text
		says, edit string
	}{
		"syntax":      {first, text{"a.tf": "\nlocals {"}, "Unclosed", "01-primitives/a.tf:2"},
		"refused":     {first, text{"a.tf": `provider "a" {}`}, `may not contain "provider"`, "01-primitives/a.tf:1"},
		"full width":  {first, text{"a.tf": "locals {\n\u3000a = 1\n}"}, "full-width space", "01-primitives/a.tf:2"},
		"tofu":        {first, text{"a.tofu": ""}, "Only OpenTofu", "01-primitives/a.tofu:1"},
		"empty":       {first, text{"variables.tf": "", "outputs.tf": ""}, "is not declared", "01-primitives/variables.tf"},
		"bad type":    {first, text{"a.tf": "variable \"a\" {\n  type = Number\n}"}, "Invalid type specification", "01-primitives/a.tf:2"},
		"reference":   {first, text{"a.tf": "\n\noutput \"a\" { value = local.none }"}, "undeclared local value", "01-primitives/a.tf:3"},
		"version":     {first, text{"a.tf": "terraform {\n  required_version = \"< 1\"\n}"}, "Unsupported", "01-primitives/a.tf:2"},
		"cycle":       {first, text{"a.tf": "locals {\n  a = local.b\n  b = local.a\n}"}, "Cycle", "01-primitives"},
		"with get":    {boundary, text{"a.tf": "variable \"a\" {\n  type = Number\n}"}, "Invalid type specification", "07-boundary/a.tf:2"},
		"in a child":  {boundary, text{"pool/a.tf": "variable \"a\" {\n  type = Number\n}"}, "Invalid type specification", "07-boundary/pool/a.tf:2"},
		"no argument": {boundary, text{"pool/a.tf": `variable "a" {}`}, "Missing required argument", "07-boundary/main.tf:18"},
	} {
		t.Run(name, func(t *testing.T) {
			result := katatest.Judge(t, c.step, starterWith(t, c.step, c.changes), katatest.Options{Env: engine.Settings()})
			explanation := explainedOnce(t, result, verdict.Module)
			assert.Contains(t, explanation, c.says)
			assert.Contains(t, explanation, "edit   steps/"+c.edit+"\n")
			assert.NotContains(t, explanation, "tfkata-")
		})
	}
}

func TestBrokenPredictionsLeaveTheModuleAlone(t *testing.T) {
	t.Parallel()
	result := katatest.Judge(t, first, starterWith(t, first, text{"predictions.hcl": "\na ＝ 1", "example.tfvars": "{{{"}), katatest.Options{})
	assert.Contains(t, explainedOnce(t, result, verdict.Prediction), "edit   steps/01-primitives/predictions.hcl:2")
}

func TestPredictionsNameTheCauseThatHidThem(t *testing.T) {
	t.Parallel()
	files := katatest.Starter(t, first)
	for i := range 200 {
		files[strconv.Itoa(i)+".tf"] = []byte{}
	}
	result := katatest.Judge(t, first, files, katatest.Options{Only: "Predict"})
	assert.Contains(t, explainedOnce(t, result, verdict.Prediction), "limit of 200 files")
}

func TestAFailedPredictionTeachesWithoutTelling(t *testing.T) {
	t.Parallel()
	for guess, says := range map[string]string{
		`one_as_bool = "maybe"`:                  `go tool kata explain --type 'bool' --value '1'`,
		`one_as_bool = "blocked"`:                "without quotes",
		`one_as_bool = tobool(1)`:                "no plain literal",
		`one_as_bool = 1e-99999999`:              "no plain literal",
		`one_as_bol = 1`:                         "no line for one_as_bool",
		`one_as_bool = "\u001b[2J\n--- PASS: x"`: `"\u001b[2J\n--- PASS: x"`,
	} {
		result := katatest.Judge(t, first, starterWith(t, first, text{"predictions.hcl": guess}), katatest.Options{Only: "PredictOneAsBool"})
		assert.Contains(t, katatest.Messages(result), says)
		assert.NotContains(t, katatest.Messages(result), "Invalid value")
	}
}

// goTest runs a step's specs as a learner does.
func goTest(t *testing.T, step katatest.Step, files katatest.Files, env []string, args ...string) (string, error) {
	cmd := exec.Command("go", append([]string{"test", "-count=1", "./" + step.Dir()}, args...)...)
	cmd.Dir = string(katatest.Checkout(t))
	cmd.Env = append(append(cmd.Environ(), "KATA_TREE="+katatest.Tree(t, step, files)), env...)
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

func TestGoTestPrintsOnlyTheFourRows(t *testing.T) {
	t.Parallel()
	files := starterWith(t, first, text{"override.tf": `output "name" { value = "fixed" }`})
	printed, err := goTest(t, first, files, nil, "-run", "QuotedNumber|PlainTerratest")
	require.Error(t, err)
	assert.Contains(t, printed, `
    given  replicas = "3"
    want   replicas = 3    (number)
    got    replicas = "3"  (string)
    edit   steps/01-primitives/variables.tf:6
`)
	assert.Contains(t, printed, `
    given  name = "checkout"
    want   name = "checkout"
    got    name = "fixed"
    edit   steps/01-primitives/`)
	assert.Len(t, strings.Split(strings.TrimSpace(printed), "\n"), 2*5+3, printed)
}

func TestFailuresSpeakJapanese(t *testing.T) {
	t.Parallel()
	result := katatest.Judge(t, first, katatest.Starter(t, first), katatest.Options{Only: "YesIsNoBool", Env: []string{"KATA_LANG=", "LC_ALL=ja_JP.UTF-8"}})
	assert.Contains(t, katatest.Messages(result), "TestYesIsNoBool\n入力   debug = \"yes\"\n期待   var.debug の型が拒否する\n")
}

func TestTheReadmeShowsARealFailure(t *testing.T) {
	t.Parallel()
	spec := katatest.Judge(t, first, katatest.Starter(t, first), katatest.Options{Only: "QuotedNumber"}).Specs[0]
	readme, err := os.ReadFile(katatest.Checkout(t).Path("README.md"))
	require.NoError(t, err)
	assert.Contains(t, string(readme), "--- FAIL: "+spec.Name+strings.ReplaceAll("\n"+strings.TrimSpace(spec.Message), "\n", "\n    "))
}

// In a class, a fault of the set-up stops the grading of everyone.
func TestNoAnswerCanPassForAFaultOfTheSetUp(t *testing.T) {
	t.Parallel()
	call := func(dir string) string { return "module \"m\" {\n  source = \"./" + dir + "\"\n}" }
	for _, changes := range []text{
		{"a.tf": call("given.tfvars"), "given.tfvars/a.tf": ""},
		{"a.tf": call("terraform.tfstate"), "terraform.tfstate/a.tf": ""},
		{"a.tf": call("terraform.tfvars"), "terraform.tfvars/a.tf": ""},
		{"a.tf": `output "a" { value = tonumber("no space left on device") }`},
		// Only for people does the engine indent this, past the limit on output.
		{"a.tf": `output "a" { value = ` + strings.Repeat("[", 90) + `[for i in range(5) : [for j in range(999) : ""]]` + strings.Repeat("]", 90) + ` }`},
	} {
		result := katatest.Judge(t, first, starterWith(t, first, changes), katatest.Options{Only: "Quoted|Plain"})
		assert.True(t, result.Has(verdict.Wrong) || result.Has(verdict.Load), changes)
	}
}

func TestLongValuesAreCutButStillDiffer(t *testing.T) {
	t.Parallel()
	cuts := text{"override.tf": `output "name" { value = substr(var.name, 0, 1000) }`}
	printed := katatest.Messages(katatest.Judge(t, first, starterWith(t, first, cuts), katatest.Options{Only: "Long"}))
	assert.Less(t, len(printed), 1200, printed)
	assert.Regexp(t, `\nwant   name = \.\.\..{100,}\ngot    name = \.\.\..{20}" +\(string\)`, printed)
}
