package harness_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/katatest"
)

const (
	first    = katatest.Exercise("01-primitives")
	boundary = katatest.Exercise("07-boundary")
)

type text = map[string]string

func starterWith(t *testing.T, step katatest.Exercise, changes text) katatest.Files {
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

// oneOfEachKind names an accepting, a rejecting and a plain spec of both steps, and one of a missing variable.
const oneOfEachKind = "QuotedNumber|YesIsNoBool|NameIsRequired|TightStops|TightConverts|PlainTerratest"

func checkLoadErrors(t *testing.T, engine katatest.Engine) {
	const badType = "variable \"a\" {\n  type = Number\n}"
	const tooNew = "terraform {\n  required_version = \"< 1\"\n}"
	for name, c := range map[string]struct {
		step          katatest.Exercise
		file, content string
		says, edit    string
	}{
		"syntax":      {first, "a.tf", "\nlocals {", "Unclosed", "/a.tf:2"},
		"refused":     {first, "a.tf", `provider "a" {}`, `may not contain "provider"`, "/a.tf:1"},
		"full width":  {first, "a.tf", "locals {\n\u3000a = 1\n}", "full-width space", "/a.tf:2"},
		"tofu":        {first, "a.tofu", "", "Only OpenTofu", "/a.tofu:1"},
		"empty":       {first, "variables.tf", "", "is not declared", "/variables.tf"},
		"bad type":    {first, "a.tf", badType, "Invalid type specification", "/a.tf:2"},
		"reference":   {first, "a.tf", "\n\noutput \"a\" { value = local.none }", "undeclared local value", "/a.tf:3"},
		"version":     {first, "a.tf", tooNew, "Unsupported", "/a.tf:2"},
		"cycle":       {first, "a.tf", "locals {\n  a = local.b\n  b = local.a\n}", "Cycle", ""},
		"with get":    {boundary, "a.tf", badType, "Invalid type specification", "/a.tf:2"},
		"in a child":  {boundary, "pool/a.tf", badType, "Invalid type specification", "/pool/a.tf:2"},
		"no argument": {boundary, "pool/a.tf", `variable "a" {}`, "Missing required argument", "/main.tf:18"},
	} {
		t.Run(name, func(t *testing.T) {
			options := katatest.Options{Env: engine.Settings(), Only: oneOfEachKind}
			if name == "bad type" || katatest.Full() {
				options.Only = "" // the whole step, whose predictions must go on
			}
			result := katatest.Judge(t, c.step, starterWith(t, c.step, text{c.file: c.content}), options)
			if name == "version" && accepts(t, engine, c.content) {
				assert.False(t, result.Has(verdict.Load), "from 1.12 on, OpenTofu ignores this in a .tf file")
				return
			}
			explanation := explainedOnce(t, result, verdict.Module)
			assert.Contains(t, explanation, c.says)
			assert.Contains(t, explanation, "edit   "+c.step.Dir()+c.edit+"\n")
			assert.NotContains(t, explanation, "tfkata-")
		})
	}
}

// accepts reports whether the engine itself finds a module of one file valid.
func accepts(t *testing.T, engine katatest.Engine, module string) bool {
	dir := t.TempDir()
	require.NoError(t, katatest.Files{"main.tf": []byte(module)}.Write(dir))
	errs, err := engine.Validate(t.Context(), dir)
	require.NoError(t, err)
	return len(errs) == 0
}

// judgeFirst runs the first step's specs that match only, on the starter with some files replaced.
func judgeFirst(t *testing.T, only string, changes text, env ...string) katatest.Result {
	options := katatest.Options{Only: only, Env: append(katatest.DefaultEngine(t).Settings(), env...)}
	return katatest.Judge(t, first, starterWith(t, first, changes), options)
}

func TestBrokenPredictionsLeaveTheModuleAlone(t *testing.T) {
	t.Parallel()
	result := judgeFirst(t, "Predict|Becomes", text{"predictions.hcl": "\na ＝ 1", "example.tfvars": "{{{"})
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
		result := judgeFirst(t, "PredictOneAsBool", text{"predictions.hcl": guess})
		assert.Contains(t, katatest.Messages(result), says)
		assert.NotContains(t, katatest.Messages(result), "Invalid value")
	}
}

func TestGoTestPrintsOnlyTheFourRows(t *testing.T) {
	t.Parallel()
	files := starterWith(t, first, text{"override.tf": `output "name" { value = "fixed" }`})
	printed := failingOutput(t, specsCommand(t, first, files, nil, "-test.run=QuotedNumber|PlainTerratest"))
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
	assert.Len(t, strings.Split(strings.TrimSpace(printed), "\n"), 2*5+1, printed)
}

func TestFailuresSpeakJapanese(t *testing.T) {
	t.Parallel()
	result := judgeFirst(t, "YesIsNoBool", nil, "KATA_LANG=", "LC_ALL=ja_JP.UTF-8")
	assert.Contains(t, katatest.Messages(result), "TestYesIsNoBool\n入力   debug = \"yes\"\n期待   var.debug の型が拒否する\n")
}

func TestTheReadmeShowsARealFailure(t *testing.T) {
	t.Parallel()
	for language, page := range map[string]string{"en": "README.md", "ja": "README.ja.md"} {
		spec := judgeFirst(t, "QuotedNumber", nil, "KATA_LANG="+language).Specs[0]
		assert.Contains(t, katatest.ReadPage(t, page).Text, console.Console{}.Failure(spec.Name, spec.Message))
	}
}

// In a class, a fault of the set-up stops the grading of everyone.
func TestNoAnswerCanPassForAFaultOfTheSetUp(t *testing.T) {
	t.Parallel()
	call := func(dir string) string { return "module \"m\" {\n  source = \"./" + dir + "\"\n}" }
	deep := strings.Repeat("[", 90) + `[for i in range(5) : [for j in range(999) : ""]]` + strings.Repeat("]", 90)
	for _, changes := range []text{
		{"a.tf": call("given.tfvars"), "given.tfvars/a.tf": ""},
		{"a.tf": call("terraform.tfstate"), "terraform.tfstate/a.tf": ""},
		{"a.tf": call("terraform.tfstate.backup"), "terraform.tfstate.backup/a.tf": ""},
		{"a.tf": call("terraform.tfvars"), "terraform.tfvars/a.tf": ""},
		{"a.tf": `output "a" { value = tonumber("write a: no space left on device") }`},
		// No state can hold infinity, and the engine's error about that has no place.
		{"a.tf": `output "a" { value = { "write terraform.tfstate: file too large" = 1 / 0 } }`},
		// Only for people does the engine indent this, past the limit on output.
		{"a.tf": `output "a" { value = ` + deep + ` }`},
	} {
		result := judgeFirst(t, "Quoted|Plain", changes)
		assert.True(t, result.Has(verdict.Wrong) || result.Has(verdict.Load), changes)
	}
}

func TestLongValuesAreCutButStillDiffer(t *testing.T) {
	t.Parallel()
	cuts := text{"override.tf": `output "name" { value = substr(var.name, 0, 1000) }`}
	printed := katatest.Messages(judgeFirst(t, "Long", cuts))
	assert.Less(t, len(printed), 1200, printed)
	assert.Regexp(t, `\nwant   name = \.\.\..{64}\.\.\.  \(string\)\ngot    name = \.\.\..{25}" +\(string\)`, printed)
}
