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

func TestIncidentsHintsGoalsAndDebriefsFitATerminal(t *testing.T) {
	checkout, err := Find(".")
	require.NoError(t, err)
	incidents, err := checkout.exercisesOf(Incidents)
	require.NoError(t, err)
	require.NotEmpty(t, incidents)
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		for _, incident := range incidents {
			hints := checkout.Hints(incident)
			assert.Len(t, hints, HintLevels)
			goals, debrief := checkout.LessonSummary(incident), checkout.ReadPage(incident.Dir(), "debrief")
			require.Len(t, goals, 1)
			assert.Regexp(t, titleAndThreeParagraphs, debrief, incident)
			for _, section := range append(hints, goals[0], Section{Body: debrief}) {
				for line := range strings.SplitSeq(section.Body, "\n") {
					assert.LessOrEqual(t, console.Width(line), 76, "%s: %s", incident, line)
				}
			}
		}
	}
}
