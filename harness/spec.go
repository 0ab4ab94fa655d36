package harness

import (
	"errors"
	"flag"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
)

// spec is one running test.
type spec struct {
	t       *testing.T
	session *judge.Session
}

var openSession = sync.OnceValues(judge.Open)

// begin starts a call into the harness.
func begin(t *testing.T, kind verdict.Kind) spec {
	s := spec{t: t}
	_, again := begun.LoadOrStore(t, true)
	if !again {
		t.Attr(verdict.KindKey, string(kind))
	}
	var err error
	s.session, err = openSession()
	s.stopOn(err)
	if !again {
		t.Cleanup(s.requireUnchangedFiles)
	}
	return s
}

func (s spec) requireUnchangedFiles() {
	changed, err := s.session.FilesChanged()
	if err != nil {
		s.report(verdict.Setup, console.Row(message.Setup, err.Error()))
	} else if changed {
		s.report(verdict.Changed, console.Row(message.Setup, message.ChangedDuringRun.String()))
	}
}

var (
	// begun holds the tests that have called into the harness.
	begun sync.Map
	// explained holds the messages that several specs share, once one of them has printed it.
	explained sync.Map
)

// report fails the spec. A cause that several specs share is printed only by the first.
func (s spec) report(fault verdict.Fault, text string) {
	_, again := explained.LoadOrStore(text, true)
	if !again || fault == verdict.Wrong {
		s.log(text)
	}
	s.tellRunner(verdict.MessageKey, verdict.Encode(text))
	s.t.Attr(verdict.FaultKey, string(fault))
	s.t.Fail()
}

// stopOn ends the spec on an error of the judge's. Only a [*judge.LoadError] is the learner's.
func (s spec) stopOn(err error) {
	if err == nil {
		return
	}
	if notLoading, isTheLearners := errors.AsType[*judge.LoadError](err); isTheLearners {
		fault := verdict.Load
		if notLoading.Undeclared != "" && !s.session.Exercise.IsStep() {
			fault = verdict.Wrong // declaring the variable may be the task
		}
		s.report(fault, s.explainLoadError(notLoading))
	} else {
		s.report(verdict.Setup, console.Row(message.Setup, err.Error()))
	}
	s.t.FailNow()
}

// stopOnMistake is for errors in the spec's own text, which are no fault of the learner's.
func (s spec) stopOnMistake(err error) {
	if err != nil {
		s.stopOn(message.BadSpec.Err(err.Error()))
	}
}

// tellRunner attaches data to the test's JSON events. Under a plain -v it would only be noise.
func (s spec) tellRunner(key string, pieces []string) {
	if flag.Lookup("test.v").Value.String() == "test2json" {
		for _, piece := range pieces {
			s.t.Attr(key, piece)
		}
	}
}

// failingWith gives testify a test on which a failed assertion is a wrong answer,
// explained in the kata's words instead of by a stack trace.
func (s spec) failingWith(explain func() string) require.TestingT { return assertion{s, explain} }

type assertion struct {
	spec
	explain func() string
}

func (a assertion) Errorf(string, ...any) { a.report(verdict.Wrong, a.explain()) }
func (a assertion) FailNow()              { a.t.FailNow() }
