//go:build verify

package solutions

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/katatest"
)

func TestVerifyIncidentsOnEveryEngine(t *testing.T) {
	for _, engine := range katatest.Engines(t) {
		t.Run(katatest.Label(engine), func(t *testing.T) {
			t.Parallel()
			checkIncidents(t, engine, func(t *testing.T, engine katatest.Engine, incident katatest.Step) {
				for _, check := range []incidentCheck{checkStarter, checkSolution, checkOtherFixes, checkFalseFixes, checkTicket, checkHints} {
					check(t, engine, incident)
				}
			})
		})
	}
}

// checkHints runs the hints' commands on the starter.
func checkHints(t *testing.T, engine katatest.Engine, incident katatest.Step) {
	dir := filepath.Join(katatest.Tree(t, incident, katatest.Starter(t, incident)), incident.Dir())
	for _, block := range katatest.StepPage(t, incident, katatest.Hints).Blocks {
		// The pipeline's hint asks for these.
		printed, err := runByHand(t, engine, dir, "export TF_VAR_service=s TF_VAR_zones=z\n"+block.Code)
		assert.NoError(t, err, printed)
	}
}

func TestVerifyIncidentsOnOtherSeeds(t *testing.T) {
	checkIncidents(t, katatest.DefaultEngine(t), func(t *testing.T, engine katatest.Engine, incident katatest.Step) {
		for seed := range 2 {
			requireIncidentSolved(t, incident, katatest.Solved(t, incident), append(engine.Settings(), fmt.Sprint("KATA_SEED=", seed*7919-3)))
		}
	})
}
