package lessons

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

var comment = regexp.MustCompile(` +# .*`) // make   # sets up

// shown is what twins must share: results, and code without its comments. A
// table without a label holds no results, and a screen of the kata's own is translated.
func shown(page katatest.Page) []katatest.Block {
	var blocks []katatest.Block
	for _, block := range page.Blocks {
		if block.Label != "" && block.Label != "text" {
			block.Line, block.Code = 0, comment.ReplaceAllString(block.Code, "")
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func TestEveryPageHasATwinThatShowsTheSame(t *testing.T) {
	for _, name := range englishPages(t) {
		t.Run(name, func(t *testing.T) {
			english, japanese := katatest.ReadPage(t, name), katatest.ReadPage(t, katatest.Twin(name))
			assert.Equal(t, shown(english), shown(japanese))
			assert.Len(t, japanese.Blocks, len(english.Blocks))
			assert.Regexp(t, `\p{Hiragana}`, japanese.Text)
		})
	}
}

func TestTwinsMayDifferOnlyInTheirWords(t *testing.T) {
	original := shown(page(example + table("applies", "| 'n = true' | 'blocked' by the 'type' |")))
	assert.Equal(t, original, shown(page("例\n\n"+example+table("applies", "| 'n = true' | 'blocked'（'type' による） |"))))
	assert.NotEqual(t, original, shown(page(example+table("applies", "| 'n = false' | 'blocked' by the 'type' |"))))
	assert.NotEqual(t, shown(page(example)), shown(page(strings.Replace(example, "number", "bool", 1))))
}
