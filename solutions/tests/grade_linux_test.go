package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// BenchmarkGrade grades whole classes. A variant is one way to answer every
// step; half of the variants are wrong, since failures are what fills memory.
// In the last class no two answers are alike.
func BenchmarkGrade(b *testing.B) {
	mustRun(b, gradeCommand(b, benchClass(b, 1, 1))) // compiles the specs
	for _, class := range []struct{ submissions, variants int }{{20, 4}, {200, 4}, {200, 40}, {200, 200}} {
		b.Run(fmt.Sprintf("submissions=%d/variants=%d", class.submissions, class.variants), func(b *testing.B) {
			dir := benchClass(b, class.submissions, class.variants)
			output := filepath.Join(b.TempDir(), "grades.json")
			steps := len(katatest.Steps(b))
			var cpu time.Duration
			var peak float64
			for b.Loop() {
				cmd := gradeCommand(b, dir, "--format", "json", "--output", output)
				require.NoError(b, cmd.Start())
				ended := make(chan error, 1)
				go func() { ended <- cmd.Wait() }()
				for len(ended) == 0 {
					peak = max(peak, peakMegabytes(cmd.Process.Pid))
					time.Sleep(10 * time.Millisecond)
				}
				require.NoError(b, <-ended)
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			answers := float64(b.N * class.variants * steps)
			b.ReportMetric(b.Elapsed().Seconds()/answers, "s/answer")
			b.ReportMetric(cpu.Seconds()/answers, "cpu-s/answer")
			b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
			b.ReportMetric(peak, "grader-MB")
			require.Less(b, peak, 300.0, "the grader's memory in MB")

			total := 0
			for _, submission := range decodeGrades(b, []byte(readText(b, output))).Submissions {
				total += submission.Score
			}
			require.Equal(b, class.submissions/2*10*steps, total)
		})
	}
}

func benchClass(b *testing.B, submissions, variants int) string {
	class := b.TempDir()
	for _, step := range katatest.Steps(b) {
		answers := []katatest.Files{katatest.Solved(b, step), katatest.Starter(b, step)}
		for i := range submissions {
			variant := katatest.Files{"notes.tf": fmt.Appendf(nil, "# variant %d\n", i%variants)}
			submit(
				b,
				filepath.Join(class, fmt.Sprintf("student-%03d", i)),
				step,
				katatest.Overlay(answers[i%2], variant),
			)
		}
	}
	return class
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

// peakMegabytes is the process's own. What wait reports would take in its children.
func peakMegabytes(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)) // it may just have ended
	found := highWaterMark.FindSubmatch(status)
	if found == nil {
		return 0
	}
	kilobytes, _ := strconv.ParseFloat(string(found[1]), 64)
	return kilobytes / 1000
}
