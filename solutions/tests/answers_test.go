package tests

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// writtenAnswer is a variation on a step's solution; docs/maintainers/testing.md gives the format.
type writtenAnswer struct {
	name  string
	files katatest.Files
	// fails is the spec that must catch a wrong answer.
	fails string
}

// onlyItsSpec is a pattern for -run that matches the spec named by the fails directive.
func (a *writtenAnswer) onlyItsSpec() string {
	return "^" + strings.ReplaceAll(a.fails, "/", "$/^") + "$"
}

func writtenAnswers(t *testing.T, step katatest.Exercise, side string) []writtenAnswer {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("../testdata", string(step), side, "*.txtar"))
	require.NoError(t, err)
	require.NotEmpty(t, paths, "%s needs at least one %s answer", step, side)
	var answers []writtenAnswer
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		require.NoError(t, err)
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		answer := writtenAnswer{name: string(step) + "/" + name, files: katatest.Solved(t, step)}
		_, directives, _ := strings.Cut(string(archive.Comment), "\n\n")
		for line := range strings.Lines(directives) {
			answer.follow(t, step, strings.TrimSuffix(line, "\n"))
		}
		for _, file := range archive.Files {
			answer.files[file.Name] = file.Data
		}
		answers = append(answers, answer)
	}
	return answers
}

func (a *writtenAnswer) follow(t *testing.T, step katatest.Exercise, directive string) {
	t.Helper()
	verb, rest, _ := strings.Cut(directive, " ")
	switch verb {
	case "fails":
		a.fails = rest
	case "remove":
		require.Contains(t, a.files, rest, a.name)
		delete(a.files, rest)
	case "starter":
		a.files[rest] = katatest.Starter(t, step)[rest]
	case "edit":
		file, change, _ := strings.Cut(strings.ReplaceAll(rest, `\n`, "\n"), ": ")
		before, after, _ := strings.Cut(change, " =>")
		require.Contains(t, string(a.files[file]), before, a.name)
		a.files[file] = []byte(strings.Replace(string(a.files[file]), before, strings.TrimPrefix(after, " "), 1))
	default:
		t.Fatalf("%s: unknown directive %q", a.name, directive)
	}
}

func requireSolved(
	t *testing.T, step katatest.Exercise, files katatest.Files, options katatest.Options,
) katatest.Result {
	t.Helper()
	result := katatest.Judge(t, step, files, options)
	require.True(t, result.Passed(), "%s does not pass:\n%s", step, katatest.Messages(result))
	return result
}

func checkRightAnswers(t *testing.T, engine katatest.Engine) {
	t.Helper()
	options := katatest.Options{Env: engine.Settings()}
	for _, step := range katatest.Steps(t) {
		t.Run(string(step), func(t *testing.T) {
			t.Parallel()
			solved := katatest.Solved(t, step)
			checkCopiedInputs(t, step, requireSolved(t, step, solved, options), options)
			inKata := katatest.InKata(t, step, solved)
			example := katatest.Apply(t, engine, inKata, step.Dir(), string(solved["example.tfvars"]))
			assert.Empty(t, example.Errors, "example.tfvars must apply to the solution")
		})
		for _, answer := range writtenAnswers(t, step, "right") {
			t.Run(answer.name, func(t *testing.T) {
				t.Parallel()
				requireSolved(t, step, answer.files, options)
			})
		}
	}
}

// checkCopiedInputs answers every question with its own input, and then with blocked.
func checkCopiedInputs(t *testing.T, step katatest.Exercise, solved katatest.Result, options katatest.Options) {
	t.Helper()
	var copied, blocked string
	for _, spec := range solved.Specs {
		if c := spec.Case; c.Prediction != "" {
			copied += c.Prediction + " = " + c.Input + "\n"
			blocked += c.Prediction + " = blocked\n"
		}
	}
	options.Only = "Predict"
	for _, lazy := range []string{copied, blocked} {
		result := katatest.Judge(t, step, katatest.Files{"predictions.hcl": []byte(lazy)}, options)
		assert.NotEmpty(t, result.Specs)
		assert.LessOrEqual(t, result.Passing(), 1, lazy)
	}
}

func checkWrongAnswers(t *testing.T, engine katatest.Engine) {
	t.Helper()
	const syntaxError = `Unclosed|Invalid character|Missing newline|Unsupported argument|Invalid expression`
	for _, step := range katatest.Steps(t) {
		for _, answer := range writtenAnswers(t, step, "wrong") {
			t.Run(answer.name, func(t *testing.T) {
				t.Parallel()
				options := katatest.Options{Env: engine.Settings(), Only: answer.onlyItsSpec()}
				result := katatest.Judge(t, step, answer.files, options)
				require.Len(t, result.Failed(), 1, "%s must catch it", answer.fails)
				assert.NotRegexp(t, syntaxError, katatest.Messages(result), "the answer has a syntax error")
			})
		}
	}
}

func TestRightAnswersPass(t *testing.T) {
	t.Parallel()
	checkRightAnswers(t, katatest.DefaultEngine(t))
}

func TestWrongAnswersFail(t *testing.T) {
	t.Parallel()
	checkWrongAnswers(t, katatest.DefaultEngine(t))
}

func TestAnEmptyModuleAndADeletedPredictionFail(t *testing.T) {
	t.Parallel()
	lastLine := regexp.MustCompile(`.+\n$`)
	for _, step := range katatest.Steps(t) {
		options := katatest.Options{Env: katatest.DefaultEngine(t).Settings()}
		predictions := katatest.Solved(t, step)["predictions.hcl"]
		files := katatest.Files{"main.tf": {}, "predictions.hcl": lastLine.ReplaceAll(predictions, nil)}
		result := katatest.Judge(t, step, files, options)

		passed, _ := result.Count("module")
		assert.Zero(t, passed, step)
		passed, asked := result.Count("prediction")
		assert.Equal(t, asked-1, passed, step)
	}
}

func TestScripts(t *testing.T) { katatest.Scripts(t, "testdata") }
