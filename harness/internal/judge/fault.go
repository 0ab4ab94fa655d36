package judge

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// LoadError is a fault in the learner's files that fails every spec that needs them.
type LoadError struct {
	// Headline says what does not load.
	Headline message.Text
	Problem  *safehcl.Problem
	// Undeclared is the address of the variable that the module lacks, if that is the fault.
	Undeclared string
}

func (e *LoadError) Error() string { return e.Headline.String() + ": " + e.Problem.Error() }

// NotLoading makes a [*LoadError] of a problem in a learner's file. Any other
// error stays as it is, and so does a file that the machine failed to read.
func NotLoading(headline message.Text, err error) error {
	problem, isInAFile := errors.AsType[*safehcl.Problem](err)
	if !isInAFile || isTheMachines(problem) {
		return err
	}
	return &LoadError{Headline: headline, Problem: problem}
}

// isTheMachines reports a file that is there, but that the machine failed to read.
func isTheMachines(problem *safehcl.Problem) bool {
	_, isOfTheFileSystem := errors.AsType[*fs.PathError](problem.Cause)
	return isOfTheFileSystem && !errors.Is(problem.Cause, fs.ErrNotExist)
}

// NoAnswer is a run of the engine that gave neither a result nor an error in a file.
type NoAnswer struct {
	// Complaint is what the engine or the supervisor printed instead.
	Complaint string
}

func (e *NoAnswer) Error() string { return e.Complaint }

// repeatCase calls attempt, which gives the errors of a case, until its ending can be believed.
func repeatCase(attempt func() ([]outcome.Error, error)) (err error) {
	supervisor.Repeat(func() supervisor.Ending {
		var result outcome.Outcome
		result.Errors, err = attempt()
		if none, unanswered := errors.AsType[*NoAnswer](err); unanswered {
			return supervisor.EndingOf(none.Complaint)
		}
		if err == nil && result.FailedFurtherIn() {
			return supervisor.Doubtful // a file that could not be read, just this once, would look the same
		}
		return supervisor.Final
	})
	return err
}

// repeat is [repeatCase] for a command that has no case.
func repeat(attempt func() error) error {
	return repeatCase(func() ([]outcome.Error, error) { return nil, attempt() })
}

// Settle calls attempt once a core is free, and again where it ends in doubt. attempt starts engines
// on the module, and gives the errors of its case. If it keeps giving a [*NoAnswer], Settle decides
// whose fault that is. Any error ends the exercise.
func (m *Module) Settle(attempt func() ([]outcome.Error, error)) (err error) {
	m.session.OnACore(func() {
		err = m.Failed()
		if err == nil {
			err = repeatCase(attempt)
		}
		if none, unanswered := errors.AsType[*NoAnswer](err); unanswered {
			err = m.whoseFault(none)
		}
		if err != nil {
			err = m.Fail(err)
		}
	})
	return err
}

// whoseFault blames the module for a run without an answer, but only if the
// engine still manages the trial module, in good time.
func (m *Module) whoseFault(none *NoAnswer) error {
	if err := engine.MachineFault(none.Complaint); err != nil {
		return err // there may be room again by the time of the trial
	}
	took, err := m.session.Engine.TryEveryCommand(context.Background())
	problem := &safehcl.Problem{File: m.Dir}
	switch {
	case err != nil:
		return err
	case !supervisor.Stopped(none.Complaint):
		problem.Reason = engine.OneLine(none.Complaint)
		return &LoadError{Headline: message.EngineGaveUp, Problem: problem}
	case took > supervisor.Deadline/4:
		return message.EngineTooSlow.Err(m.session.Engine.Path, took.Round(time.Second).String())
	default:
		problem.Reason = message.RunawayAdvice.With(strconv.Itoa(supervisor.CPUSeconds))
		return &LoadError{Headline: message.Runaway, Problem: problem}
	}
}

// doesNotLoad blames the module for an error in one of its files. An engine that
// cannot see the shared modules gives such errors too, so a module that calls
// others needs the trial first.
func (m *Module) doesNotLoad(err outcome.Error) error {
	if len(m.Root().Calls) > 0 {
		if _, err := m.session.Engine.Trial(context.Background()); err != nil {
			return err
		}
	}
	problem := &safehcl.Problem{File: path.Join(m.Dir, err.File), Line: err.Pos.Line, Reason: err.Text}
	return &LoadError{Headline: message.DoesNotLoad, Problem: problem}
}

// PlainCommandFailed settles whose fault it is that a plain spec's command failed,
// although the module applies. The supervisor has already repeated that command.
func (m *Module) PlainCommandFailed(complaint string) error {
	firstLine, _, _ := strings.Cut(complaint, "\n")
	if strings.Contains(firstLine, "signal: ") { // the supervisor itself was killed
		return m.session.Engine.DoesNotRun(complaint)
	}
	return m.Fail(m.whoseFault(&NoAnswer{complaint}))
}

// requireRoom refuses a directory of the learner's where a file is written: the state, or one that an
// incident's specs take from the starter. The write would fail like one to a full disk. All other files
// of ours begin with a dot or have a random name. Case is ignored, as on macOS and Windows.
func (m *Module) requireRoom() error {
	written := []string{stateFile}
	if !m.session.Exercise.IsStep() {
		written = append(written, slices.DeleteFunc(m.session.Starter().Names(), kata.IsConfig)...)
	}
	for _, name := range m.Files.Names() {
		for _, file := range written {
			if strings.HasPrefix(strings.ToLower(name), strings.ToLower(path.Join(m.Dir, file))+"/") {
				problem := &safehcl.Problem{File: name, Reason: message.DirectoryInTheWay.With(file)}
				return &LoadError{Headline: message.DoesNotLoad, Problem: problem}
			}
		}
	}
	return nil
}
