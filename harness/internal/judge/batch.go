package judge

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"testing"

	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/supervisor"
	"tfkata/harness/internal/kata"
)

// batchDir holds a batch's test files. No file of the learner's begins with a dot, so none is in its way.
const batchDir = ".cases"

// batchedCase is a case that waits for a batch.
type batchedCase struct {
	// input is the text of a var file, which is also a valid variables block.
	input string
	// probed lists the addresses of the variables whose values are wanted.
	probed []string
}

// testFiles gives a test file for each input, for the module in dir. An error ends only its own file.
func testFiles(dir string, inputs []string) kata.Files {
	files := kata.Files{}
	for i, input := range inputs {
		files[path.Join(dir, batchDir, testFileName(i))] = fmt.Appendf(nil, "run \"case\" {\nvariables {\n%s\n}\n}\n", input)
	}
	return files
}

func testFileName(i int) string { return fmt.Sprint(i, outcome.TestFileSuffix) }

// runTests starts the engine once on the test files in dir, and stores the outcome
// of each that has a clear one. It reports a run that was stopped at a limit.
func (s *Session) runTests(t *testing.T, dir string, outcomes []*outcome.Outcome) error {
	options, err := s.Options(dir)
	if err != nil {
		return err
	}
	var printed Printed
	s.OnACore(func() { printed = Start(t, options, "test", "-json", "-verbose", "-test-directory="+batchDir) })
	byFile := outcome.ParseBatch(printed.Stdout)
	for i := range outcomes {
		if result, answered := byFile[testFileName(i)]; answered {
			outcomes[i] = &result
		}
	}
	if supervisor.Stopped(printed.Stderr) {
		return errBatchTooHeavy
	}
	return nil
}

var errBatchTooHeavy = errors.New("the batch reached a limit")

// runBatch answers cases of the learner's module. Whatever goes wrong here only
// leaves cases open: their own applies will meet it again, if it lasts.
func (m *Module) runBatch(t *testing.T, cases []batchedCase) []*outcome.Outcome {
	var inputs, probed []string
	for _, c := range cases {
		inputs, probed = append(inputs, c.input), append(probed, c.probed...)
	}
	files := testFiles(m.Dir, inputs)
	maps.Copy(files, m.probeFiles(probed))

	outcomes := make([]*outcome.Outcome, len(cases))
	err := m.inScratch(files, func(dir string) error { return m.session.runTests(t, dir, outcomes) })
	if errors.Is(err, errBatchTooHeavy) {
		m.outgrowsBatches.Store(true)
		return outcomes
	}
	if slices.ContainsFunc(outcomes, func(result *outcome.Outcome) bool { return result != nil && len(result.Errors) == 0 }) {
		m.loads.Store(true)
	}
	// Unlike apply, the test command may reject an input before it has looked at the module.
	if m.RequireLoad() != nil {
		clear(outcomes)
	}
	return outcomes
}
