package kata

import (
	"os"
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
	incidents, err := checkout.Incidents()
	require.NoError(t, err)
	require.NotEmpty(t, incidents)
	for _, language := range []string{"en", "ja"} {
		t.Setenv("KATA_LANG", language)
		for _, incident := range incidents {
			hints, err := sections(checkout, localised(incident.Dir(), "hints"), HintLevels)
			require.NoError(t, err)
			assert.Len(t, hints, HintLevels)
			goals, err := LessonSummary(checkout, incident)
			require.NoError(t, err)
			debrief, err := os.ReadFile(checkout.Path(localised(incident.Dir(), "debrief")))
			require.NoError(t, err)
			assert.Regexp(t, titleAndThreeParagraphs, string(debrief), incident)
			for _, section := range append(hints, goals, Section{Body: string(debrief)}) {
				for line := range strings.SplitSeq(section.Body, "\n") {
					assert.LessOrEqual(t, console.Width(line), 76, "%s: %s", incident, line)
				}
			}
		}
	}
}
