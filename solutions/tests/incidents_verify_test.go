//go:build verify

package tests

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// `make test` has run the starters, the tickets and the wrong answers on the default engine,
// so that one takes the right answers instead. Each engine has a seed of its own.
func TestVerifyIncidentsOnEveryEngine(t *testing.T) {
	engines, usual := katatest.Engines(t), katatest.DefaultEngine(t)
	isUsual := func(engine katatest.Engine) bool { return katatest.Label(engine) == katatest.Label(usual) }
	if !slices.ContainsFunc(engines, isUsual) {
		engines = append(engines, usual)
	}
	for i, engine := range engines {
		checks := []incidentCheck{checkSolutionOn(fmt.Sprint(i*7919 - 3)), checkHints}
		if katatest.Full() || !isUsual(engine) {
			checks = append(checks, checkStarter, checkTicket)
		}
		if katatest.Full() || isUsual(engine) {
			checks = append(checks, checkOtherFixes, checkCosts)
		}
		if katatest.Full() {
			checks = append(checks, checkFalseFixes)
		}
		t.Run(katatest.Label(engine), func(t *testing.T) { checkIncidents(t, engine, checks...) })
	}
}

// before16 matches the versions that know nothing of an unknown value, such as 1.5.7.
var before16 = regexp.MustCompile(`^1\.[0-5]\.`)

// checkOtherFixes passes each right answer. One whose name ends in "-from-1.6" must fail on an older engine.
func checkOtherFixes(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
	t.Helper()
	for _, answer := range writtenAnswers(t, incident, "right") {
		t.Run(filepath.Base(answer.name), func(t *testing.T) {
			tooNew := strings.HasSuffix(answer.name, "-from-1.6") && before16.MatchString(engine.Version)
			result := katatest.Run(t, incident, answer.files, katatest.Options{Env: engine.Settings()})
			assert.Equal(t, !tooNew, result.Passed(), katatest.Messages(result))
		})
	}
}

// checkCosts proves what a debrief says that its workaround costs. That written answer
// holds a script, cost.sh, and what it must print, cost.txt. The starter is at ../starter.
func checkCosts(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
	t.Helper()
	proofs := 0
	for _, answer := range append(writtenAnswers(t, incident, "right"), writtenAnswers(t, incident, "wrong")...) {
		script, hasCost := answer.files["cost.sh"]
		if !hasCost {
			continue
		}
		proofs++
		dir := filepath.Join(katatest.Tree(t, incident, answer.files), incident.Dir())
		require.NoError(t, katatest.Starter(t, incident).Write(filepath.Join(dir, "../starter")))
		printed, err := runByHand(t, engine, dir, string(script))
		assert.NoError(t, err, printed)
		assertPrinted(t, string(answer.files["cost.txt"]), printed)
	}
	assert.NotZero(t, proofs, "no written answer shows what the debrief's workaround costs")
}

// checkHints runs the hints' commands on the starter.
func checkHints(t *testing.T, engine katatest.Engine, incident katatest.Exercise) {
	t.Helper()
	dir := filepath.Join(katatest.Tree(t, incident, katatest.Starter(t, incident)), incident.Dir())
	for _, block := range katatest.StepPage(t, incident, katatest.Hints).Blocks {
		// The pipeline's hint asks for these.
		printed, err := runByHand(t, engine, dir, "export TF_VAR_service=s TF_VAR_zones=z\n"+block.Code)
		assert.NoError(t, err, printed)
	}
}
