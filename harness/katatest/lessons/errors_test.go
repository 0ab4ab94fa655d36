package lessons

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// mistake is a small module that has one of the causes in the cheat sheet's table of errors.
type mistake struct {
	// variable is the body of the variable v, output is the value of an output, and input is the var file.
	variable, output, input string
	// call is the meta-argument of a call to an empty child module, if there is one.
	call string
}

// onlyWarning is the one entry of the table that does not stop the engine.
const onlyWarning = "Value for undeclared variable"

// mistakes holds, for each error of the table, a mistake for every cause that the table gives.
var mistakes = map[string][]mistake{
	"Invalid value for input variable": {{variable: `type = number`, input: `v = "many"`}},
	"Invalid value for variable": {{
		variable: "validation {\ncondition = var.v > 2\nerror_message = \"Too few.\"\n}", input: `v = 1`,
	}},
	"No value for required variable":    {{input: `w = 1`}},
	"Required variable not set":         {{variable: `nullable = false`, input: `v = null`}},
	onlyWarning:                         {{variable: `default = 1`, input: `w = 2`}},
	"Variables not allowed":             {{variable: `type = string`, input: `v = web`}},
	"Invalid type specification":        {{variable: `type = int`, input: `v = 1`}},
	"Invalid quoted type constraints":   {{variable: `type = "string"`, input: `v = 1`}},
	"Invalid legacy variable type hint": {{variable: `type = "number"`, input: `v = 1`}},
	"Invalid default value for variable": {
		{variable: "type = number\ndefault = \"many\"", input: `v = 1`},
		{variable: "nullable = false\ndefault = null", input: `v = 1`},
	},
	"Invalid default value for optional attribute": {
		{variable: `type = object({ a = optional(number, "many") })`, input: `v = { a = 1 }`},
	},
	"Invalid index": {
		{variable: `type = set(string)`, input: `v = ["a"]`, output: `var.v[0]`},
		{variable: `type = map(string)`, input: `v = { a = 1 }`, output: `var.v["b"]`},
	},
	"Unsupported attribute": {
		{variable: `type = object({ a = number })`, input: `v = { a = 1, b = 2 }`, output: `var.v.b`},
	},
	"Attempt to get attribute from null value": {
		{variable: `type = object({ a = optional(object({ b = number })) })`, input: `v = {}`, output: `var.v.a.b`},
	},
	"Error in function call":    {{input: `v = 7`, output: `length(var.v)`}},
	"Invalid function argument": {{variable: `type = any`, input: `v = ["a"]`, output: `upper(var.v)`}},
	"Operation failed": {{
		variable: "validation {\ncondition = var.v > 2\nerror_message = \"Too few.\"\n}", input: `v = null`,
	}},
	"Inconsistent conditional result types": {{input: `v = true`, output: `var.v ? 15 : false`}},
	"Invalid for_each argument": {
		{variable: `sensitive = true`, input: `v = { a = 1 }`, call: `for_each = var.v`},
		{variable: `type = list(string)`, input: `v = ["a"]`, call: `for_each = var.v`},
		{input: `v = 1`, call: `for_each = toset([timestamp()])`}, // the time is unknown in a plan
	},
	"Invalid count argument": {{input: `v = 1`, call: `count = timestamp() == "" ? 0 : 1`}},
}

func (m mistake) files() map[string]string {
	files := map[string]string{"main.tf": "variable \"v\" {\n" + m.variable + "\n}\n", "terraform.tfvars": m.input}
	if m.output != "" {
		files["output.tf"] = "output \"got\" { value = " + m.output + " }\n"
	}
	if m.call != "" {
		files["call.tf"] = "module \"child\" {\nsource = \"./child\"\n" + m.call + "\n}\n"
		files["child/main.tf"] = ""
	}
	return files
}

// checkErrors provokes each error that stands in the row's first cell.
func checkErrors(t *testing.T, engine katatest.Engine, row katatest.Row) error {
	t.Helper()
	require.NotEmpty(t, row[0])
	for _, summary := range row[0] {
		require.NotEmpty(t, mistakes[summary], "add a mistake that provokes %q", summary)
		heading := regexp.MustCompile(`(?m)^(Error|Warning): ` + regexp.QuoteMeta(summary) + `\r?$`)
		for _, mistake := range mistakes[summary] {
			printed, err := run(t, engine, mistake.files(), "apply", "-auto-approve", "-input=false")
			if !heading.MatchString(printed) || (err == nil) != (summary == onlyWarning) {
				return fmt.Errorf("the page says %q, but for %+v the engine prints\n%s", summary, mistake, printed)
			}
		}
	}
	return nil
}

func TestEveryMistakeIsInTheCheatSheet(t *testing.T) {
	sheet := katatest.ReadPage(t, "docs/learners/cheatsheet.md").Text
	for summary := range mistakes {
		assert.Contains(t, sheet, "`"+summary+"`")
	}
}
