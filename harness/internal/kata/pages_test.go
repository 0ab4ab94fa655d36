package kata

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
)

// titleAndThreeParagraphs matches "# Title\n\none\n\ntwo\n\nthree\n", with no table or link.
const titleAndThreeParagraphs = `^# .+\n(\n([^\n|\]]+\n)+){3}$`

func TestHintsGoalsAndDebriefsFitATerminal(t *testing.T) {
	checkout, err := Find(".")
	require.NoError(t, err)
	all, err := checkout.Exercises()
	require.NoError(t, err)
	exercises := append(Incidents.Among(all), Briefs.Among(all)...)
	require.NotEmpty(t, exercises)
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		for _, exercise := range exercises {
			hints := checkout.Hints(exercise)
			assert.Len(t, hints, HintLevels)
			goals, debrief := checkout.LessonSummary(exercise), checkout.ReadPage(exercise.Dir(), "debrief")
			require.Len(t, goals, 1)
			assert.Regexp(t, titleAndThreeParagraphs, debrief, exercise)
			for _, section := range append(hints, goals[0], Section{Body: debrief}) {
				for line := range strings.SplitSeq(section.Body, "\n") {
					assert.LessOrEqual(t, console.Width(line), 76, "%s: %s", exercise, line)
				}
			}
		}
	}
}
