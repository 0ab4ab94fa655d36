package drill

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

const cheatSheet = "docs/learners/cheatsheet.md"

func TestTheCheatSheetShowsWhatTheEngineDoes(t *testing.T) {
	t.Parallel()
	checkCheatSheet(t, katatest.DefaultEngine(t))
}

func checkCheatSheet(t *testing.T, engine katatest.Engine) {
	claims, err := katatest.ReadPage(t, cheatSheet).Claims()
	require.NoError(t, err)
	require.NotEmpty(t, claims)
	for _, claim := range claims {
		t.Run(fmt.Sprint("line ", claim.Line), func(t *testing.T) {
			t.Parallel()
			assert.NoError(t, claim.Check(t, engine, katatest.Steps(t)[0]))
		})
	}
}

func TestTheCheatSheetsShowTheSame(t *testing.T) {
	english, japanese := katatest.ReadPage(t, cheatSheet), katatest.ReadPage(t, katatest.Twin(cheatSheet))
	require.Len(t, japanese.Blocks, len(english.Blocks))
	for i, block := range japanese.Blocks {
		block.Line = english.Blocks[i].Line
		assert.Equal(t, english.Blocks[i], block)
	}
	assert.Regexp(t, `\p{Hiragana}`, japanese.Text)
}
