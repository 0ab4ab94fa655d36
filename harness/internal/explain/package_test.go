package explain_test

import (
	"context"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/explain"
	"tfkata/harness/katatest"
)

func TestExplainCanStartNoProgramAndOpenNoConnection(t *testing.T) {
	t.Parallel()
	out, err := exec.Command("go", "list", "-deps", ".").Output()
	require.NoError(t, err)
	imported := strings.Fields(string(out))
	assert.Contains(t, imported, "github.com/hashicorp/hcl/v2/ext/typeexpr")
	assert.NotContains(t, imported, "os/exec")
	assert.NotContains(t, imported, "net")
}

func TestInterruptEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := explain.Value(ctx, explain.Trial{Type: "list(number)", Value: "[" + strings.Repeat("1,", 2000) + "]"})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestFilesMayFillOneMebibyte(t *testing.T) {
	dir := t.TempDir()
	full := "#" + strings.Repeat(" ", explain.MaxFileBytes-2) + "\n"
	require.NoError(t, katatest.Files{"main.tf": []byte(full), "over.tfvars": []byte(full + "\n")}.Write(dir))
	_, err := explain.Module(t.Context(), dir, explain.Options{})
	require.NoError(t, err)
	_, err = explain.Module(t.Context(), dir, explain.Options{Inputs: []explain.Input{{Text: "over.tfvars"}}})
	assert.EqualError(t, err, "over.tfvars:1: The file is larger than the limit of 1024 KiB.")
}
