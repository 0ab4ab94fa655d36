package judge

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"time"

	"tfkata/harness/internal/judge/engine"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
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
	if _, isTheMachines := errors.AsType[*fs.PathError](err); !isInAFile || isTheMachines {
		return err
	}
	return &LoadError{Headline: headline, Problem: problem}
}

// NoAnswer is a run of the engine that gave neither a result nor an error in a file.
type NoAnswer struct {
	// Complaint is what the engine or the supervisor printed instead.
	Complaint string
}

func (e *NoAnswer) Error() string { return e.Complaint }

// repeat calls attempt again while it gives a [*NoAnswer] that may not come a second time.
func repeat(attempt func() error) error {
	for attempts := 1; ; attempts++ {
		err := attempt()
		if none, unanswered := errors.AsType[*NoAnswer](err); !unanswered || !supervisor.WorthRepeating(none.Complaint, attempts) {
			return err
		}
	}
}

// Persist calls attempt, which starts engines on the module, once a core is free.
// After a [*NoAnswer] it tries again, and if that repeats it settles whose fault
// it is. Any error ends the exercise.
func (m *Module) Persist(attempt func() error) (err error) {
	m.session.OnACore(func() {
		if err = m.Failed(); err == nil {
			err = repeat(attempt)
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
// engine still manages a trivial module, in good time.
func (m *Module) whoseFault(none *NoAnswer) error {
	if strings.Contains(none.Complaint, "no space left on device") {
		// There may be room again by the time of the trial.
		return message.NoScratch.Err(engine.OneLine(none.Complaint))
	}
	started := time.Now()
	if _, err := m.session.Engine.Trial(context.Background()); err != nil {
		return err
	}
	switch took := time.Since(started); {
	case !supervisor.Stopped(none.Complaint):
		return &LoadError{Headline: message.EngineGaveUp, Problem: &safehcl.Problem{File: m.Dir, Reason: engine.OneLine(none.Complaint)}}
	case took > supervisor.Deadline/2:
		return message.EngineTooSlow.Err(m.session.Engine.Path, took.Round(time.Second).String())
	default:
		return &LoadError{Headline: message.Runaway, Problem: &safehcl.Problem{File: m.Dir, Reason: message.RunawayAdvice.With(strconv.Itoa(supervisor.CPUSeconds))}}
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
	return &LoadError{Headline: message.DoesNotLoad, Problem: &safehcl.Problem{File: path.Join(m.Dir, err.File), Line: err.Pos.Line, Reason: err.Text}}
}
