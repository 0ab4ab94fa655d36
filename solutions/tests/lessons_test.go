package tests

import (
	"path"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestLessonsDescribeTheSolutions(t *testing.T) {
	t.Parallel()
	checkLessonsOn(t, katatest.DefaultEngine(t))
}

func checkLessonsOn(t *testing.T, engine katatest.Engine) {
	checkNullSafety(t, engine)
	for _, step := range katatest.Steps(t) {
		for _, name := range []string{katatest.Lesson, katatest.Hints} {
			katatest.CheckPage(t, engine, step, katatest.StepPage(t, step, name), true)
		}
		t.Run(string(step)+" by hand", func(t *testing.T) {
			t.Parallel()
			root := t.TempDir()
			require.NoError(t, katatest.InKata(t, step, katatest.Solved(t, step)).Write(root))
			var printed string
			for _, command := range katatest.StepPage(t, step, katatest.Lesson).Commands() {
				if args, isEngine := strings.CutPrefix(command, "terraform "); isEngine {
					var err error
					printed, err = katatest.RunEngine(t, engine, root, strings.Fields(args)...)
					require.NoError(t, err, "%s\n%s", command, printed)
				}
			}
			assert.Contains(t, printed, "Outputs:")
		})
	}
}

// The specs demand a guard against null only for a port, but the solution of
// the last step must practise what its lesson says: in every rule, at every depth.
func checkNullSafety(t *testing.T, engine katatest.Engine) {
	table := "<!-- applies solution -->\n| Input | Result |\n|---|---|\n"
	places := []string{
		"environment", "zones", "services", "services.web", "services.web.routes[1]", "services.web.routes[1].path",
	}
	for _, place := range places {
		table += "| `platform." + place + " = null` | `blocked` by a `validation` |\n"
	}
	claims, err := katatest.ParsePage("nulls", table).Claims()
	require.NoError(t, err)
	require.Len(t, claims, len(places))
	for i, claim := range claims {
		t.Run("null "+places[i], func(t *testing.T) {
			t.Parallel()
			assert.NoError(t, claim.Check(t, engine, "08-contract"))
		})
	}
}

// solvedBlocks visits the top-level blocks of each of a solved step's .tf files.
func solvedBlocks(t *testing.T, step katatest.Exercise, visit func(name string, content []byte, block *hclsyntax.Block)) {
	for name, content := range katatest.Solved(t, step) {
		if path.Ext(name) == ".tf" {
			file, diags := hclsyntax.ParseConfig(content, name, hcl.InitialPos)
			require.Empty(t, diags)
			for _, block := range file.Body.(*hclsyntax.Body).Blocks {
				visit(name, content, block)
			}
		}
	}
}

func TestLessonsNameEveryVariableAndOutput(t *testing.T) {
	for _, step := range katatest.Steps(t) {
		for _, name := range []string{katatest.Lesson, katatest.Twin(katatest.Lesson)} {
			page := katatest.StepPage(t, step, name)
			solvedBlocks(t, step, func(file string, _ []byte, block *hclsyntax.Block) {
				if path.Dir(file) == "." && (block.Type == "variable" || block.Type == "output") {
					isNamed := strings.Contains(page.Text, "`"+block.Labels[0]+"`")
					assert.True(t, isNamed, "%s lacks %s", page.Path, block.Labels[0])
				}
			})
		}
	}
}

// No page may hold a type of any step, or a part of one that is more than a keyword.
func TestNoLessonSpellsOutAType(t *testing.T) {
	squeeze := strings.NewReplacer(" ", "", "\n", "", ",", "").Replace
	types := map[string]katatest.Exercise{}
	for _, step := range katatest.Steps(t) {
		solvedBlocks(t, step, func(_ string, content []byte, block *hclsyntax.Block) {
			if declared := block.Body.Attributes["type"]; declared != nil {
				require.Empty(t, hclsyntax.VisitAll(declared.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
					if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall {
						types[squeeze(string(call.Range().SliceBytes(content)))] = step
					}
					return nil
				}))
			}
		})
	}
	require.NotEmpty(t, types)
	pages := []string{katatest.Lesson, katatest.Hints, katatest.Twin(katatest.Lesson), katatest.Twin(katatest.Hints)}
	for _, step := range katatest.Steps(t) {
		for _, name := range pages {
			page := katatest.StepPage(t, step, name)
			text := squeeze(page.Text)
			for answer, of := range types {
				isSpelt := strings.Contains(text, answer)
				assert.False(t, isSpelt, "%s holds %s, from the answer to %s", page.Path, answer, of)
			}
		}
	}
}

// pasteHint puts the blocks of code into the starter, in place of any
// namesakes. The predictions and the example are the solution's.
func pasteHint(t *testing.T, step katatest.Exercise, code []byte) katatest.Files {
	parse := func(content []byte) *hclwrite.File {
		file, diags := hclwrite.ParseConfig(content, "pasted.tf", hcl.InitialPos)
		require.Empty(t, diags)
		return file
	}
	files := katatest.Overlay(katatest.Solved(t, step), katatest.Files{"pasted.tf": code})
	for name, content := range katatest.Starter(t, step) {
		if path.Ext(name) != ".tf" {
			continue
		}
		file := parse(content)
		for _, block := range parse(code).Body().Blocks() {
			namesake := file.Body().FirstMatchingBlock(block.Type(), block.Labels())
			if namesake != nil && path.Dir(name) == "." {
				file.Body().RemoveBlock(namesake)
			}
		}
		files[name] = file.Bytes()
	}
	return files
}

func TestPastingAHintSolvesNothing(t *testing.T) {
	t.Parallel()
	for _, step := range katatest.Steps(t) {
		t.Run(string(step), func(t *testing.T) {
			t.Parallel()
			var code []byte
			for _, block := range katatest.StepPage(t, step, katatest.Hints).Blocks {
				if block.Label == "hcl module" {
					code = append(code, block.Code...)
				}
			}
			require.NotEmpty(t, code)
			result := katatest.Judge(t, step, pasteHint(t, step, code), katatest.Options{FailFast: true})
			assert.NotEmpty(t, result.Failed())
		})
	}
}

// Without this, the test above could pass because pasting breaks any module.
func TestPastingAnAnswerDoesSolve(t *testing.T) {
	t.Parallel()
	step := katatest.Steps(t)[0]
	requireSolved(t, step, pasteHint(t, step, katatest.Solved(t, step)["variables.tf"]), katatest.Options{})
}
