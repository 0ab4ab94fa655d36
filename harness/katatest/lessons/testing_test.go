package lessons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

const testingLesson = "docs/learners/testing.md"

// shownTest is a test file on a page, with its module and what the page says of running it.
type shownTest struct {
	line         int
	module, file string
	passes       bool
	// printed holds lines that the engine must print. The engines print them in different orders.
	printed string
}

// takeTests returns a page's test files, and the blocks that are left for other checks.
func takeTests(blocks []katatest.Block) (tests []shownTest, others []katatest.Block) {
	var module string
	var followsTest bool
	for _, block := range blocks {
		switch {
		case block.Label == "hcl test passes", block.Label == "hcl test fails":
			passes := block.Label == "hcl test passes"
			tests = append(tests, shownTest{line: block.Line, module: module, file: block.Code, passes: passes})
			followsTest = true
		case followsTest && block.Label == "sh":
		case followsTest && block.Label == "text printed":
			tests[len(tests)-1].printed, followsTest = block.Code, false
		default:
			if block.Label == "hcl module" {
				module = block.Code
			}
			others, followsTest = append(others, block), false
		}
	}
	return tests, others
}

// check runs the test file, and says how the result differs from the page.
func (s shownTest) check(t *testing.T, engine katatest.Engine) error {
	t.Helper()
	printed, err := run(t, engine, map[string]string{"main.tf": s.module, "main.tftest.hcl": s.file}, "test")
	if !runsTests(engine) {
		s.passes, s.printed = true, "No tests defined"
	}
	if s.passes != (err == nil) {
		return fmt.Errorf("the test is expected to pass: %t, but the engine prints\n%s", s.passes, printed)
	}
	for line := range strings.Lines(s.printed) {
		if !strings.Contains(printed, strings.TrimSpace(line)) {
			return fmt.Errorf("the page shows %q, but the engine prints\n%s", line, printed)
		}
	}
	return nil
}

// runsTests reports whether the engine reads test files. Before 1.6, its test command was an experiment that did not.
func runsTests(engine katatest.Engine) bool { return hasSince(engine, "1.6", "1.6") }

func checkTests(t *testing.T, engine katatest.Engine, path string, tests []shownTest) {
	t.Helper()
	for _, test := range tests {
		t.Run(fmt.Sprint(path, ":", test.line), func(t *testing.T) {
			t.Parallel()
			assert.NoError(t, test.check(t, engine))
		})
	}
}

func TestWhatTheLessonOnTestingSaysInWords(t *testing.T) {
	t.Parallel()
	checkTestingProse(t, katatest.DefaultEngine(t))
}

func checkTestingProse(t *testing.T, engine katatest.Engine) {
	t.Helper()
	prose := katatest.ReadPage(t, "harness/katatest/lessons/testdata/testing-prose.md")
	tests, _ := takeTests(prose.Blocks) // the others are its modules
	require.NotEmpty(t, tests)
	checkTests(t, engine, prose.Path, tests)
}

// The lesson says which mistakes in its module its tests notice, and which a test with two faults misses.
func TestTheLessonsTestsCatchWhatItSays(t *testing.T) {
	t.Parallel()
	tests, _ := takeTests(katatest.ReadPage(t, testingLesson).Blocks)
	require.Len(t, tests, 3)
	onTheLimit, dryPot, overTheLimit := tests[0], tests[1], tests[2]
	twoFaults := dryPot
	twoFaults.file = strings.Replace(dryPot.file, "{ fern = 4, mint = 0 }", "{ Mint = 0 }", 1)
	broken := func(test shownTest, right, wrong string, passes bool) shownTest {
		require.Contains(t, test.module, right)
		test.module, test.passes, test.printed = strings.Replace(test.module, right, wrong, 1), passes, ""
		return test
	}
	checkTests(t, katatest.DefaultEngine(t), testingLesson, []shownTest{
		broken(onTheLimit, "<= var.tank", "< var.tank", false),
		broken(onTheLimit, "= 10", "= 11", false),
		broken(overTheLimit, "<= var.tank", "<= var.tank + 1", false),
		broken(dryPot, "try(litres > 0, false)", "true", false),
		broken(twoFaults, "try(litres > 0, false)", "true", true),
	})
}

func TestLessonsBesideTheStepsStayShort(t *testing.T) {
	for name, most := range map[string]int{testingLesson: 900, "docs/learners/between.md": 1548} {
		assert.LessOrEqual(t, len(strings.Fields(katatest.ReadPage(t, name).Text)), most, name)
	}
}
