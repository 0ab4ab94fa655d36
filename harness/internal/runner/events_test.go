package runner

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
)

// read takes events written as "action test key value".
func read(t *testing.T, lines ...string) Result {
	var stream strings.Builder
	for _, line := range lines {
		f := append(strings.SplitN(line, " ", 4), "", "", "")
		require.NoError(t, json.NewEncoder(&stream).Encode(event{f[0], f[1], f[2], f[3]}))
	}
	result, err := readEvents("01-s", strings.NewReader(stream.String()), func() {})
	require.NoError(t, err)
	return result
}

func TestOnlyAWholeCleanRunPasses(t *testing.T) {
	assert.True(t, read(t, "run A", "pass A", "pass").Passed())
	for name, events := range map[string][]string{
		"no specs":        {"pass"},
		"a skip":          {"run A", "skip A", "pass"},
		"no end":          {"run A", "pass A"},
		"a spec cut off":  {"run A", "run B", "pass A", "fail"},
		"a failing group": {"run A", "run A/x", "pass A/x", "fail A", "fail"},
	} {
		assert.False(t, read(t, events...).Passed(), name)
	}
}

func TestSpecsKeepTheSourceOrderAndTheFirstOneExplains(t *testing.T) {
	result := read(t,
		"run A", "run B", "run A/x",
		"attr B kind module", "attr B fault load", `attr B message "why"`, "fail B",
		"attr A/x kind module", "attr A/x fault load", "fail A/x", "fail A", "fail",
	)
	assert.Equal(t, []Spec{
		{Name: "A/x", Kind: verdict.Module, Fault: verdict.Load, Message: "why"},
		{Name: "B", Kind: verdict.Module, Fault: verdict.Load},
	}, result.Specs)
}
