package tests

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

func TestTicketsShowWhatTheEnginePrints(t *testing.T) {
	t.Parallel()
	checkIncidents(t, katatest.DefaultEngine(t), checkTicket)
}

// checkTicket runs a ticket's commands on the starter, as a learner would.
func checkTicket(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
	t.Helper()
	tree := katatest.Tree(t, incident, katatest.Starter(t, incident))
	blocks := katatest.StepPage(t, incident, katatest.Lesson).Blocks
	blocks = slices.DeleteFunc(blocks, func(block katatest.Block) bool { return block.IsTable })
	shown, work := blocks[:len(blocks)-1], blocks[len(blocks)-1]
	assert.Equal(t, fmt.Sprintf("go tool kata check %[1]s\ngo tool kata hint %[1]s\n", incident.Name()), work.Code)
	require.NotEmpty(t, shown)

	dir := tree // the first command leads into the incident
	for pair := range slices.Chunk(shown, 2) {
		require.Equal(t, "sh, text printed", pair[0].Label+", "+pair[len(pair)-1].Label, "line %d", pair[0].Line)
		printed, err := runByHand(t, engine, dir, pair[0].Code)
		assert.Equal(t, strings.HasPrefix(pair[1].Code, "Error: "), err != nil, printed)
		assertPrinted(t, pair[1].Code, printed)
		dir = filepath.Join(tree, incident.Dir())
	}
}

// assertPrinted finds shown in printed, whatever the white space. A line of "..." skips any text.
func assertPrinted(t *testing.T, shown, printed string) {
	t.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	assert.Regexp(t, strings.ReplaceAll(regexp.QuoteMeta(squeeze(shown)), ` \.\.\. `, ".*"), squeeze(printed))
}

// runByHand gives a script to the shell, with the engine in the place of
// "terraform" and nothing of the user's in its environment.
func runByHand(t *testing.T, engine katatest.Engine, dir, script string) (string, error) {
	t.Helper()
	const prelude = `unset $(env | sed -n 's/^\(TF_[A-Za-z0-9_]*\)=.*/\1/p') NOTHING
		export TF_CLI_ARGS=-no-color
		terraform() { "$KATA_ENGINE" "$@"; }
		`
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", prelude+script)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), engine.Settings()...)
	printed, err := cmd.CombinedOutput()
	return string(printed), err
}

func TestThePipelinesTicketSetsWhatItsFileSets(t *testing.T) {
	const incident = katatest.Exercise("incidents/04-pipeline")
	pipeline := string(katatest.Starter(t, incident)["callers/pipeline.yaml"])
	// A setting reads: TF_VAR_service: 'checkout'
	settings := regexp.MustCompile(`(TF_VAR_\w+): (.*)`).FindAllStringSubmatch(pipeline, -1)
	require.Len(t, settings, 3)
	commands := katatest.StepPage(t, incident, katatest.Lesson).Commands()
	for _, setting := range settings {
		assert.Contains(t, commands, "export "+setting[1]+"="+setting[2])
	}
}

// linkTarget finds ../README.md in "[All incidents](../README.md#how-they-work)".
var linkTarget = regexp.MustCompile(`\]\(([^)#]+)`)

func TestIncidentsPagesHaveTwinsAndWorkingLinks(t *testing.T) {
	index := "modules/incidents/" + katatest.Lesson
	names := []string{index}
	for _, incident := range katatest.Incidents(t) {
		for _, page := range []string{katatest.Lesson, katatest.Hints, "debrief.md"} {
			names = append(names, path.Join(incident.Dir(), page))
		}
		names = append(names, path.Join(incident.SolutionDir(), "WHY.md"))
		assert.Contains(t, katatest.ReadPage(t, index).Text, "("+incident.Name()+"/"+katatest.Lesson+")")
	}
	shown := func(page katatest.Page) (all []string) {
		for _, block := range page.Blocks {
			all = append(all, block.Label, block.Code, fmt.Sprint(block.Rows))
		}
		return append(all, fmt.Sprint(strings.Count(page.Text, "\n## "), strings.Count(page.Text, "\n- ")))
	}
	for _, name := range names {
		english, japanese := katatest.ReadPage(t, name), katatest.ReadPage(t, katatest.Twin(name))
		assert.Equal(t, shown(english), shown(japanese), name)
		assert.Regexp(t, `\p{Hiragana}`, japanese.Text, name)
		for _, link := range linkTarget.FindAllStringSubmatch(english.Text+japanese.Text, -1) {
			assert.NotRegexp(t, "solutions|debrief", link[1], "%s leads to an answer", name)
			assert.FileExists(t, katatest.Checkout(t).Path(path.Join(path.Dir(name), link[1])))
		}
	}
}
