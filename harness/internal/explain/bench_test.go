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

// largeModule returns each variable three optional attributes, and a value of
// which one part is converted, one dropped and two defaulted.
func largeModule(variables int) (declarations string, values []string) {
	var module strings.Builder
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
		values = append(values, fmt.Sprintf("queue_%d = { label = \"q\", depth = \"%[1]d\", durabel = false }", i))
	}
	return module.String(), values
}

func writeLargeModule(b *testing.B, variables int) string {
	declarations, values := largeModule(variables)
	return files{"variables.tf": declarations, "terraform.tfvars": strings.Join(values, "\n")}.write(b)
}

// writeFollowedModule sends the same values through locals, merge and a wrapper.
func writeFollowedModule(b *testing.B, variables int) string {
	declarations, values := largeModule(variables)
	var outer, inner, wrapper strings.Builder
	for i := range variables {
		fmt.Fprintf(&outer, "queue_%d = merge({}, local.queue_%[1]d)\n", i)
		fmt.Fprintf(&inner, "queue_%d = var.queue_%[1]d\n", i)
		fmt.Fprintf(&wrapper, "variable \"queue_%d\" {}\n", i)
	}
	return files{
		"main.tf": "locals {\n" + strings.Join(
			values,
			"\n",
		) + "\n}" + call(
			"m",
			"wrapper",
			outer.String(),
		),
		"wrapper/main.tf":       wrapper.String() + call("inner", "inner", inner.String()),
		"wrapper/inner/main.tf": declarations,
	}.write(b)
}

// BenchmarkExplain times its rivals in turn, so that a busy machine slows all
// alike, and reports ratios of their medians.
func BenchmarkExplain(b *testing.B) {
	const rounds = 21
	explainModule := func(write func(*testing.B, int) string, variables int) func() {
		dir := write(b, variables)
		return func() {
			report, err := explain.Module(b.Context(), dir, explain.Options{})
			require.NoError(b, err)
			require.Len(b, report.Findings, 4*variables)
		}
	}
	run := func(program string, args ...string) func() {
		return func() { require.NoError(b, exec.Command(program, args...).Run()) }
	}
	rivals := []func(){
		run(
			katatest.DefaultEngine(b).Path,
			"version",
		),
		explainModule(writeLargeModule, 200),
		explainModule(writeLargeModule, 2000),
		run(katatest.Command(b), "explain", writeLargeModule(b, 200)),
		explainModule(writeFollowedModule, 200),
		explainModule(writeFollowedModule, 2000),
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
	b.ReportMetric(median(4)/median(0), "200-followed/engine-start")
	b.ReportMetric(median(5)/median(4), "2000-followed/200-followed")
}
