package kata

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStarterComesBackByteForByte(t *testing.T) {
	const incident Exercise = "incidents/01-x"
	files := Files{"main.tf": []byte("\n\t# 型 \n\n"), "empty.tf": {}, "callers/a.yaml": []byte("---\na: 1\n")}
	packed, err := PackStarter(incident, files)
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
		_, err := PackStarter("01-x", Files{"a.tf": []byte(content)})
		assert.ErrorContains(t, err, "steps/01-x/a.tf cannot be recorded")
	}
}

func TestAnAbsentOrDamagedArchiveIsNoStarter(t *testing.T) {
	const step Exercise = "01-x"
	dir := t.TempDir()
	assert.True(t, Checkout(dir).Starter(step).Missing())
	require.NoError(t, Files{step.StarterFile(): []byte("-- steps/01-x/../../a.tf --\n")}.Write(dir))
	assert.True(t, Checkout(dir).Starter(step).Missing())
}
