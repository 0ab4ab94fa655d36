//go:build unix

package tests

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tfkata/harness/katatest"
)

// judgeOneSpec runs the spec whose name matches only. It reports false on an engine that is
// too old, once it has checked that the incident says so.
func judgeOneSpec(
	t *testing.T, incident katatest.Exercise, only string, files katatest.Files, env ...string,
) (katatest.Result, bool) {
	t.Helper()
	engine := katatest.DefaultEngine(t)
	if isTooOldForIncidents(engine) {
		checkTooOld(t, engine, incident)
		return katatest.Result{}, false
	}
	options := katatest.Options{Env: append(engine.Settings(), env...), Only: only}
	return katatest.Run(t, incident, files, options), true
}

// judgeOffboarding runs one spec that applies and then plans, on the solution with more files over it.
func judgeOffboarding(t *testing.T, more katatest.Files, env ...string) (katatest.Result, bool) {
	t.Helper()
	const incident = katatest.Exercise("incidents/03-offboarding")
	return judgeOneSpec(t, incident, "April", katatest.Overlay(katatest.Solved(t, incident), more), env...)
}

func TestAnIncidentThatDoesNotLoadGetsItsLine(t *testing.T) {
	t.Parallel()
	const edit = `\nedit   modules/incidents/03-offboarding/more.tf:`
	for content, want := range map[string]string{
		"\nvariable \"v\" { type = int }":                                   `(?s)\ntip .*number.*` + edit + `2\n`,
		"\n\noutput \"o\" { value = var.none }":                             edit + `3\n`,
		"resource \"terraform_data\" \"r\" {\n  provisioner \"file\" {}\n}": `(?s)"provisioner".*` + edit + `2\n`,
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
		const want = `april.tfvars（変更できない.*\n期待 +削除 \{ login = "u1007" \}\n実際 +plan にその変更がない\n$`
		assert.Regexp(t, want, katatest.Messages(result))
	}
}

func TestAFailureNamesTheVarFilesThatTheEngineLoadsByItself(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/01-old-budget")
	files := katatest.Overlay(katatest.Solved(t, incident), katatest.Files{
		"terraform.tfvars":         []byte(`organization = "a"`),
		"terraform.tfvars.json":    []byte(`{"organization": "b"}`),
		"mine.auto.tfvars":         []byte(`organization = "c"`),
		"more.auto.tfvars.json":    []byte(`{"organization": "d"}`),
		"mine.tfvars":              []byte(`organization = "unused"`),
		"callers/terraform.tfvars": []byte(`organization = "unused"`),
		"callers/x.auto.tfvars":    []byte(`organization = "unused"`),
	})
	if result, ran := judgeOneSpec(t, incident, "ChoosesNothing", files); ran {
		failure := katatest.Messages(result)
		assert.Contains(t, failure, `name = "d-test-data"`)
		assert.Equal(t, 4, strings.Count(failure, "which the engine loads by itself"), failure)
		loaded := []string{"terraform.tfvars", "terraform.tfvars.json", "mine.auto.tfvars", "more.auto.tfvars.json"}
		for _, name := range loaded {
			assert.Contains(t, failure, "  "+name+", which")
		}
	}
}

func TestTheBudgetsFailureDoesNotNameTheSecondSetting(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/01-old-budget")
	if result, ran := judgeOneSpec(t, incident, "EverySetting", katatest.Starter(t, incident)); ran {
		assert.Contains(t, katatest.Messages(result), `on_overrun = "stop"`)
		assert.NotContains(t, katatest.Messages(result), "hard_stop")
	}
}

func TestAModuleThatDoesNotLoadBlocksNothing(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/11-third-time")
	broken := katatest.Starter(t, incident)
	broken["more.tf"] = []byte(`locals { a = var.none }`)
	if result, ran := judgeOneSpec(t, incident, "StillRefused/days", broken); ran {
		assert.True(t, result.Has("load"), katatest.Messages(result))
	}
}

func TestAWideSpaceInYAMLThatParsesIsNamed(t *testing.T) {
	t.Parallel()
	const incident = katatest.Exercise("incidents/05-one-region")
	files := katatest.Solved(t, incident)
	files["regions.yaml"] = bytes.Replace(files["regions.yaml"], []byte("hour: 4"), []byte("\u3000hour: 4"), 1)
	if result, ran := judgeOneSpec(t, incident, "EveryRegion", files); ran {
		assert.Regexp(t, `\ntip +modules/incidents/05-one-region/regions.yaml:11: .*space`, katatest.Messages(result))
	}
}

func TestAnIncidentSavedOnWindowsPasses(t *testing.T) {
	t.Parallel()
	// These two specs read the learner's own YAML and var file.
	for incident, only := range map[katatest.Exercise]string{
		"incidents/05-one-region":  "NorthFollows",
		"incidents/07-new-setting": "ExportsGets",
	} {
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
