package supervisor

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
)

// The supervisor ends the engine's standard error with one of these where it stopped the engine.
const (
	timedOutMark  = "tfkata: the engine was stopped at its deadline"
	overLimitMark = "tfkata: the engine was stopped at its limit of processor time or output"
)

// Stopped reports whether a run's standard error shows that it reached a limit.
func Stopped(stderr string) bool {
	marks := []string{timedOutMark, overLimitMark, "out of memory", "cannot allocate memory"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(stderr, mark) })
}

// Ending is how an attempt ended. Its value is the number of attempts that such an ending gets.
type Ending int

// The endings.
const (
	// Final is an answer, or a failure that would come again on any machine.
	Final Ending = 1
	// Doubtful may be the module's fault or a bad moment of the machine, as a timeout may.
	Doubtful Ending = 2
	// Broken is a run that left no answer at all.
	Broken Ending = 3
)

// Repeat calls attempt until its ending has had all its attempts. It is the project's one policy on trying again.
func Repeat(attempt func() Ending) {
	for attempts := 1; ; attempts++ {
		ending := attempt()
		if attempts >= int(ending) {
			return
		}
	}
}

// EndingOf classifies a run that gave no answer, by what it printed instead.
func EndingOf(complaint string) Ending {
	switch {
	case strings.Contains(complaint, overLimitMark):
		return Final // what a module consumes does not depend on the machine's state
	case Stopped(complaint):
		return Doubtful
	default:
		return Broken
	}
}

// endedBadly reports a run whose caller would get no usable result.
func (r *run) endedBadly(args []string) bool {
	asJSON := slices.Contains(args, "-json")
	asks := func(commands ...string) bool { return len(args) > 0 && slices.Contains(commands, args[0]) }
	endsItsLine := bytes.HasSuffix(r.stdout.Bytes(), []byte("\n"))
	switch {
	case asJSON && asks("apply", "plan", "test", "destroy", "refresh"):
		// These print events, and fail for every rejected input. Only their reader can judge them.
		return false
	case asJSON && (!json.Valid(r.stdout.Bytes()) || !endsItsLine), asks("version") && !endsItsLine:
		return true // cut short: 401 is still JSON without its last digit
	case asJSON && asks("validate") && r.exitCode == 1, slices.Contains(args, "-detailed-exitcode") && r.exitCode == 2:
		return false // the exit code is part of the result
	default:
		return r.exitCode != 0
	}
}
