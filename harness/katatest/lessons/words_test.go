package lessons

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/kata"
	"tfkata/harness/katatest"
)

// Learners go on to search the official documentation, so the lessons use its
// words, and one word for one thing. Each pattern maps to what to write instead.
var lessonWords = map[string]string{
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

// japaneseWords holds in every Japanese page, picture and message.
var japaneseWords = map[string]string{
	`綴り|つづり`:                    "表記",
	`真偽値|ブール`:                   "bool",
	`[^\p{Han}\p{Katakana}]リスト`: "list, or 一覧 where no type is meant",
	`アウトプット`:                    "出力値",
	`メンテナ[^ーン]`:                 "メンテナー",
}

func assertWords(t *testing.T, name, content string, words map[string]string) {
	for pattern, instead := range words {
		assert.Empty(t, regexp.MustCompile(pattern).FindString(content), "%s: write %s", name, instead)
	}
}

func TestPagesAndStartersUseTheFieldsWords(t *testing.T) {
	fence := regexp.MustCompile("(?m)^```.*") // ```text printed
	for _, page := range learnersPages(t) {
		assertWords(t, page.Path, fence.ReplaceAllString(page.Text, ""), lessonWords)
	}
	for _, step := range katatest.Steps(t) {
		for name, content := range katatest.Starter(t, step) {
			assertWords(t, path.Join(step.Dir(), name), string(content), lessonWords)
			assertWords(t, path.Join(step.Dir(), name), string(content), japaneseWords)
		}
	}
}

func TestAllJapaneseHasOneVocabulary(t *testing.T) {
	// Such as README.ja.md, way-in.ja.svg or harness/internal/message/drill.go.
	holdsJapanese := regexp.MustCompile(`\.ja\.(md|svg)$|^harness/internal/(message|learn/drill)/\w+\.go$`)
	checkout := os.DirFS(string(katatest.Checkout(t)))
	require.NoError(t, fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case isInAnInstructorsTrack(name):
		case holdsJapanese.MatchString(name) && !strings.HasSuffix(name, "_test.go"):
			assertWords(t, name, katatest.ReadPage(t, name).Text, japaneseWords)
		}
		return nil
	}))
}

// isInAnInstructorsTrack reports whether a path lies in an exercise that the kata does not ship, or in its solution.
// An instructor chooses their own words.
func isInAnInstructorsTrack(name string) bool {
	return kata.InTrack(name) && !slices.Contains(kata.ShippedTracks, kata.Track(strings.Split(name, "/")[1]))
}

func TestOnlyAnInstructorsTrackMayUseOtherWords(t *testing.T) {
	assert.True(t, isInAnInstructorsTrack("modules/ours/01-mine/README.ja.md"))
	assert.False(t, isInAnInstructorsTrack("modules/briefs/01-health-check/README.ja.md"))
	assert.False(t, isInAnInstructorsTrack("solutions/01-primitives/WHY.ja.md"))
}

func TestJapanesePagesMarkLinksToEnglishOnes(t *testing.T) {
	link := regexp.MustCompile(`\[([^]]*)\]\(([^)#]*\.md)[^)]*\)(（英語）)?`) // [制限](limits.md)（英語）
	for _, name := range englishPages(t) {
		for _, parts := range link.FindAllStringSubmatch(katatest.ReadPage(t, katatest.Twin(name)).Text, -1) {
			label, target, isMarked := parts[1], parts[2], parts[3] != ""
			if label != "English" {
				assert.Equal(t, !strings.HasSuffix(target, ".ja.md"), isMarked, "%s: %s", katatest.Twin(name), parts[0])
			}
		}
	}
}

func TestStartersGiveTheirInstructionsInBothLanguages(t *testing.T) {
	comments := regexp.MustCompile(`(?m)^# (TODO|Leave|What arrives).*\n(#.*\n)*`) // # TODO: fix it. / 直します。
	for _, step := range katatest.Steps(t) {
		for _, content := range katatest.Starter(t, step) {
			for _, instruction := range comments.FindAllString(string(content), -1) {
				assert.Regexp(t, `\p{Hiragana}`, instruction, step)
			}
		}
	}
}
