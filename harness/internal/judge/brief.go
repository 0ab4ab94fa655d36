package judge

import (
	"maps"
	"path"
	"regexp"
	"sync"

	"github.com/gruntwork-io/terratest/modules/terraform"

	"tfkata/harness/internal/judge/allowlist"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Tests is the learner's test files, checked and ready to be run on a module.
type Tests struct {
	*allowlist.Tests
	// frame has no files of its own. It settles every run, so that one which runs away ends them all.
	frame *Module
	// failures holds a function for each module, by its digest, that runs the tests on it once.
	failures sync.Map
}

var lacksTestCommand = regexp.MustCompile(`^1\.[0-5]\.`)

// requireTestCommand fails on an engine that cannot run test files.
func (s *Session) requireTestCommand() error {
	if lacksTestCommand.MatchString(s.Engine.Version) {
		return message.EngineTooOldForTests.Err(s.Engine.Path, s.Engine.Version)
	}
	return nil
}

func (s *Session) loadTests() (*Tests, error) {
	if err := s.requireTestCommand(); err != nil {
		return nil, err
	}
	checked, err := allowlist.CheckTests(s.Exercise.Dir(), s.Learner)
	if err != nil {
		return nil, NotLoading(message.TestsDoNotLoad, err)
	}
	return &Tests{Tests: checked, frame: &Module{Module: &allowlist.Module{Dir: s.Exercise.Dir()}, session: s}}, nil
}

// FirstFailure runs the tests on a module, given as files by their paths in the kata.
// It returns nil where they all pass. An error ends the exercise.
func (t *Tests) FirstFailure(module kata.Files) (*outcome.TestFailure, error) {
	once := sync.OnceValues(func() (*outcome.TestFailure, error) { return t.run(module) })
	stored, _ := t.failures.LoadOrStore(kata.Snapshot{Files: module}.Digest(), once)
	once, _ = stored.(func() (*outcome.TestFailure, error))
	return once()
}

func (t *Tests) run(module kata.Files) (failure *outcome.TestFailure, err error) {
	files := maps.Clone(module)
	maps.Copy(files, t.Files)
	start := func(options *terraform.Options) error {
		printed := Start(noSpec{}, options, "test", "-json")
		var finished bool
		failure, finished = outcome.ParseTests(printed.Stdout)
		switch {
		case failure == nil && finished && printed.ExitCode == 0:
			return nil
		case failure == nil, printed.ExitCode != 1:
			return &NoAnswer{printed.Stderr + "\n" + message.NoResult.String()}
		case failure.File == "" && failure.Run == "":
			return &NoAnswer{failure.Text}
		case !finished:
			return t.doNotLoad(failure.Error)
		}
		return nil
	}
	err = t.frame.Settle(func() ([]outcome.Error, error) {
		return nil, t.frame.session.withScratch(files, t.frame.Dir, start)
	})
	return failure, err
}

// doNotLoad blames the learner for an error in a test file. Their own module has been
// validated before, so an error anywhere else lies in a module that a spec has written.
func (t *Tests) doNotLoad(err outcome.Error) error {
	problem := &safehcl.Problem{File: path.Join(t.frame.Dir, err.File), Line: err.Pos.Line, Reason: err.Text}
	if t.Files[problem.File] == nil {
		return message.BadSpec.Err(problem.Error())
	}
	return &LoadError{Headline: message.TestsDoNotLoad, Problem: problem}
}
