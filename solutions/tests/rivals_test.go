//go:build bench && unix

package tests

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gruntwork-io/terratest/modules/logger"
	"github.com/gruntwork-io/terratest/modules/terraform"
	"github.com/stretchr/testify/require"

	_ "tfkata/harness" // keeps Terratest quiet, and from calling home on import
	"tfkata/harness/katatest"
)

// benchCase is the module and the input of one spec. Each rival below prepares
// its folders, and returns the work that is timed.
type benchCase struct {
	files    katatest.Files
	dir      string
	input    string
	isModule bool
	rejected bool
}

func casesOf(b *testing.B, step katatest.Exercise) []benchCase {
	solved := katatest.Solved(b, step)
	var cases []benchCase
	for _, spec := range katatest.Judge(b, step, solved, katatest.Options{}).Specs {
		if c := spec.Case; c.Prediction == "" {
			cases = append(cases, benchCase{katatest.InKata(b, step, solved), step.Dir(), c.Input, true, c.Rejected})
		} else {
			module := "variable \"v\" {\n" + c.Declaration + "\n}\noutput \"v\" { value = [var.v] }\n"
			isBlocked := strings.Contains(string(solved["predictions.hcl"]), c.Prediction+" = blocked")
			files := katatest.Files{"main.tf": []byte(module)}
			cases = append(cases, benchCase{files, ".", "v = " + c.Input, false, isBlocked})
		}
	}
	return cases
}

// folder is a case on disk.
type folder struct {
	dir      string
	rejected bool
}

func write(b *testing.B, cases []benchCase, link bool) []folder {
	var folders []folder
	for _, c := range cases {
		root := b.TempDir()
		dir := filepath.Join(root, c.dir)
		require.NoError(b, c.files.Write(root))
		require.NoError(b, katatest.Files{"given.tfvars": []byte(c.input)}.Write(dir))
		if link && strings.Contains(string(c.files[c.dir+"/main.tf"]), "module ") {
			require.NoError(b, katatest.DefaultEngine(b).Get(b.Context(), dir))
		}
		folders = append(folders, folder{dir, c.rejected})
	}
	return folders
}

// expect makes sure that a rival really did the work.
func (f folder) expect(err error) error {
	if f.rejected == (err == nil) {
		return fmt.Errorf("%s: rejected is %t, but the error is %q", f.dir, f.rejected, fmt.Sprint(err))
	}
	return nil
}

func (f folder) bare(b *testing.B, args ...string) error {
	cmd := exec.Command(katatest.DefaultEngine(b).Path, args...)
	cmd.Dir = f.dir
	_, err := cmd.Output()
	return f.expect(err)
}

func floor(b *testing.B, cases []benchCase) func() {
	folders := write(b, cases, true)
	return func() {
		spread(b, folders, func(f folder) error {
			return f.bare(b, "apply", "-json", "-auto-approve", "-var-file=given.tfvars")
		})
	}
}

func textbook(b *testing.B, cases []benchCase) func() {
	folders := write(b, cases, false)
	return func() {
		spread(b, folders, func(f folder) error {
			options := &terraform.Options{
				TerraformBinary: katatest.DefaultEngine(b).Path, TerraformDir: f.dir,
				VarFiles: []string{"given.tfvars"}, Logger: logger.Discard,
			}
			defer func() { _, _ = terraform.DestroyContextE(b, b.Context(), options) }()
			_, err := terraform.InitAndApplyContextE(b, b.Context(), options)
			if err == nil {
				_, err = terraform.OutputAllContextE(b, b.Context(), options)
			}
			return f.expect(err)
		})
	}
}

// nativeTests is `terraform test`, which cannot expect a type error, on each step's accepted inputs.
func nativeTests(b *testing.B, cases map[katatest.Exercise][]benchCase) func() {
	var folders []folder
	for _, ofStep := range cases {
		var runs []byte
		for i, c := range ofStep {
			if c.isModule && !c.rejected {
				runs = fmt.Appendf(runs, "run \"case_%d\" {\nvariables {\n%s\n}\n}\n", i, c.input)
			}
		}
		f := write(b, ofStep[:1], true)[0]
		f.rejected = false
		require.NoError(b, katatest.Files{"accepted.tftest.hcl": runs}.Write(f.dir))
		folders = append(folders, f)
	}
	return func() { spread(b, folders, func(f folder) error { return f.bare(b, "test") }) }
}
