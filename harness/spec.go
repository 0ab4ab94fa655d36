package harness

import (
	"flag"
	"io"
	"os"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
)

// spec is one running test.
type spec struct {
	t    *testing.T
	step *step
}

// failure is a verdict with its explanation. One that several specs share is
// explained only by the first; the others fail without a word.
type failure struct {
	fault     verdict.Fault
	text      string
	explained atomic.Bool
}

func setupFailure(err error) *failure {
	return &failure{fault: verdict.Setup, text: console.Row(message.Setup, err.Error())}
}

func begin(t *testing.T, kind verdict.Kind) spec {
	t.Attr(verdict.KindKey, string(kind))
	current, failed := currentStep()
	s := spec{t, current}
	s.stopOn(failed)
	t.Cleanup(func() {
		if s.step.isStale() {
			s.report(s.step.changed)
		}
	})
	return s
}

func (s spec) report(f *failure) {
	if !f.explained.Swap(true) {
		_, _ = io.WriteString(s.t.Output(), f.text)
	}
	s.tellRunner(verdict.MessageKey, verdict.Encode(f.text))
	s.t.Attr(verdict.FaultKey, string(f.fault))
	s.t.Fail()
}

func (s spec) stopOn(f *failure) {
	if f != nil {
		s.report(f)
		s.t.FailNow()
	}
}

// stopOnMistake is for errors in the spec's own text, which are no fault of the learner's.
func (s spec) stopOnMistake(err error) {
	if err != nil {
		s.stopOn(setupFailure(message.BadSpec.Err(err.Error())))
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

// scratch makes a folder that lasts as long as the test. A failure of t.TempDir
// would read like a wrong answer.
func (s spec) scratch() string {
	dir, err := os.MkdirTemp("", "tfkata-")
	s.stopOnDiskError(err)
	s.t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

func (s spec) stopOnDiskError(err error) {
	if err != nil {
		s.stopOn(setupFailure(message.NoScratch.Err(err.Error())))
	}
}

// orElse gives testify a test on which a failed assertion is a wrong answer,
// explained in the kata's words instead of by a stack trace.
func (s spec) orElse(explain func() string) require.TestingT { return assertion{s, explain} }

type assertion struct {
	spec
	explain func() string
}

func (a assertion) Errorf(string, ...any) {
	a.report(&failure{fault: verdict.Wrong, text: a.explain()})
}
func (a assertion) FailNow() { a.t.FailNow() }
