package explain_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/explain"
)

// repository is shaped like a collection of public modules. One module in ten is a library with many
// optional variables, and the others are its examples, which also call modules that are not installed.
// The first two examples have a typo.
func repository(modules, variables int) files {
	all := files{}
	for i := range modules {
		dir := fmt.Sprintf("service_%d/", i/10)
		if i%10 == 0 {
			var declarations strings.Builder
			for n := range variables {
				fmt.Fprintf(&declarations, "variable \"option_%d\" {\ntype = map(string)\ndefault = {}\n}\n", n)
			}
			all[dir+"variables.tf"] = declarations.String() + "variable \"zone\" { type = string }\n" +
				`variable "queue" { type = object({ depth = optional(number, 9), release = optional(string) }) }`
			continue
		}
		dir += fmt.Sprintf("examples/example_%d/", i%10)
		queue := `{ release = 2 }`
		if i <= 2 {
			queue = `{ detph = 1 }`
		}
		main := `variable "zone" {}`
		for _, name := range []string{"network", "keys", "logs"} {
			main += fmt.Sprintf("\nmodule %q { source = \"example/%[1]s/cloud\" }", name)
			main += call(
				name+"_service",
				"../..",
				"zone = var.zone\noption_1 = module.network.tags\nqueue = local.queue",
			)
		}
		all[dir+"main.tf"], all[dir+"locals.tofu"] = main, "locals { queue = "+queue+" }"
		all[dir+"terraform.tfvars"] = `zone = "a"`
	}
	return all
}

func TestALargeRepositoryReadsAtAGlance(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.NoError(t, repository(270, 3).asBytes().Write(dir))
	explainAll := func(all bool) (*explain.Report, string) {
		report, err := explain.Module(t.Context(), dir, explain.Options{Recursive: true, CountRoutine: !all})
		require.NoError(t, err)
		out, err := os.Create(filepath.Join(t.TempDir(), "report"))
		require.NoError(t, err)
		report.Print(console.On(out), false, all)
		require.NoError(t, out.Close())
		printed, err := os.ReadFile(out.Name())
		require.NoError(t, err)
		return report, string(printed)
	}
	_, brief := explainAll(false)
	assert.LessOrEqual(t, strings.Count(brief, "\n"), 150)
	assert.Equal(t, 2, strings.Count(brief, `did you mean "depth"`))
	assert.Equal(t, 1, strings.Count(brief, "as OpenTofu reads it"))
	for line := range strings.Lines(brief) {
		assert.Less(t, len(line), 700, line)
	}

	report, whole := explainAll(true)
	counts := map[explain.Kind]int{}
	for _, finding := range report.Findings {
		counts[finding.Kind]++
	}
	assert.Equal(t, 3*243, counts[explain.Unchecked])
	assert.Equal(t, counts[explain.Unchecked], strings.Count(whole, "not installed"))
	for _, kind := range []explain.Kind{explain.Unchecked, explain.Converted, explain.Defaulted, explain.Unknown} {
		listed := strings.Count(brief, "  "+string(kind)+"  ")
		assert.Regexp(t, fmt.Sprintf(`Not listed:.* %d %s\b`, counts[kind]-listed, kind), brief)
	}
}
