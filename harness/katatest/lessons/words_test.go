package lessons

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

// Learners go on to search the official documentation, so the lessons use its
// words, and one word for one thing. Each pattern maps to what to write instead.
var wordsToAvoid = map[string]string{
	`(?i)\btexts?\b`:          "string",
	`(?i)\brecords?\b`:        "object",
	`(?i)\bmend(s|ed|ing)?\b`: "fix",
	`(?i)\bfolders?\b`:        "directory",
	`ブロック(する|され|し|でき)`:        "拒否する",
	`レコード`:                    "オブジェクト",
	`単語`:                      "数値でない文字列",
	`よけ[るてま]`:                 "null を先に判定する",
	`曲がった引用符`:                 "全角の引用符",
	`クリア|成功`:                  "合格",
	`教材`:                      "レッスン",
	`フォルダー|ディレクトリ`:            "フォルダ",
	`(^|[^リ])セット`:             "set",
}

// readByLearners gives the READMEs, the lessons, the hints and the starters, by path.
func readByLearners(t *testing.T) map[string]string {
	pages := []string{katatest.Lesson}
	contents := map[string]string{}
	for _, step := range katatest.Steps(t) {
		pages = append(pages, path.Join(step.Dir(), katatest.Lesson), path.Join(step.Dir(), katatest.Hints))
		for name, content := range katatest.Starter(t, step) {
			contents[path.Join(step.Dir(), name)] = string(content)
		}
	}
	for _, page := range pages {
		for _, name := range []string{page, katatest.Twin(page)} {
			contents[name] = katatest.ReadPage(t, name).Text
		}
	}
	return contents
}

func TestPagesUseTheFieldsWords(t *testing.T) {
	fence := regexp.MustCompile("(?m)^```.*")
	for name, content := range readByLearners(t) {
		content = fence.ReplaceAllString(content, "")
		for pattern, instead := range wordsToAvoid {
			assert.Empty(t, regexp.MustCompile(pattern).FindString(content), "%s: write %s", name, instead)
		}
	}
}

func TestJapanesePagesMarkLinksToEnglishOnes(t *testing.T) {
	link := regexp.MustCompile(`\[([^]]*)\]\(([^)#]*\.md)[^)]*\)(（英語）)?`)
	for name, content := range readByLearners(t) {
		if !strings.HasSuffix(name, ".ja.md") {
			continue
		}
		for _, parts := range link.FindAllStringSubmatch(content, -1) {
			label, target, isMarked := parts[1], parts[2], parts[3] != ""
			if label != "English" {
				assert.Equal(t, !strings.HasSuffix(target, ".ja.md"), isMarked, "%s: %s", name, parts[0])
			}
		}
	}
}

func TestStartersGiveTheirInstructionsInBothLanguages(t *testing.T) {
	instruction := regexp.MustCompile(`(?m)^# (TODO|Leave|What arrives).*\n(#.*\n)*`)
	for _, step := range katatest.Steps(t) {
		var found []string
		for _, content := range katatest.Starter(t, step) {
			found = append(found, instruction.FindAllString(string(content), -1)...)
		}
		assert.GreaterOrEqual(t, len(found), 2, "%s needs a TODO, and the header of its predictions", step)
		for _, comment := range found {
			assert.Regexp(t, `\p{Hiragana}`, comment, step)
		}
	}
}
