package tests

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

func TestBriefsShowWhatTheEnginePrints(t *testing.T) {
	t.Parallel()
	checkBriefs(t, katatest.DefaultEngine(t), checkTicket)
}

// numberedItem matches the "2. " that begins an item.
var numberedItem = regexp.MustCompile(`(?m)^\d+\. `)

// A failure quotes a need by its number, so a brief has no other numbered list, in either language.
func TestABriefIsShortAndHasOneListOfNeeds(t *testing.T) {
	for _, brief := range katatest.Briefs(t) {
		name := path.Join(brief.Dir(), katatest.Lesson)
		english, japanese := katatest.ReadPage(t, name).Text, katatest.ReadPage(t, katatest.Twin(name)).Text
		assert.LessOrEqual(t, len(strings.Fields(english)), 400, name)
		numbers := strings.Join(numberedItem.FindAllString(english, -1), "")
		assert.Regexp(t, `^1\. 2\. 3\. 4\. (5\. (6\. (7\. )?)?)?$`, numbers, name)
		assert.Equal(t, numbers, strings.Join(numberedItem.FindAllString(japanese, -1), ""), name)
	}
}

func TestBriefsPagesHaveTwinsAndWorkingLinks(t *testing.T) {
	index := katatest.ReadPage(t, "modules/briefs/"+katatest.Lesson)
	checkTwins(t, "modules/briefs/"+katatest.Lesson)
	for _, brief := range katatest.Briefs(t) {
		assert.Contains(t, index.Text, "("+brief.Name()+"/"+katatest.Lesson+")")
		checkTwins(t, path.Join(brief.SolutionDir(), "WHY.md"))
		for _, page := range []string{katatest.Lesson, katatest.Hints, "debrief.md"} {
			checkTwins(t, path.Join(brief.Dir(), page))
		}
	}
}

// checkTwins compares a page with its Japanese twin, and follows the links of both.
func checkTwins(t *testing.T, name string) {
	t.Helper()
	english, japanese := katatest.ReadPage(t, name), katatest.ReadPage(t, katatest.Twin(name))
	assert.Regexp(t, `\p{Hiragana}`, japanese.Text, name)
	assert.Equal(t, english.Commands(), japanese.Commands(), name)
	for _, mark := range []string{"\n## ", "\n- ", "\n| ", "\n```"} {
		assert.Equal(t, strings.Count(english.Text, mark), strings.Count(japanese.Text, mark), "%s: %q", name, mark)
	}
	for _, link := range linkTarget.FindAllStringSubmatch(english.Text+japanese.Text, -1) {
		assert.NotRegexp(t, "solutions|debrief|_test.go", link[1], "%s leads to an answer", name)
		assert.FileExists(t, katatest.Checkout(t).Path(path.Join(path.Dir(name), link[1])))
	}
}
