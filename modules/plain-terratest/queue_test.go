package queue_test

import (
	"os"
	"testing"

	"github.com/gruntwork-io/terratest/modules/files"
	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// optionsFor returns the options for a private copy of the module. Tests can then
// run in parallel, and no state file is left beside the source.
func optionsFor(t *testing.T, queue map[string]any) *terraform.Options {
	t.Helper()
	dir, err := files.CopyTerraformFolderToDest(".", t.TempDir(), "module")
	require.NoError(t, err)
	return &terraform.Options{
		TerraformDir: dir,
		// Where this is empty, Terratest looks for terraform, and then for tofu.
		TerraformBinary: os.Getenv("KATA_ENGINE"),
		Vars:            map[string]any{"queue": queue},
		NoColor:         true,
	}
}

func TestAGoodInputIsConvertedAndFilledIn(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, map[string]any{"name": "mail", "workers": "4"})
	// Use defer, and not t.Cleanup: the test's context has ended by the time that a cleanup runs.
	defer terraform.DestroyContext(t, t.Context(), options)

	terraform.InitAndApplyContext(t, t.Context(), options)

	// JSON keeps the types: 4 is not "4". OutputContext would turn both into the same string.
	queue := terraform.OutputJSONContext(t, t.Context(), options, "queue")
	assert.JSONEq(t, `{"name": "mail", "workers": 4, "ordered": false}`, queue)
}

func TestAWordIsNoNumberOfWorkers(t *testing.T) {
	t.Parallel()
	options := optionsFor(t, map[string]any{"name": "mail", "workers": "many"})
	terraform.InitContext(t, t.Context(), options)

	// A function whose name ends in E returns the error. A plan creates nothing, so there is nothing to destroy.
	_, err := terraform.PlanContextE(t, t.Context(), options)

	// Check which error it is, or a typo in the module would pass this test too.
	require.ErrorContains(t, err, "Invalid value for input variable")
	assert.ErrorContains(t, err, "var.queue")
}
