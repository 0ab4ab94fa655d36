package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestFilesAsPeopleSaveThemPass(t *testing.T) {
	t.Parallel()
	// One step reads example.tfvars, the other has child modules.
	for _, step := range []katatest.Exercise{"05-optional", "07-boundary"} {
		files := katatest.Solved(t, step)
		for name, content := range files {
			saved := "\uFEFF# 型\u3000＝ “tür” Ω\n// Shift_JIS: \x8c\x5e\n" +
				strings.ReplaceAll(string(content), "  ", "\t")
			files[name] = []byte(strings.TrimSuffix(strings.ReplaceAll(saved, "\n", "\r\n"), "\r\n"))
		}
		for _, leftover := range []string{
			".#variables.tf", "._variables.tf", "variables.tf~", "#variables.tf#", ".variables.tf.swp",
			"variables.tf.orig", "variables.tf.txt",
			"terraform.tfstate", ".terraform.lock.hcl", ".terraform/modules/modules.json", ".terraform/environment",
			"terraform.tfvars", "a.auto.tfvars", "a.auto.tfvars.json", "given.tfvars", "old/variables.tf",
		} {
			files[leftover] = []byte("{{{ not even HCL")
		}
		requireSolved(t, step, files, katatest.Options{})
	}
}

func TestTheLearnersSettingsChangeNoVerdict(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	require.NoError(t, katatest.Files{
		".terraformrc": []byte("{{{"), ".tofurc": []byte("{{{"),
		".terraform.d/a.tfrc": []byte("{{{"), ".terraform.d/credentials.tfrc.json": []byte("{{{"),
	}.Write(home))
	options := katatest.Options{Env: []string{
		"HOME=" + home, "KATA_ENGINE=" + katatest.DefaultEngine(t).Path,
		"TF_CLI_CONFIG_FILE=" + filepath.Join(home, ".terraformrc"),
		"TF_VAR_name=leaked", "TF_VAR_tight=[1]",
		"TF_CLI_ARGS=-bad", "TF_CLI_ARGS_apply=-destroy", "TF_CLI_ARGS_get=-bad",
		"TF_LOG=trace", "TF_LOG_PATH=" + filepath.Join(home, "log"),
		"TF_WORKSPACE=other", "TF_DATA_DIR=" + filepath.Join(home, "data"),
		"TF_ENCRYPTION={{{", "KATA_CACHE=" + t.TempDir(),
	}, Only: "Required|Defaults|PlainTerratest"}
	for _, step := range []katatest.Exercise{"01-primitives", "07-boundary"} {
		requireSolved(t, step, katatest.Solved(t, step), options)
	}
	written, err := os.ReadDir(home)
	require.NoError(t, err)
	require.Len(t, written, 3, "nothing is written where the settings point")
}
