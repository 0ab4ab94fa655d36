package lessons

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

// englishPages lists the README, the lessons, the hints and the cheat sheet.
func englishPages(t *testing.T) []string {
	names := append([]string{"README.md"}, besideTheSteps...)
	for _, step := range katatest.Steps(t) {
		names = append(names, path.Join(step.Dir(), katatest.Lesson), path.Join(step.Dir(), katatest.Hints))
	}
	return names
}

// learnersPages reads those pages in both languages.
func learnersPages(t *testing.T) []katatest.Page {
	var pages []katatest.Page
	for _, name := range englishPages(t) {
		pages = append(pages, katatest.ReadPage(t, name), katatest.ReadPage(t, katatest.Twin(name)))
	}
	return pages
}

func languageOf(page katatest.Page) string {
	if strings.HasSuffix(page.Path, ".ja.md") {
		return "ja"
	}
	return "en"
}

// eachPage visits every step's pages of these names, in both languages.
func eachPage(t *testing.T, visit func(*testing.T, katatest.Exercise, katatest.Page), names ...string) {
	for _, step := range katatest.Steps(t) {
		for _, name := range names {
			for _, name := range []string{name, katatest.Twin(name)} {
				page := katatest.StepPage(t, step, name)
				t.Run(page.Path, func(t *testing.T) {
					t.Setenv("KATA_LANG", languageOf(page))
					visit(t, step, page)
				})
			}
		}
	}
}

// notForATerminal matches a table's row, or a link such as [step 1](../01-primitives).
var notForATerminal = regexp.MustCompile(`(?m)^\||\]\([\w./]`)

func TestALessonEndsInWhatWatchCanPrint(t *testing.T) {
	eachPage(t, func(t *testing.T, step katatest.Exercise, _ katatest.Page) {
		summary := katatest.Checkout(t).LessonSummary(step)
		require.Len(t, summary, 1)
		taught := summary[0]
		assert.Regexp(t, `^- `, taught.Body, "the last section must be the list of what was learned")
		assert.NotRegexp(t, notForATerminal, taught.Body)
	}, katatest.Lesson)
}

func TestEveryLevelOfHintCanBePrinted(t *testing.T) {
	eachPage(t, func(t *testing.T, step katatest.Exercise, _ katatest.Page) {
		hints := katatest.Checkout(t).Hints(step)
		require.Len(t, hints, kata.HintLevels)
		for _, hint := range hints {
			assert.NotRegexp(t, notForATerminal, hint.Body)
		}
	}, katatest.Hints)
}

func TestLinksWorkInAStudentsCopy(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)#]+)#?([^)]*)\)`) // ](between.md#from-the-shell)
	for _, page := range learnersPages(t) {
		for _, parts := range link.FindAllStringSubmatch(page.Text, -1) {
			target, anchor := path.Join(path.Dir(page.Path), parts[1]), parts[2]
			assert.NotContains(t, target, "solutions", page.Path)
			require.FileExists(t, katatest.Checkout(t).Path(target), page.Path)
			if anchor != "" {
				heading := "# " + strings.ReplaceAll(anchor, "-", " ") + "\n"
				hasHeading := strings.Contains(strings.ToLower(katatest.ReadPage(t, target).Text), heading)
				assert.True(t, hasHeading, "%s: %s has no heading %s", page.Path, target, anchor)
			}
		}
	}
}

func TestNoPageAnswersAPrediction(t *testing.T) {
	question := regexp.MustCompile(`# type = (.*)\n# input: (.*)`) // # type = bool, then # input: 1
	var asked []katatest.Row
	for _, step := range katatest.Steps(t) {
		predictions := string(katatest.Starter(t, step)[kata.PredictionsFile])
		for _, parts := range question.FindAllStringSubmatch(predictions, -1) {
			asked = append(asked, katatest.Row{{parts[1]}, {parts[2]}})
		}
	}
	require.NotEmpty(t, asked)
	eachPage(t, func(t *testing.T, _ katatest.Exercise, page katatest.Page) {
		for _, block := range page.Blocks {
			for _, row := range block.Rows {
				assert.NotContains(t, asked, row[:min(2, len(row))])
			}
		}
	}, katatest.Lesson)
}

// The engine's commands are run on the solution, in solutions.
func TestCommandsAreForThisStep(t *testing.T) {
	someSpecs := regexp.MustCompile(`-run "?([\w|]+)`) // -run "Shape|Required"
	eachPage(t, func(t *testing.T, step katatest.Exercise, page katatest.Page) {
		ofThisStep := fmt.Sprintf(
			`^(go test \./|terraform -chdir=)%s\b|^go tool kata (check|hint) %d$|go tool kata explain `,
			step.Dir(), step.Number())
		for _, command := range page.Commands() {
			assert.Regexp(t, ofThisStep, command)
			_, arguments, _ := strings.Cut(command, "go tool kata ")
			assert.NotContains(t, arguments, `"`, "Windows PowerShell 5.1 removes these quotes")
			if chosen := someSpecs.FindStringSubmatch(command); chosen != nil {
				for name := range strings.SplitSeq(chosen[1], "|") {
					assert.Regexp(t, `func Test\w*`+name, specsOf(t, step), command)
				}
			}
		}
	}, katatest.Lesson, katatest.Hints)
}

func specsOf(t *testing.T, step katatest.Exercise) string {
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
