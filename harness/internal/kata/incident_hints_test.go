package kata

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/internal/console"
)

func TestIncidentsHintsAndGoalsFitATerminal(t *testing.T) {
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
			for _, section := range append(hints, goals) {
				for line := range strings.SplitSeq(section.Body, "\n") {
					assert.LessOrEqual(t, console.Width(line), 76, "%s: %s", incident, line)
				}
			}
		}
	}
}
