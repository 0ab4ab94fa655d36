package allowlist

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
)

const incidentDir = "modules/incidents/01-x"

// checkIn checks an exercise on a disk where every path under modules/ leads to a module.
func checkIn(dir string, given map[string]string) (*Module, error) {
	snapshot := kata.Snapshot{Files: kata.Files{"a.yaml": []byte("a: 1")}}
	for name, content := range given {
		snapshot.Files[name] = []byte(content)
	}
	return Check(dir, snapshot, func(dir string) kata.Snapshot {
		if dir == "modules/busy" {
			return kata.Snapshot{Files: kata.Files{"main.tf": []byte(resource(""))}}
		}
		return kata.Snapshot{Files: kata.Files{"main.tf": {}}}
	})
}

func resource(body string) string { return "resource \"terraform_data\" \"r\" {\n" + body + "\n}\n" }
func local(expr string) string    { return "locals {\n  a = " + expr + "\n}\n" }

func TestNoExerciseCallsAnIncident(t *testing.T) {
	for _, spelling := range []string{
		"incidents/02-y", "mine/02-y", "incidents/\u200c02-y", "incidents/02-y/child", "Incidents/02-y", "INCIDENTS/02-y", "incidentſ/02-y",
		"ıncidents/02-y",
		"shared/../incidents/02-y", "/incidents//02-y/", `incidents\\02-y`, "incidents./02-y", "incidents /02-y",
		"INCIDE~1/02-y",
		"incidents::$INDEX_ALLOCATION/02-y", "inci\u200cdents/02-y",
	} {
		for dir, toModules := range map[string]string{"steps/s": "../../modules/", incidentDir: "../../"} {
			_, err := checkIn(dir, files{"a.tf": call(toModules + spelling)})
			assert.ErrorContains(t, err, dir+"/a.tf:2: ", spelling)
		}
	}
	_, err := checkIn("steps/s", files{"a.tf": call("../../modules/incidents-2")})
	assert.NoError(t, err)
}

func TestAStepGainsNothingFromTheIncidents(t *testing.T) {
	for _, content := range []string{
		resource(""), local(`file("a.yaml")`), "moved {}", `output "o" { sensitive = true }`,
	} {
		_, err := checkIn("steps/s", files{"a.tf": content})
		assert.ErrorContains(t, err, "steps/s/a.tf:", content)
	}
}

func TestWhatAnIncidentMayHold(t *testing.T) {
	module, err := checkIn(incidentDir, files{
		"main.tf": call("./c") + local(`[file("a.yaml"), core::file("./c/b.yml"), `+
			`file("${path.module}/a.yaml"), [for p in [1] : file("v.tfvars")]]`) +
			resource("count = 1\ninput = 1\ntriggers_replace = 2\nlifecycle {\nignore_changes = all\n"+
				"precondition {}\n}") + "moved {\nfrom = a.b\nto = a.c\n}",
		"override.tf": resource("input = 2"),
		"secret.tf": "variable \"v\" { sensitive = true }\noutput \"o\" { sensitive = true }\n" +
			"locals { b = [sensitive(1), nonsensitive(var.v), issensitive(var.v)] }",
		"j.tf.json": `{"resource": {"terraform_data": {"j": {"input": "${file(\"${path.module}/a.yaml\")}"}}}}`,
		"c/main.tf": local(`[file("${path.module}/b.yml"), file("${path.module}/../a.yaml"), ` +
			`file("${path.root}/a.yaml"), file("a.yaml")]`),
		"c/b.yml": "\uFEFFbase: &base { a: 1 }\r\nother: { <<: *base }\r\ndeep: " + strings.Repeat("[", 99) + "1" +
			strings.Repeat("]", 99),
		"v.tfvars":   "a = 1",
		"wide.yaml":  "a:\n\u3000b: 1\nc:\td",
		"empty.yaml": "",
	})
	require.NoError(t, err)
	assert.Len(t, module.Files, 10)
}

