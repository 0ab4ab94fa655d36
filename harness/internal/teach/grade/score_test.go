package grade

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/runner"
	_ "tfkata/harness/katatest" // for messages in English
)

func TestAPartNeedsEverySpecToRunAndPass(t *testing.T) {
	module, prediction := runner.Spec{Kind: verdict.Module, Passed: true}, runner.Spec{Kind: verdict.Prediction, Passed: true}
	for name, c := range map[string]struct {
		specs    []runner.Spec
		complete bool
		want     int
	}{
		"all pass":           {[]runner.Spec{module, module, prediction}, true, 10},
		"a wrong module":     {[]runner.Spec{module, {Kind: verdict.Module, Fault: verdict.Wrong}, prediction}, true, 2},
		"a wrong prediction": {[]runner.Spec{module, prediction, {Kind: verdict.Prediction, Fault: verdict.Wrong}}, true, 8},
		"a skipped spec":     {[]runner.Spec{module, {Kind: verdict.Module}, prediction}, true, 2},
		"no predictions":     {[]runner.Spec{module}, true, 8},
		"no specs":           {nil, true, 0},
		"cut short":          {[]runner.Spec{module, prediction}, false, 0},
	} {
		assert.Equal(t, Points{c.want, 10}, scoreStep(runner.Result{Specs: c.specs, Complete: c.complete}).Points, name)
	}
}
