package katatest

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/safehcl"
)

// Claim is one result that a page shows.
type Claim struct {
	Line int
	// subject is "starter", "solution", or empty for module.
	subject, module string
	// The input is varFile, or else the subject's example with changes made and omitted left out.
	varFile, omitted string
	changes          []string
	// printed is what apply must print. If it is empty, result holds the outputs
	// or the kind of failure that the page shows.
	printed string
	result  []string
	// printedByOpenTofu, if set, replaces printed on OpenTofu 1.11 and later.
	printedByOpenTofu string
}

// probe names the output that shows what stands in for an omitted input.
const probe = "lesson_probe"

// CheckLessons checks the claims of every lesson and hint: either those that need a solution, or all the others.
func CheckLessons(t *testing.T, on Engine, ofSolutions bool) {
	for _, step := range Steps(t) {
		for _, name := range []string{Lesson, Hints} {
			page := StepPage(t, step, name)
			claims, err := page.Claims()
			require.NoError(t, err)
			for _, claim := range claims {
				if (claim.subject == "solution") == ofSolutions {
					t.Run(fmt.Sprintf("%s:%d", page.Path, claim.Line), func(t *testing.T) {
						t.Parallel()
						require.NoError(t, claim.Check(t, on, step))
					})
				}
			}
		}
	}
}

// Check asks the engine, and says how its answer differs from the claim.
func (c Claim) Check(t testing.TB, on Engine, step Step) error {
	files := Files{"main.tf": []byte(c.module)}
	switch c.subject {
	case "starter":
		files = Starter(t, step)
	case "solution":
		files = Solved(t, step)
	default:
		// A syntax error in the example must not count as the error that the page shows.
		if _, diags := hclsyntax.ParseConfig([]byte(c.module), "example", hcl.InitialPos); diags.HasErrors() {
			return diags
		}
	}
	if c.varFile == "" {
		c.varFile = c.changed(t, string(files[kata.ExampleFile]))
	}
	files[kata.ExampleFile] = []byte(c.varFile)
	if c.omitted != "" {
		files[probe+".tf"] = fmt.Appendf(nil, "output %q { value = [var.%s] }\n", probe, c.omitted)
	}
	if c.printed != "" {
		return c.checkPrinted(t, on, step, InKata(t, step, files))
	}
	got := Apply(t, on, InKata(t, step, files), step.Dir(), c.varFile)
	if c.result[0] == "blocked" || c.result[0] == "error" {
		if len(got.Errors) == 0 || slices.ContainsFunc(got.Errors, func(err outcome.Error) bool { return !c.expects(step, err) }) {
			return fmt.Errorf("the page says %q, but the errors are %v", c.result, got.Errors)
		}
		return nil
	}
	if len(got.Errors) > 0 {
		return fmt.Errorf("the page says %q, but the engine says %s", c.result, got.Errors[0].Text)
	}
	for _, want := range assignments(t, strings.Join(c.result, "\n")) {
		arrived, found := want.Path.Get(cty.ObjectVal(got.Outputs))
		if !found || safehcl.Compare("", want.Value, arrived, safehcl.ValueOnly) != nil {
			return fmt.Errorf("the page says %q, but the outputs are %s", c.result, safehcl.Format(cty.ObjectVal(got.Outputs)))
		}
	}
	return nil
}

func assignments(t testing.TB, text string) []notation.Assignment {
	parsed, err := notation.Parse(text)
	require.NoError(t, err)
	return parsed
}

// changed gives the example var file after the claim's changes and omission.
func (c Claim) changed(t testing.TB, example string) string {
	inputs := cty.EmptyObjectVal
	var err error
	for _, change := range assignments(t, example+"\n"+strings.Join(c.changes, "\n")) {
		inputs, err = change.Path.Set(inputs, &change.Value)
		require.NoError(t, err)
	}
	if c.omitted != "" {
		omitted, err := notation.ParsePath(c.omitted)
		require.NoError(t, err)
		// Set first, since the example may leave it out already.
		inputs, err = omitted.Set(inputs, &cty.True)
		require.NoError(t, err)
		inputs, err = omitted.Set(inputs, nil)
		require.NoError(t, err)
	}
	var varFile strings.Builder
	for name, input := range inputs.Elements() {
		fmt.Fprintf(&varFile, "%s = %s\n", name.AsString(), safehcl.Format(input))
	}
	return varFile.String()
}

// typoInExample matches the errors of a mistyped example, which no page means to show.
var typoInExample = regexp.MustCompile(`^(Call to unknown function|Invalid reference|Reference to undeclared)`)

// expects reports whether err is the kind of failure that the page shows.
func (c Claim) expects(step Step, err outcome.Error) bool {
	cause := strings.Join(c.result[1:], " ")
	switch {
	case c.result[0] == "error":
		return err.Class == outcome.Inside && !typoInExample.MatchString(err.Text) && strings.HasPrefix(path.Join(step.Dir(), err.File), cause)
	case cause == "validation":
		return err.Class == outcome.Validation
	case cause == "nullable":
		return err.Class == outcome.Nullable
	case err.Class == outcome.Missing:
		return err.Variable == "var."+c.omitted
	default:
		return err.Class == outcome.Type && slices.Contains([]string{"", "type", err.Variable}, cause)
	}
}

var printedResult = regexp.MustCompile(`(?ms)^(Error: |Outputs:).*`)

// IsOpenTofuSince reports whether the engine is OpenTofu, of the given version or a later one.
func IsOpenTofuSince(t testing.TB, on Engine, since string) bool {
	banner, err := RunEngine(t, on, t.TempDir(), "version")
	require.NoError(t, err)
	return strings.HasPrefix(banner, "OpenTofu") &&
		version.Must(version.NewVersion(on.Version)).GreaterThanOrEqual(version.Must(version.NewVersion(since)))
}

func (c Claim) checkPrinted(t testing.TB, on Engine, step Step, files Files) error {
	root := t.TempDir()
	require.NoError(t, files.Write(root))
	dir := filepath.Join(root, step.Dir())
	if c.subject != "" {
		require.NoError(t, on.Get(t.Context(), dir))
	}
	printed, _ := RunEngine(t, on, dir, "apply", "-auto-approve", "-no-color", "-var-file", kata.ExampleFile) // it may be meant to fail
	want := c.printed
	if c.printedByOpenTofu != "" && IsOpenTofuSince(t, on, "1.11") {
		want = c.printedByOpenTofu
	}
	squeeze := func(text string) string { return strings.Join(strings.Fields(strings.ReplaceAll(text, `\`, "/")), "") }
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(squeeze(want)), `\.\.\.`, ".*") + "$"
	result := strings.TrimPrefix(printedResult.FindString(printed), "Outputs:")
	if !regexp.MustCompile(pattern).MatchString(squeeze(result)) {
		return fmt.Errorf("the page shows\n%s\nbut the engine prints\n%s", want, printed)
	}
	return nil
}

// RunEngine gives all that a command of the engine prints for a person. Its
// errors come last: read as one stream, the two would interleave by chance.
func RunEngine(t testing.TB, on Engine, dir string, args ...string) (string, error) {
	program, env, err := on.Supervised(dir)
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	cmd.Env = cmd.Environ()
	for name, setting := range env {
		cmd.Env = append(cmd.Env, name+"="+setting)
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	return string(stdout) + stderr.String(), err
}
