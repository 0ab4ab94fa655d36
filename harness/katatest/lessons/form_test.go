package lessons

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

// eachPage visits every step's pages of these names, in both languages.
func eachPage(t *testing.T, visit func(*testing.T, katatest.Step, katatest.Page), names ...string) {
	for _, step := range katatest.Steps(t) {
		for _, name := range names {
			for _, name := range []string{name, katatest.Twin(name)} {
				page := katatest.StepPage(t, step, name)
				t.Run(page.Path, func(t *testing.T) {
					t.Setenv("KATA_LANG", map[bool]string{false: "en", true: "ja"}[strings.HasSuffix(name, ".ja.md")])
					visit(t, step, page)
				})
			}
		}
	}
}

func assertFitsATerminal(t *testing.T, body string) {
	for line := range strings.SplitSeq(body, "\n") {
		assert.NotEqual(t, line, console.Pad(line, 77), "wider than 76 columns")
		assert.NotRegexp(t, `^\||\]\([\w./]`, line, "a table or a link")
	}
}

func TestALessonEndsInWhatWatchPrintsAndItsDrill(t *testing.T) {
	eachPage(t, func(t *testing.T, step katatest.Step, page katatest.Page) {
		assert.Regexp(t, fmt.Sprintf(`^# %d\. \S`, step.Number()), page.Text)
		taught, err := kata.LessonSummary(katatest.Checkout(t), step)
		require.NoError(t, err)
		points, _, _ := strings.Cut(taught.Body, "\n\n")
		assert.Regexp(t, `^(- .+\n(  .+\n)*){3,4}$`, points+"\n")
		assertFitsATerminal(t, taught.Body)
		assert.Regexp(t, fmt.Sprintf("\n\n.*`go tool kata drill %d`\n$", step.Number()), page.Text)
	}, katatest.Lesson)
}

func TestHintsComeInThreeLevels(t *testing.T) {
	eachPage(t, func(t *testing.T, step katatest.Step, page katatest.Page) {
		assert.Regexp(t, `^# \S`, page.Text)
		assert.Equal(t, kata.HintLevels, strings.Count(page.Text, "\n## "))
		for level := range kata.HintLevels {
			hint, err := kata.Hint(katatest.Checkout(t), step, level+1)
			require.NoError(t, err)
			assertFitsATerminal(t, hint.Body)
		}
	}, katatest.Hints)
}

func TestLinksWorkInAStudentsCopy(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#]+)`)
	eachPage(t, func(t *testing.T, step katatest.Step, page katatest.Page) {
		for _, target := range link.FindAllStringSubmatch(page.Text, -1) {
			assert.NotContains(t, target[1], "solutions")
			assert.FileExists(t, katatest.Checkout(t).Path(path.Join(step.Dir(), target[1])))
		}
	}, katatest.Lesson)
}

func TestNoPageAnswersAPrediction(t *testing.T) {
	question := regexp.MustCompile(`# type = (.*)\n# input: (.*)`)
	var asked []katatest.Row
	for _, step := range katatest.Steps(t) {
		for _, parts := range question.FindAllStringSubmatch(string(katatest.Starter(t, step)[kata.PredictionsFile]), -1) {
			asked = append(asked, katatest.Row{{parts[1]}, {parts[2]}})
		}
	}
	require.NotEmpty(t, asked)
	eachPage(t, func(t *testing.T, _ katatest.Step, page katatest.Page) {
		for _, block := range page.Blocks {
			for _, row := range block.Rows {
				assert.NotContains(t, asked, row[:min(2, len(row))])
			}
		}
	}, katatest.Lesson)
}

// The engine's commands are run on the solution, in solutions.
func TestCommandsAreForThisStep(t *testing.T) {
	eachPage(t, func(t *testing.T, step katatest.Step, page katatest.Page) {
		test := "go test ./" + step.Dir()
		usual := []string{test, fmt.Sprint("go tool kata check ", step.Number()), fmt.Sprint("go tool kata hint ", step.Number())}
		if strings.Contains(page.Path, "README") {
			assert.Subset(t, page.Commands(), usual)
		}
		for _, command := range page.Commands() {
			if some := regexp.MustCompile(`^` + test + `(?: -v)? -run "?([\w|]+)"?$`).FindStringSubmatch(command); some != nil {
				for name := range strings.SplitSeq(some[1], "|") {
					assert.Regexp(t, `func Test\w*`+name, specsOf(t, step), command)
				}
			} else if !slices.Contains(usual, command) {
				assert.Regexp(t, `^(terraform -chdir=`+step.Dir()+`|go tool kata explain) `, command)
			}
		}
	}, katatest.Lesson, katatest.Hints)
}

func specsOf(t *testing.T, step katatest.Step) string {
	dir := katatest.Checkout(t).Path(step.Dir())
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	var specs strings.Builder
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), "_test.go") {
			source, err := os.ReadFile(filepath.Join(dir, entry.Name()))
			require.NoError(t, err)
			specs.Write(source)
		}
	}
	return specs.String()
}