func TestWhatAnIncidentMayNotHold(t *testing.T) {
	t.Setenv("KATA_LANG", "en")
	inJSON := func(body string) string { return `{"resource": {"terraform_data": {"r":` + "\n" + body + `}}}` }
	aliases := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprint("*a", i, ", "), 9))
	}
	for _, c := range []struct{ name, content, want string }{
		{"a.tf", resource(`provisioner "local-exec" {}`), `a.tf:2: A terraform_data may not contain "provisioner"`},
		{"a.tf", resource(`connection {}`), `a.tf:2: A terraform_data may not contain "connection"`},
		{"a.tf", resource(`provider = other`), `a.tf:2: A terraform_data may not contain "provider"`},
		{"a.tf", resource(`dynamic "provisioner" {}`), `a.tf:2: A terraform_data may not contain "dynamic"`},
		{"a.tf", resource("_ {\nprovisioner \"file\" {}\n}"), `a.tf:2: A terraform_data may not contain "_"`},
		{
			"a.tf", resource("lifecycle {\naction_trigger {}\n}"),
			`a.tf:3: A terraform_data may not contain "action_trigger"`,
		},
		{"z_override.tf", resource(`provisioner "local-exec" {}`), `z_override.tf:2: A terraform_data may not`},
		{
			"a.tf.json", inJSON(`{"provisioner": [{"local-exec": {}}]}`),
			`a.tf.json:2: A terraform_data may not contain "provisioner"`,
		},
		{"a.tf.json", inJSON(`[{}, {"connection": {}}]`), `a.tf.json:2: A terraform_data may not contain "connection"`},
		{
			"a.tf", "\nresource \"null_resource\" \"r\" {}",
			`a.tf:2: This exercise may not contain resource "null_resource"`,
		},
		{"a.tf", `data "terraform_remote_state" "r" {}`, `a.tf:1: This exercise may not contain "data"`},
		{"a.tf", `variable "v" { ephemeral = true }`, `a.tf:1: Remove ephemeral`},
		{"a.tf", `removed {}`, `a.tf:1: This exercise may not contain "removed"`},
		{"a.tf", `import {}`, `a.tf:1: This exercise may not contain "import"`},
		{"a.tf", "terraform {\nbackend \"local\" {}\n}", `a.tf:2: This exercise may not contain "backend"`},
		{"a.tf", resource("") + resource(""), `a.tf:4: terraform_data.r is also declared`},
		{"a.tf", call("../../busy"), `modules/busy/main.tf:1: A step may not contain "resource"`},

		{"a.tf", local(`file("b.yaml")`), "a.tf:2: The exercise has no file named b.yaml"},
		{"a.tf", local(`filebase64("a.yaml")`), "a.tf:2: This call of filebase64()"},
		{"a.tf", local(`templatefile("a.yaml", {})`), "a.tf:2: This call of templatefile()"},
		{"a.tf.json", inJSON(`{"input": "${file(\"../a.yaml\")}"}`), "a.tf.json:2: This call of file()"},
		{"a.tf.json", inJSON(`{"input": {"${file(var.x)}": 1}}`), "a.tf.json:2: This call of file()"},

		{"b.yaml", aliases, "b.yaml:5: With its aliases expanded"},
		{"b.yaml", "a: 1\nb: &b [*b]", "b.yaml:2: This is nested deeper"},
		{
			"b.yaml", "a: 1\n---\n" + strings.Repeat("[", 101) + strings.Repeat("]", 101),
			"b.yaml:3: This is nested deeper",
		},
		{"b.yaml", strings.Repeat("[", 60_000), "b.yaml:1: This is not valid YAML"},
		{"b.yml", "a:\n  b: 1\n\tc: 2", "b.yml:3: There is a tab"},
		{"b.yml", "a:\r\n  - 1\r\n  \t- 2\r\n", "b.yml:3: There is a tab"},
		{"b.yml", "a:\n  b: 1\n  c:\u30002\n  d: 3", "b.yml:3: There is a full-width space"},
		{"b.yml", "a:\n\u00a0 b: 1\n  c: 2", "b.yml:2: There is a no-break space"},
		{"b.yml", "a: 1\nb: c: d", "b.yml:2: This is not valid YAML"},
		{"b.yaml", "a: 1\n# \x93\xfa\x96\x7b", "b.yaml:2: This line is not UTF-8"},
		{"callers/a.tfvars", "\na = " + strings.Repeat("[", 101), "a.tfvars:2: This is nested deeper"},
	} {
		_, err := checkIn(incidentDir, files{c.name: c.content})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestAnIncidentReadsOnlyItsOwnFilesByALiteralPath(t *testing.T) {
	t.Setenv("KATA_LANG", "en")
	for _, expr := range []string{
		`file("/a.yaml")`, `file("~/a.yaml")`, `file("~/../a.yaml")`, `file("../01-x/a.yaml")`, `file("c\\..\\a.yaml")`,
		`file("C:a.yaml")`,
		`file("${path.module}/../a.yaml")`, `file("${path.module}./a.yaml")`, `file("${path.cwd}/a.yaml")`,
		`file("/${path.module}/a.yaml")`,
		`file("a.tf")`, `file("terraform.tfstate")`, `file(var.name)`, `file("${var.dir}/a.yaml")`,
		`file(["a.yaml"]...)`, `file()`,
		`file("%{if true}/%{endif}a.yaml")`, `[file("a.yaml"), file(var.name)]`, `provider::other::file("a.yaml")`,
		`[for path in [{ module = "/x" }] : file("${path.module}/a.yaml")]`,
		`"%{for path in var.x}${file("${path.root}/a.yaml")}%{endfor}"`,
	} {
		_, err := checkIn(incidentDir, files{"a.tf": local(expr), "~/a.yaml": ""})
		assert.ErrorContains(t, err, incidentDir+"/a.tf:2: This call of file()", expr)
	}
}
