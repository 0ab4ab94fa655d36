//go:build bench

package solutions

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"tfkata/harness/katatest"
)

const (
	rounds       = 5
	pollInterval = 100 * time.Millisecond
)

// samples holds every round's time, by what was measured.
type samples map[string][]time.Duration

func (s samples) time(name string, work func()) {
	start := time.Now()
	work()
	s[name] = append(s[name], time.Since(start))
}

func (s samples) median(name string) float64 {
	return slices.Sorted(slices.Values(s[name]))[len(s[name])/2].Seconds()
}

// spread does a job for each item, as many at a time as there are cores.
func spread[T comparable](b *testing.B, items []T, job func(T) error) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error { return job(item) })
	}
	require.NoError(b, group.Wait())
}

// BenchmarkCurriculum is described in docs/maintainers/performance.md.
func BenchmarkCurriculum(b *testing.B) {
	steps, tree := katatest.Steps(b), b.TempDir()
	cases := map[katatest.Step][]benchCase{}
	var all []benchCase
	for _, step := range steps {
		require.NoError(b, katatest.Solved(b, step).Write(filepath.Join(tree, step.Dir())))
		cases[step] = casesOf(b, step)
		all = append(all, cases[step]...)
	}
	ours := func() {
		spread(b, steps, func(step katatest.Step) error {
			result, err := katatest.Runner(b).Run(b.Context(), step, katatest.Options{Tree: tree})
			if err == nil && !result.Passed() {
				return fmt.Errorf("%s", katatest.Messages(result))
			}
			return err
		})
	}

	times := samples{}
	for range rounds {
		times.time("ours", ours)
		times.time("floor", floor(b, all))
		times.time("textbook", textbook(b, all))
		times.time("terraform test", nativeTests(b, cases))
	}
	b.Logf("%d specs, %d cores, %s, medians of %d rounds", len(all), runtime.GOMAXPROCS(0), katatest.Label(katatest.DefaultEngine(b)), rounds)
	for _, name := range []string{"ours", "floor", "textbook", "terraform test"} {
		b.Logf("%-15s %6.2f s", name, times.median(name))
	}
	b.ReportMetric(times.median("ours")/times.median("floor"), "ours/floor")
	b.ReportMetric(times.median("ours")/times.median("textbook"), "ours/textbook")

	worst := 0.0
	for _, step := range steps {
		worst = max(worst, measureWatch(b, tree, step, cases[step]))
	}
	b.ReportMetric(worst, "worst-watch/floor")
	reportMemory(b, tree)
	b.ReportMetric(0, "ns/op")
}

// measureWatch gives the time from a save to its verdict, less the poll interval, over the step's floor.
func measureWatch(b *testing.B, tree string, step katatest.Step, cases []benchCase) float64 {
	cmd := watchCommand(b, tree, string(step))
	output, keys := startPlainWatch(b, cmd)
	output.await(b, "q: quit")
	times := samples{}
	for round := range rounds {
		times.time("floor", floor(b, cases))
		time.Sleep(rand.N(pollInterval))
		times.time("save", func() {
			require.NoError(b, katatest.Files{"note.tf": fmt.Append(nil, "# ", round)}.Write(filepath.Join(tree, step.Dir())))
			output.await(b, "Enter: ")
		})
	}
	press(b, keys, "q")
	require.NoError(b, cmd.Wait())
	ratio := (times.median("save") - pollInterval.Seconds()) / times.median("floor")
	b.Logf("watch %-18s save to verdict %.2f s, floor %.2f s, ratio %.2f", step, times.median("save"), times.median("floor"), ratio)
	return ratio
}

// reportMemory samples /proc, where there is one, while watch goes through every step.
func reportMemory(b *testing.B, tree string) {
	cmd := watchCommand(b, tree)
	require.NoError(b, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	status, peaks := regexp.MustCompile(`(?s)^Name:\s+(kata|\d\d-|test2json).*VmHWM:\s+(\d+) kB`), map[string]float64{}
	for len(ended) == 0 {
		processes, _ := filepath.Glob("/proc/[0-9]*/status")
		for _, process := range processes {
			content, _ := os.ReadFile(process)
			if found := status.FindStringSubmatch(string(content)); found != nil {
				name := found[1]
				if strings.HasSuffix(name, "-") {
					name = "specs"
				}
				kilobytes, _ := strconv.ParseFloat(found[2], 64)
				peaks[name] = max(peaks[name], kilobytes/1000)
			}
		}
		time.Sleep(5 * time.Millisecond)
	}
	require.NoError(b, <-ended)
	for name, megabytes := range peaks {
		b.ReportMetric(megabytes, name+"-MB")
	}
}
