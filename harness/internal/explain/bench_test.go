package explain_test

import (
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
	"tfkata/harness/katatest"
)

// writeLargeModule gives each variable three optional attributes, and a value
// of which one part is converted, one dropped and two defaulted.
func writeLargeModule(b *testing.B, variables int) string {
	var module, varFile strings.Builder
	for i := range variables {
		fmt.Fprintf(&module, `variable "queue_%d" {
  description = "The settings of one queue."
  type = object({
    label   = string
    depth   = optional(number, 100)
    durable = optional(bool, true)
    topics  = optional(list(string), ["all"])
  })
}
`, i)
		fmt.Fprintf(&varFile, "queue_%d = { label = \"q\", depth = \"%[1]d\", durabel = false }\n", i)
	}
	dir := b.TempDir()
	require.NoError(b, katatest.Files{"variables.tf": []byte(module.String()), "terraform.tfvars": []byte(varFile.String())}.Write(dir))
	return dir
}

// BenchmarkExplain times its rivals in turn, so that a busy machine slows all
// alike, and reports ratios of their medians.
func BenchmarkExplain(b *testing.B) {
	const rounds = 21
	explainModule := func(variables int) func() {
		dir := writeLargeModule(b, variables)
		return func() {
			report, err := explain.Module(b.Context(), dir, nil)
			require.NoError(b, err)
			require.Len(b, report.Findings, 4*variables)
		}
	}
	run := func(program string, args ...string) func() {
		return func() { require.NoError(b, exec.Command(program, args...).Run()) }
	}
	rivals := []func(){
		run(katatest.DefaultEngine(b).Path, "version"), explainModule(200), explainModule(2000),
		run(katatest.Command(b), "explain", writeLargeModule(b, 200)),
	}
	times := make([][]time.Duration, len(rivals))
	for b.Loop() {
		for range rounds {
			for i, rival := range rivals {
				runtime.GC()
				start := time.Now()
				rival()
				times[i] = append(times[i], time.Since(start))
			}
		}
	}
	median := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/2].Seconds() }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(0), "ms/engine-start")
	b.ReportMetric(median(1)/median(0), "200-variables/engine-start")
	b.ReportMetric(median(2)/median(1), "2000-variables/200-variables")
	b.ReportMetric(median(3)/median(0), "whole-command/engine-start")
}
