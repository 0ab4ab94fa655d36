//go:build unix

package solutions

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// judgeOneSpec runs the spec whose name matches only. It reports false on an engine that is
// too old, once it has checked that the incident says so.
func judgeOneSpec(t *testing.T, incident katatest.Step, only string, files katatest.Files, env ...string) (katatest.Result, bool) {
	engine := katatest.DefaultEngine(t)
	if isTooOldForIncidents(engine) {
		checkTooOld(t, engine, incident)
		return katatest.Result{}, false
	}
	return katatest.RunIncident(t, incident, files, katatest.Options{Env: append(engine.Settings(), env...), Only: only}), true
}

// judgeOffboarding runs one spec that applies and then plans, on the solution with more files over it.
func judgeOffboarding(t *testing.T, more katatest.Files, env ...string) (katatest.Result, bool) {
	const incident = katatest.Step("incidents/03-offboarding")
	return judgeOneSpec(t, incident, "April", katatest.Overlay(katatest.Solved(t, incident), more), env...)
}

func TestAnIncidentThatDoesNotLoadGetsItsLine(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{
		"\nvariable \"v\" { type = int }":                                   `(?s)\ntip .*number.*\nedit   modules/incidents/03-offboarding/more.tf:2\n`,
		"\n\noutput \"o\" { value = var.none }":                             `\nedit   modules/incidents/03-offboarding/more.tf:3\n`,
		"resource \"terraform_data\" \"r\" {\n  provisioner \"file\" {}\n}": `(?s)"provisioner".*\nedit   modules/incidents/03-offboarding/more.tf:2\n`,
	} {
		if result, ran := judgeOffboarding(t, katatest.Files{"more.tf": []byte(content)}); ran {
			assert.True(t, result.Has("load"), content)
			assert.Regexp(t, want, katatest.Messages(result))
		}
	}
}

func TestAnIncidentsSymptomIsGivenInJapanese(t *testing.T) {
	t.Parallel()
	emptied := katatest.Files{"main.tf": {}, "outputs.tf": nil, "variables.tf": nil, "callers/april.tfvars": nil}
	if result, ran := judgeOffboarding(t, emptied, "KATA_LANG=ja"); ran {
		assert.Regexp(t, `april.tfvars（変更できない.*\n期待 +削除 \{ login = "u1007" \}\n実際 +plan にその変更がない\n$`, katatest.Messages(result))
	}
}

func TestAnIncidentSavedOnWindowsPasses(t *testing.T) {
	t.Parallel()
	// These two specs read the learner's own YAML and var file.
	for incident, only := range map[katatest.Step]string{"incidents/05-one-region": "NorthFollows", "incidents/07-new-setting": "ExportsGets"} {
		files := katatest.Solved(t, incident)
		for name, content := range files {
			files[name] = append([]byte("\uFEFF"), bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))...)
		}
		if result, ran := judgeOneSpec(t, incident, only, files); ran {
			assert.True(t, result.Passed(), katatest.Messages(result))
		}
	}
}

func TestAMachinesFaultIsNoWrongAnswerToAnIncident(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"apply", "plan", "show"} {
		mark := filepath.Join(t.TempDir(), "failed")
		once := katatest.FaultyEngine(t, `[ "$1" = `+command+` ] && mkdir '`+mark+`' 2>/dev/null && kill -9 $$`)
		if result, ran := judgeOffboarding(t, nil, "KATA_ENGINE="+once); ran {
			assert.DirExists(t, mark)
			assert.True(t, result.Passed(), "%s is killed once:\n%s", command, katatest.Messages(result))
		}
		always := katatest.FaultyEngine(t, `[ "$1" = `+command+` ] && kill -9 $$`)
		if result, ran := judgeOffboarding(t, nil, "KATA_ENGINE="+always); ran {
			require.Error(t, result.SetupError(), "%s is always killed:\n%s", command, katatest.Messages(result))
		}
	}
}
