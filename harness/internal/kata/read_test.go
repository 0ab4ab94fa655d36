package kata

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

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
		".#main.tf",
		"._main.tf",
		"main.tf~",
		"#main.tf#",
		"main.tf.bak",
		"main.tf.txt",
		".terraform/modules/x/main.tf",
		"terraform.tfstate",
		"terraform.tfvars",
		"a.auto.tfvars",
		"child/example.tfvars",
		"README.md",
		"s_test.go",
		"a.tftest.hcl",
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
	assert.Equal(t,
		[]safehcl.Problem{{File: ".", Reason: message.TooManyFiles.With("200")}},
		ReadSnapshot(treeWith(t, names...), "steps/s").Refused,
	)

	tree := t.TempDir()
	full := strings.Repeat("#", MaxFileBytes)
	require.NoError(t, Files{"s/fits.tf": []byte(full), "s/over.tf": []byte(full + "#")}.Write(tree))
	work := ReadSnapshot(tree, "s")
	assert.Equal(t, []string{"fits.tf"}, work.Files.Names())
	assert.Equal(t, []safehcl.Problem{*safehcl.TooLarge("over.tf", MaxFileBytes)}, work.Refused)
}

func TestTheTotalSizeIsLimited(t *testing.T) {
	tree := fstest.MapFS{}
	for i := range MaxTotalBytes / MaxFileBytes {
		tree[fmt.Sprint("s/", i, ".tf")] = &fstest.MapFile{Data: make([]byte, MaxFileBytes)}
	}
	assert.Empty(t, ReadSnapshotFS(tree, "s").Refused)

	tree["s/x.tf"], tree["s/y.tf"] = &fstest.MapFile{Data: []byte("#")}, &fstest.MapFile{}
	reason := message.TotalTooLarge.With("512")
	assert.Equal(t,
		[]safehcl.Problem{{File: "x.tf", Line: 1, Reason: reason}, {File: "y.tf", Line: 1, Reason: reason}},
		ReadSnapshotFS(tree, "s").Refused,
	)
}

func TestStrayFilesAreNamedAsTheCause(t *testing.T) {
	tree := fstest.MapFS{}
	for i := range 10_010 {
		tree[fmt.Sprint("s/", i, ".log")] = &fstest.MapFile{}
	}
	assert.Equal(t,
		[]safehcl.Problem{{File: ".", Reason: message.TooManyFiles.With("10000")}},
		ReadSnapshotFS(tree, "s").Refused,
	)
}

func TestAnExerciseOfATrackAlsoOwnsItsDataAndTestFiles(t *testing.T) {
	const exercise Exercise = "mine/01-x"
	theirs := []string{
		"a.tfvars.json", "a.yml", "callers/a.tfvars", "main.tf", "predictions.hcl", "regions/a.yaml", "tests/a.tftest.hcl",
	}
	tree := fstest.MapFS{"modules/shared/main.tf": {}, "modules/shared/a.yaml": {}}
	others := []string{"README.md", "terraform.tfstate", ".#a.yaml"}
	dirs := []string{exercise.Dir(), exercise.SolutionDir()}
	for _, dir := range dirs {
		for _, name := range append(others, theirs...) {
			tree[dir+"/"+name] = &fstest.MapFile{}
		}
	}
	for _, dir := range dirs {
		assert.Equal(t, theirs, ReadSnapshotFS(tree, dir).Files.Names(), dir)
	}
	assert.Equal(t, []string{"shared/main.tf"}, ReadSnapshotFS(tree, "modules").Files.Names())
}

func TestAZipFileIsReadLikeADirectory(t *testing.T) {
	names := []string{"main.tf", "child/main.tf", "main.tofu", "variables.tf.txt", ".terraform/a.tf", "README.md"}
	tree := treeWith(t, names...)
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	require.NoError(t, writer.AddFS(diskFS(tree)))
	link := &zip.FileHeader{Name: "steps/linked/main.tf"}
	link.SetMode(fs.ModeSymlink)
	_, err := writer.CreateHeader(link)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	require.NoError(t, err)

	assert.Equal(t, ReadSnapshot(tree, "steps/s"), ReadSnapshotFS(archive, "steps/s"))
	assert.True(t, ReadSnapshotFS(archive, "steps/none").Missing())
	assert.Equal(t,
		[]safehcl.Problem{{File: "main.tf", Line: 1, Reason: message.SymbolicLink.String()}},
		ReadSnapshotFS(archive, "steps/linked").Refused,
	)
}
