package harness

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
)

// Main runs an exercise's specs; call it from TestMain. Under a plain `go test`
// it prints only the first failures, and where to go from there. With -v, -json
// or -run, every spec reports for itself. The verdicts are the same either way.
func Main(m *testing.M) {
	flag.Parse()
	asksForDetail := slices.ContainsFunc([]string{"test.run", "test.list", "test.bench", "test.fuzz"}, func(name string) bool {
		return flag.Lookup(name).Value.String() != ""
	})
	here, err := os.Getwd()
	if asksForDetail || testing.Verbose() || err != nil {
		m.Run()
		return
	}
	events, output, err := os.Pipe()
	if err != nil {
		m.Run()
		return
	}
	exercise := kata.ExerciseIn(here)
	collector, ending := verdict.Collector{Dir: exercise.Dir()}, make(chan string)
	go func() { ending <- collect(events, &collector) }()

	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout = output
	_ = flag.Set("test.v", "test2json") // package testing defines both
	m.Run()
	os.Stdout, os.Stderr = stdout, stderr
	output.Close()

	lastLines := <-ending
	fmt.Print(summarize(exercise, collector.Specs()), lastLines)
}

// Under -test.v=test2json, package testing begins each line of its own with this byte.
const framing = "\x16"

var (
	eventLine = regexp.MustCompile(`^` + framing + `\s*(?:===|---) (RUN|ATTR|PASS|FAIL|SKIP):? +(\S+) ?(\S*) ?(.*)`)
	lastLine  = regexp.MustCompile(`^` + framing + `(PASS|FAIL)$`)
)

// collect reads the run's events. It gives the closing PASS or FAIL, and whatever follows that.
func collect(events io.Reader, collector *verdict.Collector) (ending string) {
	for lines := bufio.NewReader(events); ; {
		line, err := lines.ReadString('\n')
		if ending != "" || lastLine.MatchString(strings.TrimSpace(line)) {
			ending += strings.TrimPrefix(line, framing)
		} else if event := eventLine.FindStringSubmatch(line); event != nil {
			collector.Add(verdict.Event{Action: strings.ToLower(event[1]), Test: event[2], Key: event[3], Value: event[4]})
		}
		if err != nil {
			return ending
		}
	}
}
