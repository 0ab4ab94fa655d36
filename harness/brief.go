package harness

import (
	"errors"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
)

// Version is a right module for the learner's tests to run on: its whole HCL, or one of the constants.
type Version string

const (
	// Shipped is the module in the starter. The learner's edits to it play no part.
	Shipped Version = "shipped"
	// Yours is the module as the learner has left it.
	Yours Version = "yours"
)

// Mistake makes a broken version out of a right one, by one edit.
type Mistake struct {
	In Version
	// From must occur exactly once in that version.
	From, To string
	// Need is the item of the README's numbered list that the mistake breaks.
	Need int
	// English and Japanese say what the broken version does, as in "accepts an empty name".
	English, Japanese string
}

// TestsPass runs the learner's *.tftest.hcl files on a right module, and checks that they pass.
func TestsPass(t *testing.T, right Version) {
	s := begin(t, verdict.Module)
	s.tellRunner(verdict.CaseKey, verdict.Encode(verdict.Case{
		Declaration: s.sourceOfVersion(right), Given: right.title(), Want: message.TestsPass.String(),
	}))
	s.requireTestsPass(right)
}

// TestsCatch runs the learner's *.tftest.hcl files on a broken module, and checks that one
// of them fails. That counts only if they pass on the version without the mistake.
func TestsCatch(t *testing.T, mistake Mistake) {
	s := begin(t, verdict.Module)
	need, does := strconv.Itoa(mistake.Need), mistake.English
	if message.Japanese() {
		does = mistake.Japanese
	}
	want := strings.TrimSpace(
		message.GuardNeed.With(need) + "\n" + s.session.Checkout.NumberedItem(s.session.Exercise, mistake.Need))
	source := s.sourceOfVersion(mistake.In)
	if strings.Count(source, mistake.From) != 1 {
		s.stopOnMistake(errors.New(strconv.Quote(mistake.From) + " must occur exactly once in the version"))
	}
	broken := strings.Replace(source, mistake.From, mistake.To, 1)
	s.tellRunner(verdict.CaseKey, verdict.Encode(verdict.Case{
		Input: need, Rejected: true, Declaration: broken, Given: does, Want: want,
	}))

	tests := s.tests()
	caught, err := tests.FirstFailure(s.filesOfVersion(Version(broken)))
	s.stopOn(err)
	s.requireTestsPass(mistake.In)
	require.NotNil(s.failingWith(func() string {
		return console.Row(message.Want, want) + console.Row(message.Got, message.MistakeMissed.With(does)) +
			console.Row(message.Edit, tests.Runs[len(tests.Runs)-1].File)
	}), caught)
}

func (v Version) title() string {
	switch v {
	case Shipped:
		return message.ShippedVersion.String()
	case Yours:
		return message.YourVersion.String()
	}
	return message.OtherVersion.String()
}

func (s spec) tests() *judge.Tests {
	tests, err := s.session.Tests()
	s.stopOn(err)
	return tests
}

// sourceOfVersion returns a version of ours as the text of one file.
func (s spec) sourceOfVersion(version Version) string {
	if version != Shipped {
		return string(version)
	}
	var source []byte
	starter := s.session.Starter()
	for _, name := range starter.Names() {
		if path.Ext(name) == ".tf" {
			source = append(source, starter[name]...)
		}
	}
	return string(source)
}

func (s spec) filesOfVersion(version Version) kata.Files {
	if version != Yours {
		return kata.Files{path.Join(s.session.Exercise.Dir(), "main.tf"): []byte(s.sourceOfVersion(version))}
	}
	module, err := s.session.Module()
	s.stopOn(err)
	s.session.OnACore(func() { err = module.RequireLoad() })
	s.stopOn(err)
	return module.Files
}

func (s spec) requireTestsPass(right Version) {
	failure, err := s.tests().FirstFailure(s.filesOfVersion(right))
	s.stopOn(err)
	require.Nil(s.failingWith(func() string { return s.explainTestFailure(right, failure) }), failure)
}
