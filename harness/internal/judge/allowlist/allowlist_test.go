package allowlist

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
)

type files = map[string]string

func check(given files) (*Module, error) {
	work := kata.Snapshot{Files: kata.Files{}}
	for name, content := range given {
		work.Files[name] = []byte(content)
	}
	return Check("steps/s", work, func(dir string) kata.Snapshot {
		if dir != "modules/shared" {
			return kata.Snapshot{}
		}
		return kata.Snapshot{Files: kata.Files{"main.tf": []byte(`variable "x" {}`)}}
	})
}

func call(source string) string { return "module \"m\" {\n  source = \"" + source + "\"\n}\n" }

func TestRefusals(t *testing.T) {
	t.Setenv("KATA_LANG", "en")
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"resource": {
			files{"a.tf": "\nresource \"terraform_data\" \"x\" {}"},
			`steps/s/a.tf:2: A step may not contain "resource"`,
		},
		"data":     {files{"a.tf": `data "a" "b" {}`}, `may not contain "data"`},
		"provider": {files{"a.tf": `provider "a" {}`}, `may not contain "provider"`},
		"check":    {files{"a.tf": `check "a" {}`}, `may not contain "check"`},
		"import":   {files{"a.tf": `import {}`}, `may not contain "import"`},
		"backend": {
			files{"a.tf": "terraform {\n  backend \"local\" {}\n}"}, `a.tf:2: A step may not contain "backend"`,
		},
		"encryption": {files{"a.tf": "terraform {\n  encryption {}\n}"}, `may not contain "encryption"`},
		"required_providers": {
			files{"a.tf": "terraform {\n  required_providers {}\n}"}, `may not contain "required_providers"`,
		},
		"experiments": {files{"a.tf": "terraform {\n  experiments = []\n}"}, `may not contain "experiments"`},
		"resource in JSON": {
			files{"a.tf.json": "{\n\"resource\": {}}"}, `a.tf.json:2: A step may not contain "resource"`,
		},
		"backend in JSON": {
			files{"a.tf.json": `[{"terraform": [{}, {"backend": {"local": {}}}]}]`}, `may not contain "backend"`,
		},
		"in an override": {files{"override.tf": `provider "a" {}`}, `override.tf:1: A step may not`},
		"in a child": {
			files{"a.tf": call("./c"), "c/b.tf": `provider "a" {}`}, `steps/s/c/b.tf:1: A step may not`,
		},

		"file":   {files{"a.tf": "locals {\n  a = file(\"x\")\n}"}, "a.tf:2: A step may not call file()"},
		"core::": {files{"a.tf": `locals { a = core::filebase64("x") }`}, "may not call filebase64()"},
		"in a heredoc": {
			files{"a.tf": "locals {\n a = <<E\n${fileset(\".\", \"*\")}\nE\n}"},
			"a.tf:3: A step may not call fileset()",
		},
		"templatestring": {
			files{"a.tf": `locals { a = templatestring(local.b, {}) }`}, "may not call templatestring()",
		},
		"call in JSON": {
			files{"a.tf.json": `{"locals": {"a": "${templatefile(\"x\", {})}"}}`}, "may not call templatefile()",
		},

		"registry source": {files{"a.tf": call("a/b/c")}, "a.tf:2: A module's source must be"},
		"absolute source": {files{"a.tf": call("/tmp")}, "source must be"},
		"another step":    {files{"a.tf": call("../t")}, "source must be"},
		"a solution":      {files{"a.tf": call("../../modules/../solutions/s")}, "source must be"},
		"by backslashes":  {files{"a.tf": call(`./c\\..\\..\\t`)}, "source must be"},
		"computed source": {files{"a.tf": call("./${var.x}")}, "source must be"},
		"computed in JSON": {
			files{"a.tf.json": `{"module": {"m": {"source": "./${var.x}"}}}`, "${var.x}/a.tf": ""}, "source must be",
		},
		"overridden source": {
			files{"a.tf": call("./c"), "c/a.tf": "", "z_override.tf": call("a/b/c")},
			"z_override.tf:2: A module's source",
		},
		"no source":      {files{"a.tf": `module "m" {}`}, "a.tf:1: A module's source"},
		"missing module": {files{"a.tf": call("../../modules/none")}, "modules/none, which holds no .tf file"},
		"circle": {
			files{"a.tf": call("./c"), "c/a.tf": call("../")}, "c/a.tf:2: This source leads back to steps/s",
		},

		"sensitive": {files{"a.tf": "variable \"v\" {\n  sensitive = true\n}"}, "a.tf:2: Remove sensitive"},
		"spare copy": {
			files{"main.tf": `variable "v" {}`, "main copy.tf": `variable "v" {}`},
			`steps/s/main copy.tf:1: variable "v" is also declared at steps/s/main.tf:1`,
		},
	} {
		_, err := check(c.files)
		assert.ErrorContains(t, err, c.want, name)
	}
}

func TestOnlyWhatIsCalledReachesTheEngine(t *testing.T) {
	module, err := check(files{
		"main.tf": "terraform {\n  required_version = \">= 1.3\"\n}\nvariable \"file\" {\n" +
			"  sensitive = false\n}\n" + call("./c"),
		"override.tf":    "variable \"file\" {}\nmodule \"m\" {}",
		"c/main.tf":      call("../../../modules/shared"),
		"spare/main.tf":  `resource "a" "b" {}`,
		"example.tfvars": "not even HCL",
	})
	require.NoError(t, err)
	assert.Equal(t, []string{"modules/shared/main.tf", "steps/s/c/main.tf", "steps/s/main.tf", "steps/s/override.tf"},
		module.Files.Names())
}

func TestAPositionLeadsToItsVariable(t *testing.T) {
	module, err := check(files{
		"a.tf.json": `{"variable": {"a": {"type": "any"}, "b": {"type": "any"}}}`,
		"main.tf":   call("./c"),
		"c/main.tf": "variable \"a\" {\n}\nlocals {}",
	})
	require.NoError(t, err)
	assert.Equal(t, "var.a", module.VariableAt("steps/s/a.tf.json", hcl.Pos{Line: 1, Column: 25}))
	assert.Equal(t, "var.b", module.VariableAt("steps/s/a.tf.json", hcl.Pos{Line: 1, Column: 47}))
	assert.Equal(t, "module.m.var.a", module.VariableAt("steps/s/c/main.tf", hcl.Pos{Line: 2, Column: 1}))
	assert.Empty(t, module.VariableAt("steps/s/c/main.tf", hcl.Pos{Line: 3, Column: 1}))
}
