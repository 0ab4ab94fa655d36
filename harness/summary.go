package harness

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Under -test.v=test2json, package testing begins each line of its own with this byte.
const framing = "\x16"

var (
	// As in "=== ATTR  TestName fault wrong" or "--- FAIL: TestName (0.01s)".
	eventLine = regexp.MustCompile(`^\s*(?:===|---) ([A-Z]+):? +(\S*) ?(\S*) ?(.*)`)
	// As in "    my_test.go:12: too wide", from t.Log or t.Error. Its further lines are indented twice as far.
	logLine = regexp.MustCompile(`^    \S.*\.go:\d+: `)
)

// summary gathers a run that is printed as for test2json.
type summary struct {
	verdict.Collector
	// logs holds what each test has logged, until it passes. speaker is the test whose lines are coming.
	logs    map[string]string
	speaker string
	inALog  bool
}

// summarize turns a run's output into that of a plain `go test`. What a test has
// logged is printed unless it passed, and all other foreign output as it comes.
func summarize(run io.Reader, out io.Writer) {
	here, _ := os.Getwd() // without it, the specs fail for the same reason
	s := summary{logs: map[string]string{}}
	for lines := bufio.NewReader(run); ; {
		line, err := lines.ReadString('\n')
		foreign, own, _ := strings.Cut(line, framing) // the former need not end its line
		if !s.addToLog(foreign) {
			fmt.Fprint(out, foreign)
		}
		if own == "PASS\n" || own == "FAIL\n" || err != nil {
			fmt.Fprint(out, s.text(kata.ExerciseIn(here)), own)
			_, _ = io.Copy(out, lines) // such as the coverage
			return
		}
		s.addEvent(own)
	}
}

func (s *summary) addToLog(line string) bool {
	s.inALog = logLine.MatchString(line) || s.inALog && strings.HasPrefix(line, "        ")
	if s.inALog {
		s.logs[s.speaker] += strings.TrimPrefix(line, "    ")
	}
	return s.inALog
}

func (s *summary) addEvent(line string) {
	parts := eventLine.FindStringSubmatch(line)
	if parts == nil {
		return
	}
	event := verdict.Event{Action: strings.ToLower(parts[1]), Test: parts[2], Key: parts[3], Value: parts[4]}
	s.Add(event)
	s.speaker = event.Test
	if event.Action == "pass" || event.Action == "skip" {
		delete(s.logs, event.Test)
	}
}

// text is empty where no spec failed.
func (s *summary) text(exercise kata.Exercise) string {
	failed := slices.DeleteFunc(s.Specs(), func(spec verdict.Spec) bool { return spec.Fault == "" })
	shown, isTheLearners := firstFailures(failed)
	var text strings.Builder
	more := 0
	for _, spec := range failed {
		if slices.Contains(shown, spec) || s.logs[spec.Name] != "" {
			text.WriteString(failureText(spec.Name, s.logs[spec.Name]+spec.Message))
			delete(s.logs, spec.Name)
		} else {
			more++
		}
	}
	// These are of tests that only group others, or that an os.Exit or a panic has cut short.
	for _, name := range slices.Sorted(maps.Keys(s.logs)) {
		text.WriteString(failureText(name, s.logs[name]))
	}
	if !isTheLearners {
		return text.String()
	}
	if more > 0 {
		text.WriteString(console.Row(message.MoreLabel, message.MoreFail.With(strconv.Itoa(more), exercise.Argument())))
	}
	return text.String() + whatToRead(exercise)
}

// A second failure is shown only where both fit in this many lines, so that all
// eight steps together stay a few screens long.
const maxFailureLines = 12

// firstFailures picks the one or two to show. What is wrong with the set-up makes all others meaningless.
func firstFailures(failed []verdict.Spec) (shown []verdict.Spec, isTheLearners bool) {
	for _, spec := range failed {
		if !spec.Fault.IsTheLearners() {
			return []verdict.Spec{spec}, false
		}
	}
	if len(failed) < 2 {
		return failed, len(failed) > 0
	}
	both := failureText(failed[0].Name, failed[0].Message) + failureText(failed[1].Name, failed[1].Message)
	if failed[0].Fault == verdict.Wrong && strings.Count(both, "\n") <= maxFailureLines {
		return failed[:2], true
	}
	return failed[:1], true
}

func failureText(name, rows string) string { return console.Console{}.Failure(name, rows) }

// whatToRead names the exercise's page. A track's last exercise is printed last, so it also says where to begin.
func whatToRead(exercise kata.Exercise) string {
	checkout, err := kata.Find(".")
	if err != nil {
		return ""
	}
	text := console.Row(exercise.Track().Guide().Page, checkout.LessonPath(exercise))
	all, _ := checkout.Exercises() // the failures matter more than this hint
	track := exercise.Track().Among(all)
	if len(track) > 0 && exercise == track[len(track)-1] {
		begin := message.BeginWithTrack
		if exercise.IsStep() {
			begin = message.BeginWithSteps
		}
		text += "\n" + begin.With(checkout.LessonPath(track[0])) + "\n\n"
	}
	return text
}
