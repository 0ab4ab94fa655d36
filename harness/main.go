package harness

import (
	"errors"
	"flag"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"tfkata/harness/internal/kata"
)

// summaryVariable makes a test program the summarizer of another, instead of running its specs.
// The summarizer also removes the other's temporary directory, however that program ends.
const summaryVariable = "KATA_SUMMARIZE"

func init() {
	if os.Getenv(summaryVariable) != "" {
		signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE) // it ends with its input
		summarize(os.Stdin, os.Stdout)
		if len(os.Args) == 2 {
			kata.RemoveScratch(os.Args[1])
		}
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
	isPlain := !testing.Verbose() && !slices.ContainsFunc([]string{"run", "list", "bench", "fuzz"}, isSet)
	if !isPlain && strings.HasPrefix(filepath.Base(os.TempDir()), kata.ScratchPrefix) {
		m.Run() // the runner tidies up after us
		return
	}
	summarizer, events, err := startSummarizer()
	if err != nil {
		m.Run() // the output is longer, but nothing is lost
		return
	}
	stdout, stderr := os.Stdout, os.Stderr
	if isPlain {
		os.Stdout, isSummarized = events, true
		_ = flag.Set("test.v", "test2json") // package testing defines it
	}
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
	scratch := ""
	if filepath.IsAbs(os.TempDir()) { // the session deals with a TMPDIR that is relative or unusable
		scratch, _ = kata.NewScratch()
	}
	summarizer = exec.Command(program, scratch)
	summarizer.Env = append(summarizer.Environ(), summaryVariable+"=1")
	summarizer.Stdin, summarizer.Stdout, summarizer.Stderr = input, os.Stdout, os.Stderr
	if err := summarizer.Start(); err != nil || scratch == "" {
		os.Remove(scratch)
		return summarizer, events, err
	}
	return summarizer, events, errors.Join(os.Setenv("TMPDIR", scratch), os.Setenv("TMP", scratch))
}

// log adds rows to the spec's output. A summary takes what it needs from the verdicts instead.
func (s spec) log(rows string) {
	if !isSummarized {
		_, _ = io.WriteString(s.t.Output(), rows)
	}
}
