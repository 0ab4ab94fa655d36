package allowlist

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Tests is the learner's test files. Every path is relative to the kata.
type Tests struct {
	// Files holds exactly what may reach the engine: the test files, and the var files that it may load with them.
	Files kata.Files
	// Runs is in the order in which the engine takes them.
	Runs []Run
}

// Run is a run block.
type Run struct {
	File, Name     string
	Line           int
	ExpectsFailure bool
}

// These leave out module, provider, plan_options, and every kind of mock and override.
var (
	testFileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "run", LabelNames: []string{"name"}}, {Type: "variables"},
	}}
	runSchema = schema([]string{"variables", "assert"}, "command", "expect_failures")
)

// CheckTests applies the allow-list to the test files of the exercise in dir. It does
// not look at the module. Its error is a [*safehcl.Problem].
func CheckTests(dir string, snapshot kata.Snapshot) (*Tests, error) {
	for _, problem := range snapshot.Refused {
		if problem.File == "." || kata.IsTestFile(strings.TrimSuffix(problem.File, ".txt")) {
			problem.File = path.Join(dir, problem.File)
			return nil, &problem
		}
	}
	c := checker{Module: Module{Dir: dir, Files: kata.Files{}}}
	if err := c.addDataFiles(snapshot); err != nil {
		return nil, err
	}
	tests := &Tests{Files: c.Files}
	for _, inside := range snapshot.Files.Names() {
		if !kata.IsTestFile(inside) {
			continue
		}
		name, folder := path.Join(dir, inside), path.Dir(inside)
		if !strings.HasSuffix(name, ".tftest.hcl") || folder != "." && folder != "tests" {
			return nil, &safehcl.Problem{File: name, Line: 1, Reason: message.TestFileMisplaced.String()}
		}
		if err := tests.add(name, snapshot.Files[inside]); err != nil {
			return nil, err
		}
	}
	if len(tests.Runs) == 0 {
		return nil, &safehcl.Problem{File: dir, Reason: message.NoRuns.String()}
	}
	return tests, nil
}

func (t *Tests) add(name string, content []byte) error {
	file, err := safehcl.Parse(name, content, kata.MaxFileBytes)
	if err != nil {
		return err
	}
	for _, call := range file.Calls {
		if readsFiles(call.Name) {
			return &safehcl.Problem{File: name, Line: call.Line, Reason: message.TestPartRefused.With(call.Name + "()")}
		}
	}
	top, err := allowedContent(file.Body, testFileSchema, message.TestPartRefused)
	if err != nil {
		return err
	}
	for _, block := range top.Blocks.OfType("run") {
		run, err := allowedContent(block.Body, runSchema, message.TestPartRefused)
		if err != nil {
			return err
		}
		expectsFailure := run.Attributes["expect_failures"] != nil
		t.Runs = append(t.Runs, Run{name, block.Labels[0], block.DefRange.Start.Line, expectsFailure})
	}
	t.Files[name] = file.Source
	return nil
}
