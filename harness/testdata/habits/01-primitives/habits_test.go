// Package habits uses the harness as people who know Terratest would. The tests
// of package harness run it on the first step's starter, whose variables have no type.
package habits

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness"
)

var valid = harness.Inputs(`
	name     = "api"
	replicas = 2
	debug    = false
`)

func TestRetryableErrors(t *testing.T) {
	t.Parallel()
	options := terraform.WithDefaultRetryableErrors(t, valid.Without(t, "name"))
	harness.Rejects(t, options, harness.AsMissing("name"))
}

func TestClone(t *testing.T) {
	t.Parallel()
	options, err := valid.With(t, `replicas = 3`).Clone()
	require.NoError(t, err)
	harness.Accepts(t, options, `replicas = 3`)
}

func TestOutputAfterAccepts(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `name = "$${shop}"`)
	harness.Accepts(t, options, `replicas = 2`)
	assert.Equal(t, "${shop}", terraform.OutputContext(t, t.Context(), options, "name"))
}

func TestOwnVars(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "name")
	options.Vars = map[string]any{"name": "from a flag"}
	harness.Accepts(t, options, `name = "from a flag"`)
}

func TestOwnEnvVars(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "name")
	options.EnvVars = map[string]string{"TF_VAR_name": "from the environment"}
	harness.Accepts(t, options, `name = "from the environment"`)
}

func TestOwnFile(t *testing.T) {
	t.Parallel()
	options := valid.Without(t, "name")
	require.NoError(t, os.WriteFile(filepath.Join(options.TerraformDir, "a.auto.tfvars"), []byte(`name = "from a file"`), 0o666))
	harness.Accepts(t, options, `name = "from a file"`)
}

func TestSharedOptions(t *testing.T) {
	t.Parallel()
	options := valid.With(t, `replicas = 3`)
	for _, want := range []string{"replicas=3", "replicas=4", "debug=false"} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			harness.Accepts(t, options, want)
		})
	}
}

func TestLongMessage(t *testing.T) {
	t.Parallel()
	options := valid.With(t, strings.Repeat("name = \"型 型\"\n", 1000))
	harness.Accepts(t, options, `replicas = 5`)
}

func TestWithoutParallel(t *testing.T) {
	harness.Accepts(t, valid.With(t, `replicas = 6`), `replicas = 6`)
}
