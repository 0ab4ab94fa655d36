//go:build bench && unix

package tests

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
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"tfkata/harness/katatest"
)

const (
	rounds       = 3
	pollInterval = 100 * time.Millisecond
	// Textbook Terratest is slow and has no target, so it runs once, on every so many cases.
	textbookStride = 5
)

// samples holds every round's seconds, by what was measured.
type samples map[string][]float64

// time records the time on the clock under name, and that of the processes which end meanwhile under name+" CPU".
func (s samples) time(name string, work func()) {
	start, used := time.Now(), childrensCPU()
	work()
	s[name] = append(s[name], time.Since(start).Seconds())
	s[name+" CPU"] = append(s[name+" CPU"], (childrensCPU() - used).Seconds())
}

func childrensCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage) // fails only for a wrong argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func (s samples) median(name string) float64 {
	sorted := slices.Sorted(slices.Values(s[name]))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// printRatio writes straight to standard output, since a benchmark's log is cut after ten lines.
func printRatio(name string, seconds, yardstick float64, target string) {
	fmt.Printf("%-42s %6.2f s / %6.2f s = %.2f  %s\n", name, seconds, yardstick, seconds/yardstick, target)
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
	cases := map[katatest.Exercise][]benchCase{}
	var all []benchCase
	for _, step := range steps {
		require.NoError(b, katatest.Solved(b, step).Write(filepath.Join(tree, step.Dir())))
		cases[step] = casesOf(b, step)
		all = append(all, cases[step]...)
	}
	ours := func() {
		spread(b, steps, func(step katatest.Exercise) error {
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
		times.time("ours", ours)
	}
	var sample []benchCase
	for few := range slices.Chunk(all, textbookStride) {
		sample = append(sample, few[0])
	}
	times.time("textbook", textbook(b, sample))
	wholeTextbook := times.median("textbook") * float64(len(all)) / float64(len(sample))
	times.time("native", nativeTests(b, cases))

	fmt.Printf("%d specs, %d cores, %s\n", len(all), runtime.GOMAXPROCS(0), katatest.Label(katatest.DefaultEngine(b)))
	printRatio("the curriculum to the floor", times.median("ours"), times.median("floor"), "target 0.30")
	printRatio("the same in processor time", times.median("ours CPU"), times.median("floor CPU"), "")
	printRatio("the curriculum to textbook Terratest", times.median("ours"), wholeTextbook, "")
	printRatio("the curriculum to terraform test", times.median("ours"), times.median("native"), "")
	b.ReportMetric(times.median("ours")/times.median("floor"), "ours/floor")
	b.ReportMetric(times.median("ours")/wholeTextbook, "ours/textbook")

	// Steps 2 to 6 are of the first one's kind. Step 7 calls modules, and step 8 is the largest.
	worst := 0.0
	for _, watched := range []struct {
		step   katatest.Exercise
		target string
	}{{"01-primitives", ""}, {"07-boundary", "target 0.45"}, {"08-contract", "target 0.40"}} {
		save, stepsFloor := measureWatch(b, tree, watched.step, func() func() { return floor(b, cases[watched.step]) })
		printRatio("a save in "+string(watched.step)+" to its floor", save, stepsFloor, watched.target)
		worst = max(worst, save/stepsFloor)
	}
	b.ReportMetric(worst, "worst-watch/floor")
	reportMemory(b, tree)
	b.ReportMetric(0, "ns/op")
}

// measureWatch returns the seconds from a save to its verdict, less the poll interval, and
// those of the exercise's floor. prepareFloor writes the floor's folders, and returns the work to time.
func measureWatch(
	b *testing.B, tree string, exercise katatest.Exercise, prepareFloor func() func(),
) (save, itsFloor float64) {
	b.Helper()
	cmd := watchCommand(b, tree, string(exercise))
	output, keys := startPlainWatch(b, cmd)
	output.await(b, "q: quit")
	times := samples{}
	for round := range 2 * rounds {
		if round%2 == 0 {
			times.time("floor", prepareFloor())
		}
		time.Sleep(rand.N(pollInterval))
		times.time("save", func() {
			note := katatest.Files{"note.tf": fmt.Append(nil, "# ", round)}
			require.NoError(b, note.Write(filepath.Join(tree, exercise.Dir())))
			output.await(b, "Enter: ")
		})
	}
	press(b, keys, "q")
	require.NoError(b, cmd.Wait())
	return times.median("save") - pollInterval.Seconds(), times.median("floor")
}

// peakMemory matches /proc/PID/status from "Name: kata" to "VmHWM: 20000 kB". A step's specs are named as "01-...".
var peakMemory = regexp.MustCompile(`(?s)^Name:\s+(kata|\d\d-|test2json).*VmHWM:\s+(\d+) kB`)

// reportMemory samples /proc, where there is one, while watch goes through every step.
func reportMemory(b *testing.B, tree string) {
	cmd := watchCommand(b, tree)
	require.NoError(b, cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	peaks := map[string]float64{}
	for len(ended) == 0 {
		processes, _ := filepath.Glob("/proc/[0-9]*/status")
		for _, process := range processes {
			content, _ := os.ReadFile(process)
			if found := peakMemory.FindStringSubmatch(string(content)); found != nil {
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
