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
	return slices.ContainsFunc([]string{timedOutMark, overLimitMark, "out of memory", "cannot allocate memory"}, func(mark string) bool {
		return strings.Contains(stderr, mark)
	})
}

// WorthRepeating reports whether a run that ended badly, with this standard
// error, deserves another attempt after the given number.
func WorthRepeating(stderr string, attempts int) bool {
	switch {
	case strings.Contains(stderr, overLimitMark):
		return false // what a module consumes does not depend on the machine's state
	case Stopped(stderr):
		return attempts < 2
	default:
		return attempts < 3
	}
}

// endedBadly reports a run whose caller would get no usable result.
func (r *run) endedBadly(args []string) bool {
	asJSON := slices.Contains(args, "-json")
	asks := func(commands ...string) bool { return len(args) > 0 && slices.Contains(commands, args[0]) }
	switch {
	case asJSON && asks("apply", "plan", "test", "destroy", "refresh"):
		// These print events, and fail for every rejected input. Only their reader can judge them.
		return false
	case asJSON && (!json.Valid(r.stdout.Bytes()) || !bytes.HasSuffix(r.stdout.Bytes(), []byte("\n"))):
		return true // cut short: 401 is still JSON without its last digit
	case asJSON && asks("validate") && r.exitCode == 1, slices.Contains(args, "-detailed-exitcode") && r.exitCode == 2:
		return false // the exit code is part of the result
	default:
		return r.exitCode != 0
	}
}
