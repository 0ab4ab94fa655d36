package katatest

import (
	"cmp"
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
	// subject is "starter", "solution", or empty for module. Beside omitted, module is an output that shows it.
	subject, module string
	// The input is varFile, or else the subject's example with changes made and omitted left out.
	varFile, omitted string
	changes          []string
	// printed is what apply must print. If it is empty, result holds the outputs or the kind of failure.
	printed string
	result  []string
	// printedByOpenTofu, if set, replaces printed on OpenTofu 1.11 and later.
	printedByOpenTofu string
	// joins says that the claim can share a module, and so a start of the engine, with others.
	joins bool
}

func (c Claim) fails() bool { return c.result[0] == "blocked" || c.result[0] == "error" }

// CheckPage checks a page's claims: either those that need the step's solution, or all the others.
func CheckPage(t *testing.T, on Engine, step Exercise, page Page, ofSolution bool) {
	claims, err := page.Claims()
	require.NoError(t, err)
	check := func(name string, claim Claim) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			require.NoError(t, claim.Check(t, on, step))
		})
	}
	var joined Claim
	for _, claim := range claims {
		needsNewerEngine := strings.Contains(claim.module, "terraform_data") && strings.HasPrefix(on.Version, "1.3.")
		switch {
		case (claim.subject == "solution") != ofSolution, needsNewerEngine:
		case claim.joins:
			joined.module += claim.module
			joined.varFile += claim.varFile
			joined.result = append(joined.result, claim.result...)
		default:
			check(fmt.Sprint(page.Path, ":", claim.Line), claim)
		}
	}
	if joined.module != "" {
		check(page.Path, joined)
	}
}

// Check asks the engine, and says how its answer differs from the claim.
func (c Claim) Check(t testing.TB, on Engine, step Exercise) error {
	// A syntax error in the example must not count as the error that the page shows.
	if _, diags := hclsyntax.ParseConfig([]byte(c.module), "example", hcl.InitialPos); diags.HasErrors() {
		return diags
	}
	if c.printed != "" {
		return c.checkPrinted(on, c.apply(t, on, step, "-no-color"))
	}
	got, err := outcome.Parse(c.apply(t, on, step, "-json"))
	require.NoError(t, err)
	isUnexpected := func(err outcome.Error) bool { return !c.fails() || !c.expects(step, err) }
	if slices.ContainsFunc(got.Errors, isUnexpected) || c.fails() && len(got.Errors) == 0 {
		return fmt.Errorf("the page says %q, but the errors are %v", c.result, got.Errors)
	}
	if c.fails() {
		return nil
	}
	outputs := cty.ObjectVal(got.Outputs)
	for _, want := range assignments(t, c.result...) {
		arrived, found := want.Path.Get(outputs)
		if !found || safehcl.Compare("", want.Value, arrived, safehcl.ValueOnly) != nil {
			return fmt.Errorf("the page is wrong about %s: the outputs are %s", want.Path, safehcl.Format(outputs))
		}
	}
	return nil
}

// apply gives what the engine prints for the claim's input.
func (c Claim) apply(t testing.TB, on Engine, step Exercise, format string) string {
	files := Files{"main.tf": []byte(c.module)}
	switch c.subject {
	case "starter":
		files = Starter(t, step)
	case "solution":
		files = Solved(t, step)
	}
	if c.omitted != "" {
		files["probe.tf"] = []byte(c.module)
	}
	files[kata.ExampleFile] = []byte(cmp.Or(c.varFile, c.changed(t, string(files[kata.ExampleFile]))))
	root := t.TempDir()
	dir := filepath.Join(root, step.Dir())
	require.NoError(t, files.Write(dir))
	if strings.Contains(string(files["main.tf"]), `module "`) {
		require.NoError(t, InKata(t, step, nil).Write(root))
		require.NoError(t, on.Get(t.Context(), dir))
	}
	// The apply may be meant to fail.
	printed, _ := RunEngine(t, on, dir, "apply", "-auto-approve", format, "-var-file", kata.ExampleFile)
	return printed
}

func assignments(t testing.TB, lines ...string) []notation.Assignment {
	parsed, err := notation.Parse(strings.Join(lines, "\n"))
	require.NoError(t, err)
	return parsed
}

// changed gives the example var file after the claim's changes and omission.
func (c Claim) changed(t testing.TB, example string) string {
	inputs := cty.EmptyObjectVal
	var err error
	for _, change := range append(assignments(t, example), assignments(t, c.changes...)...) {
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
func (c Claim) expects(step Exercise, err outcome.Error) bool {
	cause := strings.Join(c.result[1:], " ")
	switch {
	case c.result[0] == "error":
		isThere := strings.HasPrefix(path.Join(step.Dir(), err.File), cause)
		return err.Class == outcome.Inside && isThere && !typoInExample.MatchString(err.Text)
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

// printedResult matches what follows the plan, such as "Outputs: n = 1".
var printedResult = regexp.MustCompile(`(?ms)^(Error: |Outputs:).*`)

// IsSince reports whether the engine is the vendor's, of the given version or a later one.
func IsSince(on Engine, vendor, since string) bool {
	has := version.Must(version.NewVersion(on.Version))
	return on.Vendor == vendor && has.Core().GreaterThanOrEqual(version.Must(version.NewVersion(since)))
}

func (c Claim) checkPrinted(on Engine, printed string) error {
	want := c.printed
	if c.printedByOpenTofu != "" && IsSince(on, "OpenTofu", "1.11") {
		want = c.printedByOpenTofu
	}
	squeeze := strings.NewReplacer(`\`, "/", " ", "", "\n", "", "\r", "").Replace
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(squeeze(want)), `\.\.\.`, ".*") + "$"
	if !strings.HasPrefix(want, "...") {
		printed = strings.TrimPrefix(printedResult.FindString(printed), "Outputs:")
	}
	if !regexp.MustCompile(pattern).MatchString(squeeze(printed)) {
		return fmt.Errorf("the page shows\n%s\nbut the engine prints\n%s", want, printed)
	}
	return nil
}

// RunEngine gives all that a command of the engine prints for a person. Its
// errors come last: read as one stream, the two would interleave by chance.
// An argument such as TF_VAR_n=1 goes into the environment.
func RunEngine(t testing.TB, on Engine, dir string, args ...string) (string, error) {
	program, env, err := on.Supervised(dir)
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Dir = dir
	cmd.Env = cmd.Environ()
	for name, setting := range env {
		cmd.Env = append(cmd.Env, name+"="+setting)
	}
	for _, arg := range args {
		if strings.HasPrefix(arg, "TF_VAR_") {
			cmd.Env = append(cmd.Env, arg)
		} else {
			cmd.Args = append(cmd.Args, arg)
		}
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	return string(stdout) + stderr.String(), err
}
