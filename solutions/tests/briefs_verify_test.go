//go:build verify

package tests

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

// `make test` has run the starters, the solutions, the wrong answers and the pages on the default
// engine, so that one takes the rest. The others take the solutions, each with a seed of its own.
func TestVerifyBriefsOnEveryEngine(t *testing.T) {
	usual := katatest.DefaultEngine(t)
	t.Run("default", func(t *testing.T) { checkBriefs(t, usual, checkEachMistakeBreaksItsNeed, checkOtherAnswers) })
	for i, engine := range katatest.Engines(t) {
		if katatest.Label(engine) == katatest.Label(usual) {
			continue
		}
		checks := []briefCheck{checkSolutionOfBriefOn(i*7919 + 2), checkTicket}
		if katatest.Full() {
			checks = append(checks,
				checkStarterMissesEveryMistake, checkEachMistakeBreaksItsNeed, checkOtherAnswers, checkLazyAnswers)
		}
		t.Run(katatest.Label(engine), func(t *testing.T) { checkBriefs(t, engine, checks...) })
	}
}

// Only the debriefs of the briefs that ask for an interface speak of a plan.
func TestVerifyWhatTheBriefsWorkaroundsCost(t *testing.T) {
	for _, brief := range []katatest.Exercise{"briefs/04-rollout", "briefs/05-backup-schedules"} {
		checkCosts(t, katatest.DefaultEngine(t), brief)
	}
}

// checkEachMistakeBreaksItsNeed relies on the names of the solution's runs, such as need_2_refuses_a_fraction.
// The runs of one need must catch, by themselves, every mistake that is said to break that need.
func checkEachMistakeBreaksItsNeed(t *testing.T, engine katatest.Engine, brief katatest.Exercise) {
	t.Helper()
	solved := katatest.Solved(t, brief)
	_, broken := versionsIn(requireSolved(t, brief, solved, katatest.Options{Env: engine.Settings()}))
	mistakesByNeed := map[string][]string{}
	for _, v := range broken {
		mistakesByNeed[v.need] = append(mistakesByNeed[v.need], regexp.QuoteMeta(filepath.Base(v.spec)))
	}
	for need, mistakes := range mistakesByNeed {
		only := "Catch/^(" + strings.Join(mistakes, "|") + ")$"
		result := requireSolved(t, brief, keepRunsOf(need, solved), katatest.Options{Env: engine.Settings(), Only: only})
		assert.Len(t, result.Specs, len(mistakes), "need %s", need)
	}
}

// runBlock matches a whole run block of a formatted file, and finds 2 in its name, need_2_refuses_a_fraction.
var runBlock = regexp.MustCompile(`(?ms)^run "(?:need_(\d+)_)?.*?^}$`)

// keepRunsOf returns the files without the runs that guard any other need.
func keepRunsOf(need string, files katatest.Files) katatest.Files {
	kept := katatest.Files{}
	for name, content := range files {
		kept[name] = runBlock.ReplaceAllFunc(content, func(run []byte) []byte {
			if string(runBlock.FindSubmatch(run)[1]) != need {
				return nil
			}
			return run
		})
	}
	return kept
}

// checkOtherAnswers passes each right answer. One whose name ends in "-from-1.9" must fail on an older engine.
func checkOtherAnswers(t *testing.T, engine katatest.Engine, brief katatest.Exercise) {
	t.Helper()
	for _, answer := range writtenAnswers(t, brief, "right") {
		t.Run(filepath.Base(answer.name), func(t *testing.T) {
			tooNew := strings.HasSuffix(answer.name, "-from-1.9") && isOlderThan(engine, "1.9")
			result := katatest.Judge(t, brief, answer.files, katatest.Options{Env: engine.Settings()})
			assert.Equal(t, !tooNew, result.Passed(), katatest.Messages(result))
		})
	}
}
