package solutions

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

func TestGivenShowsTheInputsOfTheFailingOutput(t *testing.T) {
	t.Parallel()
	const step = katatest.Step("02-collections")
	files := katatest.Overlay(katatest.Solved(t, step), katatest.Files{"outputs.tf": katatest.Starter(t, step)["outputs.tf"]})
	failure := katatest.Messages(katatest.Judge(t, step, files, katatest.Options{Only: "OnlyTwoCores"}))
	assert.Contains(t, failure, "given  limits = { cpu = 2.25, gpu = 2 }\n       tags = { rev = \"3\" }\nwant   is_rev_3 = true")
}

func TestEveryFailureOfASetOfPortsPointsAtIt(t *testing.T) {
	t.Parallel()
	const step = katatest.Step("07-boundary")
	files := katatest.Solved(t, step)
	files["variables.tf"] = []byte(strings.Join([]string{
		"variable \"tight\" {\n  type    = set(number)\n  default = [80]\n}", `variable "loose" { default = [80] }`, `variable "sizes" { default = {} }`,
	}, "\n"))
	failed := katatest.Judge(t, step, files, katatest.Options{}).Failed()
	assert.Greater(t, len(failed), 5)
	for _, spec := range failed {
		assert.True(t, strings.HasSuffix(spec.Message, "\nedit   steps/07-boundary/variables.tf:1\n"), "%s\n%s", spec.Name, spec.Message)
	}
}

func TestTheTipOnABareListDoesNotNameTheElementType(t *testing.T) {
	t.Parallel()
	const step = katatest.Step("07-boundary")
	files := katatest.Solved(t, step)
	files["variables.tf"] = []byte(strings.Replace(string(files["variables.tf"]), "list(number)", "list", 1))
	failure := katatest.Messages(katatest.Judge(t, step, files, katatest.Options{Only: "TightBlocks"}))
	assert.Contains(t, failure, "\ntip    A bare list means list(any)")
	assert.NotContains(t, failure, "number")
}
