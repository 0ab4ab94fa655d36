package lessons

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// shown is what twins must share. Only a labelled table holds results.
func shown(page katatest.Page) []katatest.Block {
	var blocks []katatest.Block
	for _, block := range page.Blocks {
		if block.Label != "" || block.Code != "" {
			block.Line = 0
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func TestEveryTextHasATwinThatShowsTheSame(t *testing.T) {
	checkout := os.DirFS(string(katatest.Checkout(t)))
	names, err := fs.Glob(checkout, katatest.Lesson)
	require.NoError(t, err)
	require.NoError(t, fs.WalkDir(checkout, "steps", func(name string, _ fs.DirEntry, err error) error {
		if base := path.Base(name); base == katatest.Lesson || base == katatest.Hints {
			names = append(names, name)
		}
		return err
	}))
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			english, japanese := katatest.ReadPage(t, name), katatest.ReadPage(t, katatest.Twin(name))
			assert.Equal(t, shown(english), shown(japanese))
			assert.Regexp(t, `\p{Hiragana}`, japanese.Text)
			if strings.HasPrefix(name, "steps/") {
				_, err := japanese.Claims()
				assert.NoError(t, err)
			}
		})
	}
}

func TestTwinsMayDifferOnlyInTheirWords(t *testing.T) {
	original := shown(page(example + table("applies", "| 'n = true' | 'blocked' by the 'type' |")))
	assert.Equal(t, original, shown(page("例\n\n"+example+table("applies", "| 'n = true' | 'blocked'（'type' による） |"))))
	assert.NotEqual(t, original, shown(page(example+table("applies", "| 'n = false' | 'blocked' by the 'type' |"))))
	assert.NotEqual(t, shown(page(example)), shown(page(strings.Replace(example, "number", "bool", 1))))
}
