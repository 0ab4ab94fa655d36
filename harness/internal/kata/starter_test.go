package kata

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStarterComesBackByteForByte(t *testing.T) {
	const incident Exercise = "incidents/01-x"
	files := Files{"main.tf": []byte("\n\t# 型 \n\n"), "empty.tf": {}, "callers/a.yaml": []byte("---\na: 1\n")}
	author := Checkout(t.TempDir())
	require.NoError(t, files.Write(author.Path(incident.Dir())))
	require.NoError(t, author.RecordStarter(incident))
	packed, err := os.ReadFile(author.Path(incident.StarterFile()))
	require.NoError(t, err)
	for _, lineEnd := range []string{"\n", "\r\n"} {
		dir := t.TempDir()
		checkedOut := bytes.ReplaceAll(packed, []byte("\n"), []byte(lineEnd))
		require.NoError(t, Files{incident.StarterFile(): checkedOut}.Write(dir))
		assert.Equal(t, Snapshot{Files: files, Folders: []string{".", "callers"}}, Checkout(dir).Starter(incident))
	}
}

func TestWhatAnArchiveWouldChangeIsRefused(t *testing.T) {
	for _, content := range []string{"no line break", "a\n-- b.tf --\nc\n"} {
		dir := t.TempDir()
		require.NoError(t, Files{"steps/01-x/a.tf": []byte(content)}.Write(dir))
		assert.ErrorContains(t, Checkout(dir).RecordStarter("01-x"), "steps/01-x/a.tf cannot be recorded")
	}
}

func TestAnAbsentOrDamagedArchiveIsNoStarter(t *testing.T) {
	const step Exercise = "01-x"
	dir := t.TempDir()
	assert.True(t, Checkout(dir).Starter(step).Missing())
	require.NoError(t, Files{step.StarterFile(): []byte("-- steps/01-x/../../a.tf --\n")}.Write(dir))
	assert.True(t, Checkout(dir).Starter(step).Missing())
}
