package explain_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// BenchmarkExplainMemory reports the peak memory of the text report of 1,000 modules, whose target is 150 MB.
func BenchmarkExplainMemory(b *testing.B) {
	dir := b.TempDir()
	require.NoError(b, repository(1000, 100).asBytes().Write(dir))
	for b.Loop() {
		command := exec.Command(katatest.Command(b), "explain", dir, "--recursive")
		require.NoError(b, command.Start())
		// The status has the peak so far until the process ends. Rusage would count this process's memory too.
		var peakMB float64
		for running := true; running; time.Sleep(5 * time.Millisecond) {
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid))
			_, figure, _ := strings.Cut(string(status), "VmHWM:")
			var kilobytes float64
			_, err := fmt.Sscan(figure, &kilobytes)
			peakMB, running = max(peakMB, kilobytes/1000), err == nil
		}
		require.NoError(b, command.Wait())
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(peakMB, "peak-MB")
		b.ReportMetric(peakMB/150, "peak/target")
	}
}
