package harness_test

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/katatest"
)

func TestTerratestsHabitsWork(t *testing.T) {
	t.Parallel()
	dir, tree := "./testdata/habits/"+first.Name(), katatest.Tree(t, first, katatest.Starter(t, first))
	cmd := exec.Command("go", "test", "-json", "-count=1", "-vet=off", "-ldflags=-s -w", dir)
	cmd.Env = append(cmd.Environ(), "KATA_TREE="+tree, "TF_VAR_name=the user's own")
	printed, _ := cmd.Output() // two of the specs are meant to fail
	var collector verdict.Collector
	for decoder := json.NewDecoder(bytes.NewReader(printed)); decoder.More(); {
		var event verdict.Event
		require.NoError(t, decoder.Decode(&event))
		collector.Add(event)
	}

	require.True(t, collector.Complete(), "%s", printed)
	failures := map[string]string{}
	for _, spec := range collector.Specs() {
		if !spec.Passed {
			failures[spec.Name] = spec.Message
		}
	}
	assert.Len(t, collector.Specs(), 11)
	assert.Len(t, failures, 2, failures)
	assert.Contains(t, failures["TestSharedOptions/replicas=4"], "want   replicas = 4")
	assert.Contains(t, failures["TestLongMessage"], strings.Repeat("       name = \"型 型\"\n", 999))
	assert.Contains(t, failures["TestLongMessage"], "want   replicas = 5")
}
