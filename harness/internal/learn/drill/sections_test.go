package drill

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
	"tfkata/harness/katatest"
)

// sectionsOfTheLessons reads the lessons in the current language.
func sectionsOfTheLessons(t *testing.T) Sections {
	t.Helper()
	checkout, sections := katatest.Checkout(t), Sections{}
	sections.Add(checkout.ManualPath("between"), checkout.ReadPage("docs/learners", "between"))
	for _, step := range katatest.Steps(t) {
		sections.Add(checkout.LessonPath(step), checkout.ReadPage(step.Dir(), "README"))
	}
	return sections
}

func TestEverySubjectHasASectionThatExists(t *testing.T) {
	subjects := map[string]bool{strconv.Itoa(Hard): true}
	for _, topic := range allTopics {
		subjects[strconv.Itoa(topic.step)] = true
	}
	for _, b := range allBeliefs {
		subjects[b.id] = true
	}
	for language, readAgain := range map[string]*regexp.Regexp{
		"en": regexp.MustCompile(`^Read again: (\S+[^.]{3}\.md), "(.+)"$`),
		"ja": regexp.MustCompile(`^読み直す箇所: (\S+\.ja\.md) の「(.+)」$`),
	} {
		t.Setenv("KATA_LANG", language)
		sections := sectionsOfTheLessons(t)
		assert.Equal(t, slices.Sorted(maps.Keys(subjects)), slices.Sorted(maps.Keys(sections)), language)
		for _, line := range sections {
			parts := readAgain.FindStringSubmatch(line)
			require.NotNil(t, parts, line)
			assert.Contains(t, katatest.ReadPage(t, parts[1]).Text, "\n## "+parts[2]+"\n")
			assert.LessOrEqual(t, console.Width(line), 80, line)
		}
	}
}

func TestASubjectBelongsToTheHeadingAboveIt(t *testing.T) {
	sections := Sections{}
	sections.Add("a.md", "## One\n<!-- drill 1 x -->\nWords.\n\n## Two\n\n<!-- drill y-->\n")
	assert.Equal(t, Sections{
		"1": `Read again: a.md, "One"`, "x": `Read again: a.md, "One"`, "y": `Read again: a.md, "Two"`,
	}, sections)
}
