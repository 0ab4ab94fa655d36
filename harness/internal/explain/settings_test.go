package explain_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
	"tfkata/harness/katatest"
)

func inVariable(lines string) files {
	return files{"main.tf": "variable \"pin\" {\n" + lines + "\n}", "terraform.tfvars": `pin = 987654`}
}

var refusedFiles = []struct {
	files files
	want  string
}{
	{inVariable("type = string\nsensitve = true"), `no "sensitve" here; did you mean "sensitive"?`},
	{inVariable(`Type = string`), `did you mean "type"?`},
	{inVariable(`validations {}`), `did you mean "validation"?`},
	{inVariable("validation {\nconditn = true\n}"), `did you mean "condition"?`},
	{inVariable(`validation = {}`), `write validation { ... } without =`},
	{inVariable(`default {}`), `write default = ...`},
	{inVariable(`type = "map"`), "Remove the quotes"},
	{inVariable(`type = "list(string)"`), "Remove the quotes"},
	{inVariable(`sensitive = "yes"`), "sensitive must be a bool"},
	{inVariable(`nullable = null`), "nullable must be a bool"},
	{inVariable(`description = var.pin`), "no reference"},
	{files{"main.tf": `variablee "a" {}`}, `did you mean "variable"?`},
	{files{"main.tf": `local { a = 1 }`}, `did you mean "locals"?`},
	{files{"main.tf": "locals {\na {}\n}"}, `write a = ...`},
	{files{"main.tf": `region = "west"`}, "An assignment must be inside a block"},
	{files{"main.tf": `terraform { require_version = "1" }`}, `did you mean "required_version"?`},
	{files{"main.tf": `output "a" { vaule = 1 }`}, `did you mean "value"?`},
	{files{"main.tf": `output "a" {}`}, "value: this required argument is missing"},
	{files{"main.tf": "output \"a\" {\ntype = list\nvalue = []\n}"}, "Invalid type specification"},
	{files{"main.tf": `locals { a = convert(1, strin) }`}, "Invalid type specification"},
	{files{"main.tf": `module "m" { sorce = "./lamps" }`}, "source: this required argument is missing"},
	{files{"main.tf": call("m", "child", ""), "child/main.tf": `variable "a" { defalut = 1 }`}, "child/main.tf:1: "},
	{files{"main.tf": `variable "a" { default = 1 }`, "override.tf": `variable "a" { typ = bool }`}, "override.tf:1: "},
	{files{"main.tf.json": `{"variable": {"a": {"sensitve": true}}}`}, `did you mean "sensitive"?`},
	{files{"main.tf.json": `{"variables": {"a": {}}}`}, `did you mean "variable"?`},
	{files{"main.tf.json": `[{"locals": {}}, {"//": "", "variablee": {"a": {}}}]`}, `did you mean "variable"?`},
	{files{"main.tf.json": `[{"region": "west"}]`}, "An assignment must be inside a block"},
	{files{"main.tf.json": `{"terraform": {"require_version": "1"}}`}, `did you mean "required_version"?`},
	{files{"main.tf.json": `{"output": {"a": {"value": 1, "precondition": {"conditn": 1}}}}`}, `mean "condition"?`},
	{files{"main.tf.json": `{"data": {"a": {"b": {"lifecycle": {"postconditon": {}}}}}}`}, `mean "postcondition"?`},
	{files{"main.tf": "check \"a\" {\nassert { conditn = true }\n}"}, `did you mean "condition"?`},
	{files{"main.tf": "data \"a\" \"b\" {\nlifecycle {\nprecondition { conditn = 1 }\n}\n}"}, `mean "condition"?`},
	{files{"main.tf": `removed { form = a.b }`}, `did you mean "from"?`},
	{files{"main.tf.json": `{"region": "west"}`}, "An assignment must be inside a block"},
	{files{"main.tf.json": "\uFEFF{}"}, "byte-order mark"},
	{inVariable(``).and("a.auto.tfvars.json", "\uFEFF{}"), "byte-order mark"},
}

func TestAFileThatTheEnginesRefuseIsAnError(t *testing.T) {
	for _, c := range refusedFiles {
		_, err := explain.Module(t.Context(), c.files.write(t), explain.Options{})
		require.ErrorContains(t, err, c.want, "%v", c.files)
		assert.NotContains(t, err.Error(), "987654")
	}
}

func agreeOnRefusedFiles(t *testing.T, engine katatest.Engine) {
	t.Helper()
	for _, c := range refusedFiles {
		dir := c.files.write(t)
		printed, err := katatest.RunEngine(t, engine, dir, "get", "-no-color")
		if err == nil {
			printed, _ = katatest.RunEngine(t, engine, dir, "plan", "-no-color", "-input=false")
		}
		assert.Contains(t, printed, "Error: ", "%v", c.files)
	}
}

func TestAnUnheardOfSettingIsUnchecked(t *testing.T) {
	checkModules(t, []moduleExample{
		{"a setting", inVariable(`classified = true`), []string{"main.tf:2 unchecked classified"}},
		{"a block", files{"main.tf": `policy "a" {}`}, []string{"main.tf:1 unchecked policy"}},
		{"JSON", files{"main.tf.json": `{"//": "", "policy": {}}`}, []string{"main.tf.json:1 unchecked policy"}},
		{"a JSON array", files{"main.tf.json": `[{"//": "", "locals": {"a": 1}}, {"moved": []}]`}, nil},
		{"a provider's own names", files{"main.tf": "resource \"a\" \"b\" {\noutput { vaule = 1 }\n}"}, nil},
	})
}

func TestANoteSaysWhereEnginesDiffer(t *testing.T) {
	const null = `variable "x" { default = null }`
	for want, roots := range map[string][]files{
		"before Terraform 1.12": {
			lamps(null, `var.x != null && var.x.size > 1 ? {} : {}`),
			lamps(null, "{}\ncount = try(var.x == null || var.x > 1, false) ? 1 : 0"),
			{"main.tf": null + "\nresource \"a\" \"b\" { count = var.x != null && var.x.on ? 1 : 0 }"},
		},
		"some refuse convert":                {lamps(``, `convert({}, any)`)},
		"some refuse element":                {lamps(``, `element([{}], -1)`)},
		"some refuse output { type }":        {{"main.tf": "output \"a\" {\ntype = any\nvalue = 1\n}"}},
		"some refuse module { lifecycle }":   {lamps(``, "{}\nlifecycle { enabled = true }")},
		"some refuse variable { const }":     {inVariable(`const = true`)},
		"some refuse for_each = set(number)": {lamps(``, "{}\nfor_each = setsubtract([1], [1])")},
		"": {
			lamps(`variable "x" { default = { size = 2 } }`, `var.x != null && var.x.size > 1 ? {} : {}`),
			lamps(null, `true ? {} : (var.x != null && var.x.size > 1 ? {} : {})`),
		},
	} {
		for _, root := range roots {
			printed := printedJSON(t, root.explain(t))
			assert.Contains(t, printed, want, "%v", root)
			assert.Equal(t, want != "", strings.Contains(printed, "engines differ"), "%v", root)
		}
	}
}
