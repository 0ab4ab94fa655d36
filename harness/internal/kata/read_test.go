package kata

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

func treeWith(t *testing.T, names ...string) string {
	tree, files := t.TempDir(), Files{}
	for _, name := range names {
		files["steps/s/"+name] = []byte(name)
	}
	require.NoError(t, files.Write(tree))
	return tree
}

func TestOnlyTheLearnersFilesAreRead(t *testing.T) {
	theirs := []string{"a.tf.json", "child/main.tf", "example.tfvars", "main.tf", "predictions.hcl"}
	leftovers := []string{
		".#main.tf", "._main.tf", "main.tf~", "#main.tf#", "main.tf.bak", "main.tf.txt", ".terraform/modules/x/main.tf",
		"terraform.tfstate", "terraform.tfvars", "a.auto.tfvars", "child/example.tfvars", "README.md", "s_test.go", "a.tftest.hcl",
	}
	work := ReadSnapshot(treeWith(t, append(leftovers, theirs...)...), "steps/s")
	assert.Equal(t, theirs, work.Files.Names())
	assert.Empty(t, work.Refused)
	assert.Equal(t, ReadSnapshot(treeWith(t, theirs...), "steps/s").Digest(), work.Digest())
	assert.NotEqual(t, ReadSnapshot(treeWith(t, theirs[1:]...), "steps/s").Digest(), work.Digest())
}

func TestLookalikesAreRefused(t *testing.T) {
	assert.Equal(t, []safehcl.Problem{
		{File: "main.tofu", Line: 1, Reason: message.TofuFile.String()},
		{File: "variables.tf.txt", Line: 1, Reason: message.SavedAsText.With("variables.tf")},
	}, ReadSnapshot(treeWith(t, "main.tofu", "variables.tf.txt"), "steps/s").Refused)
}

func TestLimits(t *testing.T) {
	var names []string
	for i := range MaxFiles + 1 {
		names = append(names, fmt.Sprint(i, ".tf"))
	}
	assert.Empty(t, ReadSnapshot(treeWith(t, names[1:]...), "steps/s").Refused)
	assert.Equal(t, []safehcl.Problem{{File: ".", Reason: message.TooManyFiles.With("200")}}, ReadSnapshot(treeWith(t, names...), "steps/s").Refused)

	tree := t.TempDir()
	full := strings.Repeat("#", MaxFileBytes)
	require.NoError(t, Files{"s/fits.tf": []byte(full), "s/over.tf": []byte(full + "#")}.Write(tree))
	work := ReadSnapshot(tree, "s")
	assert.Equal(t, []string{"fits.tf"}, work.Files.Names())
	assert.Equal(t, []safehcl.Problem{*safehcl.TooLarge("over.tf", MaxFileBytes)}, work.Refused)
}
