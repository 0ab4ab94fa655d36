package lessons

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestShownResultsAreTheEngines(t *testing.T) {
	t.Parallel()
	checkShownResults(t, katatest.DefaultEngine(t))
}

// besideTheSteps are the pages that show results and belong to no step.
var besideTheSteps = []string{"docs/learners/between.md", "docs/learners/cheatsheet.md", testingLesson}

func checkShownResults(t *testing.T, engine katatest.Engine) {
	for _, name := range append([]string{"harness/katatest/lessons/testdata/prose.md"}, besideTheSteps...) {
		checkPage(t, engine, katatest.ReadPage(t, name))
	}
	for _, step := range katatest.Steps(t) {
		for _, name := range []string{katatest.Lesson, katatest.Hints} {
			katatest.CheckPage(t, engine, step, katatest.StepPage(t, step, name), false)
		}
	}
}

// rowChecks holds the kinds of table that only pages beside the steps have, by their label.
var rowChecks = map[string]func(*testing.T, katatest.Engine, katatest.Row) error{
	"arrives from the shell": checkArrivalFromTheShell,
	"errors":                 checkErrors,
	"since":                  checkFeature,
}

// checkPage checks the blocks that only pages beside the steps have, and leaves the others to [katatest.CheckPage].
func checkPage(t *testing.T, engine katatest.Engine, page katatest.Page) {
	t.Helper()
	tests, blocks := takeTests(page.Blocks)
	checkTests(t, engine, page.Path, tests)
	var others []katatest.Block
	for _, block := range blocks {
		check, isOurs := rowChecks[block.Label]
		if !isOurs {
			others = append(others, block)
			continue
		}
		for n, row := range block.Rows {
			t.Run(fmt.Sprint(page.Path, ":", block.Line+1+n), func(t *testing.T) {
				t.Parallel()
				assert.NoError(t, check(t, engine, row))
			})
		}
	}
	page.Blocks = others
	katatest.CheckPage(t, engine, "", page, false)
}

// run writes the files into a new directory, and returns what a command of the engine prints there.
func run(t *testing.T, engine katatest.Engine, files map[string]string, args ...string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		require.NoError(t, katatest.Files{name: []byte(content)}.Write(dir))
	}
	if _, hasChild := files["child/main.tf"]; hasChild {
		if err := engine.Get(t.Context(), dir); err != nil {
			return err.Error(), err
		}
	}
	return katatest.RunEngine(t, engine, dir, append(args, "-no-color")...)
}

// page lets a test write ' for a backtick.
func page(text string) katatest.Page {
	return katatest.ParsePage("page.md", strings.ReplaceAll(text, "'", "`"))
}

const example = "'''hcl module\nvariable \"n\" { type = number }\noutput \"n\" { value = var.n }\n'''\n"

func table(label, row string) string {
	return "<!-- " + label + " -->\n| head |\n|---|\n" + row + "\n"
}

func printed(input, text string) string {
	return example + "'''hcl input\n" + input + "\n'''\n'''text printed\n" + text + "\n'''\n"
}

func TestWhatWouldGoUncheckedIsRefused(t *testing.T) {
	for name, text := range map[string]string{
		"bare fence":              "'''\nn = 1\n'''",
		"language alone":          "'''hcl\nn = 1\n'''",
		"tilde fence":             "~~~hcl\nn = 1\n~~~",
		"fence in a list":         "- item\n  '''hcl\n  n = 1\n  '''",
		"indented code":           "    n = 1",
		"HTML code":               "<pre>n = 1</pre>",
		"unlabelled table":        "| a | b |\n|---|---|\n| '1' | '2' |",
		"table without borders":   "a | b\n:-: | --\n'1' | '2'",
		"misspelt label":          table("arives", "| 'bool' | '1' | 'blocked' |"),
		"result outside a span":   table("arrives", "| 'bool' | '1' | blocked |"),
		"result among words":      table("words", "| 'number' | '\"7\"' |"),
		"module that is not used": example,
		"input without a result":  example + "'''hcl input\nn = 1\n'''",
		"OpenTofu's result alone": "'''text printed opentofu\nn = 1\n'''",
		"result without an input": "'''text printed\nn = 1\n'''",
	} {
		_, err := page(text).Claims()
		assert.ErrorContains(t, err, "page.md:", name)
	}
}

func TestAFalseResultIsNoticed(t *testing.T) {
	t.Parallel()
	for name, text := range map[string]string{
		"unconverted value": table("arrives", "| 'number' | '\"7\"' | '\"7\"' |"),
		"not blocked":       table("arrives", "| 'number' | '7' | 'blocked' |"),
		"blocked":           table("arrives", "| 'number' | 'true' | '1' |"),
		"broken type":       table("arrives", "| 'nubmer' | '7' | 'blocked' |"),
		"wrong sum":         table("evaluates", "| '1 + 1' | '3' |"),
		"broken expression": table("evaluates", "| '1 +' | 'error' |"),
		"unknown function":  table("evaluates", "| 'lenght([])' | 'error' |"),
		"wrong cause":       example + table("applies", "| 'n = true' | 'blocked' by 'validation' |"),
		"unknown output":    example + table("applies", "| 'n = 1' | 'm = null' |"),
		"other output":      printed("n = 12", "n = 1"),
		"other plan":        printed("n = 12", "...\n+ n = (known after apply)\n..."),
		"other error":       printed("n = true", "Error: Invalid value for variable\n..."),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			claims, err := page(text).Claims()
			require.NoError(t, err)
			require.NotEmpty(t, claims)
			for _, claim := range claims {
				assert.Error(t, claim.Check(t, katatest.DefaultEngine(t), ""))
			}
		})
	}
}

// A lesson points to explain before its task, so the command meets the starter.
func TestExplainCommandsHaveSomethingToShow(t *testing.T) {
	t.Parallel()
	word := regexp.MustCompile(`'[^']*'|\S+`) // --type 'list(any)' is two words
	for _, step := range katatest.Steps(t) {
		for _, command := range katatest.StepPage(t, step, katatest.Lesson).Commands() {
			echo, arguments, isExplain := strings.Cut(command, "go tool kata explain ")
			if !isExplain {
				continue
			}
			args := []string{"explain"}
			for _, arg := range word.FindAllString(arguments, -1) {
				args = append(args, strings.Trim(arg, "'"))
			}
			cmd := exec.CommandContext(t.Context(), katatest.Command(t), args...)
			cmd.Dir = katatest.Tree(t, step, katatest.Starter(t, step))
			cmd.Stdin = strings.NewReader(strings.TrimSuffix(strings.TrimPrefix(echo, "echo '"), "' | "))
			printed, _ := cmd.Output() // it exits 1 where something is blocked
			assert.Regexp(t, `converted|dropped`, string(printed), command)
		}
	}
}
