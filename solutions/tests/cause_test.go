package tests

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

func TestGivenShowsTheInputsOfTheFailingOutput(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("02-collections")
	files := katatest.Overlay(katatest.Solved(t, step),
		katatest.Files{"outputs.tf": katatest.Starter(t, step)["outputs.tf"]})
	failure := katatest.Messages(katatest.Judge(t, step, files, katatest.Options{Only: "OnlyTwoCores"}))
	assert.Contains(t, failure, "given  limits = { cpu = 2.25, gpu = 2 }\n       tags = { rev = \"3\" }\n"+
		"want   is_rev_3 = true")
}

func TestEveryFailureOfASetOfPortsPointsAtIt(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("07-boundary")
	files := katatest.Solved(t, step)
	files["variables.tf"] = []byte(strings.Join([]string{
		"variable \"tight\" {\n  type    = set(number)\n  default = [80]\n}", `variable "loose" { default = [80] }`,
		`variable "sizes" { default = {} }`,
	}, "\n"))
	failed := katatest.Judge(t, step, files, katatest.Options{}).Failed()
	assert.Greater(t, len(failed), 5)
	for _, spec := range failed {
		assert.True(t, strings.HasSuffix(spec.Message, "\nedit   steps/07-boundary/variables.tf:1\n"), "%s\n%s",
			spec.Name, spec.Message)
	}
}

func TestTheTipOnABareListDoesNotNameTheElementType(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("07-boundary")
	files := katatest.Solved(t, step)
	files["variables.tf"] = []byte(strings.Replace(string(files["variables.tf"]), "list(number)", "list", 1))
	failure := katatest.Messages(katatest.Judge(t, step, files, katatest.Options{Only: "TightBlocks"}))
	assert.Contains(t, failure, "\ntip    A bare list means list(any)")
	assert.NotContains(t, failure, "number")
}

// withRules is step 8's solution with other rules. Their conditions stand on lines 3, 7, 11 and so on.
func withRules(t *testing.T, conditions ...string) katatest.Files {
	files := katatest.Solved(t, "08-contract")
	_, body, _ := strings.Cut(string(files["variables.tf"]), "{\n")
	shape, _, _ := strings.Cut(body, "validation {")
	var rules string
	for _, condition := range conditions {
		rules += "validation {\ncondition = " + condition + "\nerror_message = \"No.\"\n}\n"
	}
	files["variables.tf"] = []byte("variable \"platform\" {\n" + rules + shape + "}\n")
	return files
}

func TestAFailureOfStep8PointsAtTheRuleThatIsMeant(t *testing.T) {
	t.Parallel()
	files := withRules(t,
		`contains(["dev", "staging", "prod"], lower(var.platform.environment))`,
		`var.platform.zones != []`,
		`alltrue([for s in var.platform.services : can(s.port >= 1024 && s.port <= 65535)])`)
	failed := katatest.Judge(t, "08-contract", files, katatest.Options{Only: "TestRule"}).Failed()
	endings := map[string]string{
		"TestRule1Environment": "accepted\nedit   steps/08-contract/variables.tf:3\n",
		"TestRule2Zones":       "use length(x).\nedit   steps/08-contract/variables.tf:7\n",
		"TestRule3Port":        "try(CONDITION, false).\nedit   steps/08-contract/variables.tf:11\n",
		"TestRule4Path":        "accepted\nedit   steps/08-contract/variables.tf:1\n", // it is not written yet
	}
	seen := map[string]bool{}
	for _, spec := range failed {
		if rule, _, isCase := strings.Cut(spec.Name, "/"); isCase {
			seen[rule] = true
			assert.True(t, strings.HasSuffix(spec.Message, endings[rule]), "%s\n%s", spec.Name, spec.Message)
		}
	}
	assert.Len(t, seen, len(endings))
}

func TestARuleThatBlocksEverythingGetsATip(t *testing.T) {
	t.Parallel()
	// Where the engine finds the rule false without any input, the place is the block and not its condition.
	for condition, advice := range map[string]string{
		`try(alltrue([for s in var.platform.services : 1024 <= s.port <= 65535]), false)`: "Comparisons do not chain",
		`try(var.platform.port >= 1024, false)`:                                           "By the type, var.platform has no attribute port",
	} {
		result := katatest.Judge(t, "08-contract", withRules(t, condition), katatest.Options{Only: "Rule3Port/Lowest"})
		assert.Regexp(t, "\ntip    "+advice+".*\nedit   steps/08-contract/variables.tf:[23]\n", katatest.Messages(result))
	}
}
