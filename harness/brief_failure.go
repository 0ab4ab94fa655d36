package harness

import (
	"path"
	"regexp"
	"strconv"
	"strings"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/message"
)

var (
	// comparesCollections matches `output.tags == []`, `{ a = 1 } != output.sizes` and `tolist(x) == y`.
	comparesCollections = regexp.MustCompile(`[=!]=\s*([\[{]|to(list|set|map)\()|(\s[\[{]|to(list|set|map)\().*[=!]=`)
	// looksInside matches a reference to anything of the module's but an output.
	looksInside = regexp.MustCompile(`\b(local|module|terraform_data|var)\.`)
)

// explainTestFailure lays out why the learner's tests fail on a right module.
func (s spec) explainTestFailure(right Version, failure *outcome.TestFailure) string {
	got := append([]string{console.Shorten(failure.Text, maxErrorText)}, failure.Values...)
	if failure.Run != "" {
		got[0] = message.RunFails.With(strconv.Quote(failure.Run)) + "\n" + got[0]
	}
	edit := s.locateTestFailure(right, failure)
	return console.Row(message.Given, right.title()) + console.Row(message.Want, message.TestsPass.String()) +
		console.Row(message.Got, strings.Join(got, "\n")) + tipRow(edit.tip) + console.Row(message.Edit, edit.String())
}

func (s spec) locateTestFailure(right Version, failure *outcome.TestFailure) location {
	dir := s.session.Exercise.Dir()
	raised := location{file: path.Join(dir, failure.File), line: failure.Pos.Line}
	if failure.File == failure.TestFile && failure.Class == outcome.Inside {
		raised.tip = tipOnTest(right, failure)
		return raised
	}
	isRefusal := failure.Class == outcome.Validation || strings.Contains(failure.Text, "precondition failed")
	if right == Yours && failure.Class == outcome.Inside && !isRefusal {
		raised.tip = s.tipOnEngine(raised, failure.Text)
		return raised // the learner's own module crashed
	}
	edit, expectsFailure := location{file: path.Join(dir, failure.TestFile)}, false
	for _, run := range s.tests().Runs {
		if run.File == edit.file && run.Name == failure.Run {
			edit.line, expectsFailure = run.Line, run.ExpectsFailure
		}
	}
	switch {
	case isRefusal:
		edit.tip = message.RefusalNotExpected.String()
	case expectsFailure && (failure.Class == outcome.Type || failure.Class == outcome.Nullable):
		edit.tip = message.TypeErrorNotExpectable.String()
	}
	return edit
}

// tipOnTest returns the tip on an error that a line of the test file raised, or "".
func tipOnTest(right Version, failure *outcome.TestFailure) string {
	switch {
	case strings.HasPrefix(failure.Text, "Missing expected failure"):
		return message.FailureDidNotCome.String()
	case comparesCollections.MatchString(failure.Code):
		return message.BareCollectionInAssert.String()
	case right != Shipped && right != Yours && looksInside.MatchString(failure.Code):
		return message.RelyOnTheBrief.String()
	}
	return ""
}
