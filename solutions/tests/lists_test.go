package tests

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// listing is an answer whose rule only lists bad values. Its author adds each one that a failure shows.
type listing struct {
	exercise katatest.Exercise
	// only matches the specs of the rule.
	only string
	// In the solution's variables.tf, list takes the place of rule, with the values in place of its %s.
	rule, list string
	// shown finds a bad value in a failure.
	shown string
}

// extend plays the author for some rounds. Each must end in a failure that shows a new value.
func (l listing) extend(t *testing.T, judge func(katatest.Files, katatest.Options) katatest.Result) {
	t.Helper()
	solved := katatest.Solved(t, l.exercise)
	require.Contains(t, string(solved["variables.tf"]), l.rule)
	var listed []string
	for round := range 3 {
		list := fmt.Sprintf(l.list, strings.Join(listed, ", "))
		edited := bytes.Replace(solved["variables.tf"], []byte(l.rule), []byte(list), 1)
		files := katatest.Overlay(solved, katatest.Files{"variables.tf": edited})
		result := judge(files, katatest.Options{Only: l.only})
		require.NotEmpty(t, result.Failed(), "round %d passes with %s", round, list)
		if round > 0 {
			assert.Contains(t, result.Failed()[0].Name, "Drawn", "the list holds every value that stays the same")
		}
		for _, spec := range result.Failed() {
			value := regexp.MustCompile(l.shown).FindStringSubmatch(spec.Message)
			require.NotNil(t, value, spec.Message)
			require.Contains(t, spec.Message, "no error: the input was accepted")
			listed = append(listed, value[1])
		}
	}
}

func TestAListOfShownValuesNeverPassesTheContract(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("08-contract")
	for _, l := range []listing{
		{
			exercise: step, only: "Rule1|DrawnEnvironment", shown: `environment = (".*")`,
			rule: `contains(["dev", "staging", "prod"], var.platform.environment)`,
			list: `!contains([%s], var.platform.environment)`,
		},
		{
			exercise: step, only: "Rule3|DrawnPort", shown: `port = ([-.\d]+)`,
			rule: `service.port >= 1024 && service.port <= 65535 && floor(service.port) == service.port`,
			list: `!contains([%s], service.port + 0)`,
		},
		{
			exercise: step, only: "Rule4|DrawnPath", shown: `path = ("[^/"][^"]*"|"")`,
			rule: `startswith(route.path, "/")`,
			list: `!contains([%s], route.path)`,
		},
	} {
		t.Run(l.only, func(t *testing.T) {
			t.Parallel()
			l.extend(t, func(files katatest.Files, options katatest.Options) katatest.Result {
				return katatest.Judge(t, step, files, options)
			})
		})
	}
}

func TestAListOfShownValuesNeverPassesAnIncident(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/10-reviewed-rule")
	if isTooOldForIncidents(katatest.DefaultEngine(t)) {
		checkTooOld(t, katatest.DefaultEngine(t), incident)
		return
	}
	days := listing{
		exercise: incident, only: "TestEachRule/backup", shown: `backup_days = ([.\d]+)`,
		rule: `var.backup_days >= 7 && var.backup_days <= 35`,
		list: `!contains([%s], var.backup_days)`,
	}
	days.extend(t, func(files katatest.Files, options katatest.Options) katatest.Result {
		return katatest.Run(t, incident, files, options)
	})
}

func TestDrawnInputsFollowOnlyTheModuleAndTheSeed(t *testing.T) {
	t.Parallel()
	const step = katatest.Exercise("08-contract")
	solved := katatest.Solved(t, step)
	inputs := func(changed katatest.Files, env ...string) (stable, drawn string) {
		options := katatest.Options{Only: "TestNullIsNoPlatform|TestDrawnPath", Env: env}
		specs := requireSolved(t, step, katatest.Overlay(solved, changed), options).Specs
		require.Len(t, specs, 2)
		return specs[0].Case.Input, specs[1].Case.Input
	}
	stable, drawn := inputs(nil)

	onWindows := katatest.Files{"predictions.hcl": []byte("# Not yet.\n"), "example.tfvars": nil}
	onWindows["variables.tf"] = append([]byte("\uFEFF"), solved["variables.tf"]...)
	onWindows["outputs.tf"] = bytes.ReplaceAll(solved["outputs.tf"], []byte("\n"), []byte("\r\n"))
	_, drawnOnWindows := inputs(onWindows)
	assert.Equal(t, drawn, drawnOnWindows)

	stableAfterAnEdit, drawnAfterAnEdit := inputs(katatest.Files{"more.tf": []byte("locals { a = 1 }\n")})
	assert.Equal(t, stable, stableAfterAnEdit)
	assert.NotEqual(t, drawn, drawnAfterAnEdit)

	_, drawnWithASeed := inputs(nil, "KATA_SEED=7")
	assert.NotEqual(t, drawn, drawnWithASeed)
}
