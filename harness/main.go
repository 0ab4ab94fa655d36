package harness

import (
	"flag"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"
)

// summaryVariable makes a test program the summarizer of another, instead of running its specs.
const summaryVariable = "KATA_SUMMARIZE"

func init() {
	if os.Getenv(summaryVariable) != "" {
		summarize(os.Stdin, os.Stdout)
		os.Exit(0)
	}
}

// isSummarized is true while the specs' output goes to a summarizer.
var isSummarized bool

// Main runs an exercise's specs; call it from TestMain. Under a plain `go test` it prints only the
// first failures, whatever the specs say in words of their own, and where to go from there. With
// -v, -json or -run, every spec reports for itself. The verdicts are the same either way.
func Main(m *testing.M) {
	flag.Parse()
	isSet := func(name string) bool { return flag.Lookup("test."+name).Value.String() != "" }
	if testing.Verbose() || slices.ContainsFunc([]string{"run", "list", "bench", "fuzz"}, isSet) {
		m.Run()
		return
	}
	summarizer, events, err := startSummarizer()
	if err != nil {
		m.Run() // the output is longer, but nothing is lost
		return
	}
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, isSummarized = events, true
	_ = flag.Set("test.v", "test2json") // package testing defines it
	m.Run()
	os.Stdout, os.Stderr, isSummarized = stdout, stderr, false
	events.Close()
	_ = summarizer.Wait() // it has no part in the verdict
}

// startSummarizer starts this program once more. A goroutine would die with an os.Exit
// or a panic, and take along the very output that explains it.
func startSummarizer() (summarizer *exec.Cmd, events *os.File, err error) {
	program, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	input, events, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer input.Close()
	summarizer = exec.Command(program)
	summarizer.Env = append(summarizer.Environ(), summaryVariable+"=1")
	summarizer.Stdin, summarizer.Stdout, summarizer.Stderr = input, os.Stdout, os.Stderr
	return summarizer, events, summarizer.Start()
}

// log adds rows to the spec's output. A summary takes what it needs from the verdicts instead.
func (s spec) log(rows string) {
	if !isSummarized {
		_, _ = io.WriteString(s.t.Output(), rows)
	}
}
