package allowlist

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
)

const briefDir = "modules/briefs/01-x"

func checkTestFiles(given files) (*Tests, error) {
	snapshot := kata.Snapshot{Files: kata.Files{}}
	for name, content := range given {
		snapshot.Files[name] = []byte(content)
	}
	return CheckTests(briefDir, snapshot)
}

func runWith(body string) string { return "run \"r\" {\n" + body + "\n}\n" }

func TestWhatATestFileMayHold(t *testing.T) {
	tests, err := checkTestFiles(files{
		"a.tftest.hcl":       "\ufeffvariables {\r\n  a = 1\r\n}\r\n" + runWith("command = plan\nexpect_failures = [var.a]"),
		"tests/b.tftest.hcl": runWith("variables { a = 2 }\nassert {\ncondition = output.a == 2\nerror_message = \"\"\n}"),
		"terraform.tfvars":   "a = 3",
		"main.tf":            `provider "not looked at" {`,
	})
	require.NoError(t, err)
	assert.Equal(t,
		[]string{briefDir + "/a.tftest.hcl", briefDir + "/terraform.tfvars", briefDir + "/tests/b.tftest.hcl"},
		tests.Files.Names())
	assert.Equal(t, []Run{
		{File: briefDir + "/a.tftest.hcl", Name: "r", Line: 4, ExpectsFailure: true},
		{File: briefDir + "/tests/b.tftest.hcl", Name: "r", Line: 1},
	}, tests.Runs)
}

func TestARefusalInATestFileHasItsLine(t *testing.T) {
	for content, reason := range map[string]string{
		runWith(`module { source = "/" }`):                      `may not contain "module"`,
		runWith(`providers = {}`):                               `may not contain "providers"`,
		runWith(`plan_options {}`):                              `may not contain "plan_options"`,
		runWith(`override_module {}`):                           `may not contain "override_module"`,
		runWith(`variables { a = file("main.tf") }`):            "may not contain file()",
		runWith(`variables { a = core::fileset(".", "*") }`):    "may not contain fileset()",
		runWith(`variables { a = "${templatefile("a", {})}" }`): "may not contain templatefile()",
		runWith(`variables = { a = 1 }`):                        "Did you mean to define a block",
		runWith(`variables { a = }`):                            "Invalid expression",
		"\nprovider \"p\" {}":                                   `may not contain "provider"`,
		"\nmock_provider \"p\" {}":                              `may not contain "mock_provider"`,
		"\noverride_resource {}":                                `may not contain "override_resource"`,
		"\ntest { parallel = true }":                            `may not contain "test"`,
	} {
		_, err := checkTestFiles(files{"a.tftest.hcl": content})
		assert.ErrorContains(t, err, briefDir+"/a.tftest.hcl:2: ", content)
		assert.ErrorContains(t, err, reason, content)
	}
}

func TestATestFileThatAnEngineWouldPassOverIsRefused(t *testing.T) {
	for _, name := range []string{
		"test/a.tftest.hcl", "tests/more/a.tftest.hcl", "a.tofutest.hcl", "a.tftest.json", "a.tftest", "a.test.hcl",
	} {
		_, err := checkTestFiles(files{name: runWith("")})
		assert.ErrorContains(t, err, name+":1: A test file must be named *.tftest.hcl")
	}
	_, err := checkTestFiles(files{"a.tftest.hcl": "# later"})
	assert.ErrorContains(t, err, "There is no run block")
}

func TestAnUnusableFileFailsOnlyWhatReadsIt(t *testing.T) {
	withRefused := func(name string) kata.Snapshot {
		return kata.Snapshot{
			Files:   kata.Files{"a.tf": nil, "a.tftest.hcl": []byte(runWith(""))},
			Refused: []safehcl.Problem{{File: name, Reason: "unusable"}},
		}
	}
	_, err := CheckTests(briefDir, withRefused("b.tf"))
	require.NoError(t, err)
	_, err = CheckTests(briefDir, withRefused("b.tftest.hcl.txt"))
	require.ErrorContains(t, err, "unusable")

	module, err := Check(briefDir, withRefused("b.tftest.hcl"), nil)
	require.NoError(t, err)
	assert.Equal(t, []string{briefDir + "/a.tf"}, module.Files.Names(), "a batch would run the learner's tests too")
}
