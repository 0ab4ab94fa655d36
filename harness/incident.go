package harness

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/outcome"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
)

// Call is one way to run an incident's module. Paths are inside the incident.
type Call struct {
	// VarFiles are callers' files that must stay as they are. They come from the
	// starter, whatever the learner has done to them.
	VarFiles []string
	// LearnersVarFile is given after those, as the learner has left it.
	LearnersVarFile string
	// Vars is the text of one more var file, which is given last.
	Vars string
	// Env holds TF_VAR_ variables, by their whole names.
	Env map[string]string
	// HidesVars keeps Vars out of a failure, where it would give the cause away.
	HidesVars bool

	edits   []edit
	earlier *Call
	// live is a module that is applied first, in place of the learner's.
	live string
	// history is applied first, to the starter.
	history []Call
	inWords bool
}

type edit struct{ file, from, to string }

// Edited returns the call with every from in a YAML or var file replaced by to.
func (c Call) Edited(file, from, to string) Call {
	c.edits = append(slices.Clip(c.edits), edit{file, from, to})
	return c
}

// After returns the call as a second run, on what an apply of earlier has made.
func (c Call) After(earlier Call) Call {
	c.earlier = &earlier
	return c
}

// Over returns the call as a run on resources that are already live. module is the
// text of the .tf file that made them.
func (c Call) Over(module string) Call {
	c.live = module
	return c
}

// OverTheStarter returns the call as a run on resources that are already live: the
// module made them before the learner began, in an apply of each call in turn.
func (c Call) OverTheStarter(history ...Call) Call {
	c.history = history
	return c
}

// incidentCase is a call, with the engine's plan for it.
type incidentCase struct {
	spec
	judge.Plan
	module      *judge.Module
	given, want string
	// advice is the tip on an error that the failure quotes.
	advice string
}

func beginIncident(t *testing.T, want string) *incidentCase {
	s := begin(t, verdict.Module)
	module, err := s.session.IncidentModule()
	s.stopOn(err)
	return &incidentCase{spec: s, module: module, want: want}
}

// planCall gets the engine's answer, and ends the spec if the module as a whole or
// the set-up is at fault. It tells the runner what the spec expects.
func planCall(t *testing.T, call Call, expected verdict.Case) *incidentCase {
	c := beginIncident(t, expected.Want)
	run, given := c.runOf(call)
	history := c.liveRuns(call)
	switch {
	case history != nil:
		given = message.PlanOverLive.String() + "\n" + given
	case call.earlier != nil:
		first, givenFirst := c.runOf(*call.earlier)
		history = []judge.Run{first}
		given = message.ApplyThenPlan.With(indent(givenFirst), indent(given))
	}
	c.given, expected.Given, expected.Input = given, given, call.Vars
	c.tellRunner(verdict.CaseKey, verdict.Encode(expected))

	plan, err := c.module.Plan(t, history, run)
	c.stopOn(err)
	c.Plan = plan
	return c
}

// liveRuns returns the applies that made what is live. None uses the learner's module.
func (c *incidentCase) liveRuns(call Call) []judge.Run {
	if call.live != "" {
		return []judge.Run{{Files: kata.Files{"main.tf": []byte(call.live)}, Alone: true}}
	}
	var runs []judge.Run
	for _, earlier := range call.history {
		run, _ := c.runOf(earlier)
		files := maps.Clone(c.session.Starter())
		maps.Copy(files, run.Files)
		run.Files, run.Alone = files, true
		runs = append(runs, run)
	}
	return runs
}

// loadedUnasked matches the var files that the engine reads without a -var-file.
var loadedUnasked = regexp.MustCompile(`^(terraform|[^/]+\.auto)\.tfvars(\.json)?$`)

// runOf returns what the engine gets for a call, and how a failure describes that.
func (c *incidentCase) runOf(call Call) (judge.Run, string) {
	run := judge.Run{Files: kata.Files{}, VarFiles: slices.Clone(call.VarFiles), Env: call.Env, InWords: call.inWords}
	var given []string
	for _, name := range slices.Sorted(maps.Keys(call.Env)) {
		given = append(given, name+"='"+call.Env[name]+"'")
	}
	for _, name := range c.session.Learner.Files.Names() {
		if loadedUnasked.MatchString(name) {
			given = append(given, message.LoadedUnasked.With(name))
		}
	}
	for _, name := range call.VarFiles {
		run.Files[name] = c.original(name)
		if sameText(run.Files[name], c.session.Learner.Files[name]) {
			given = append(given, "-var-file "+name)
		} else {
			given = append(given, "-var-file "+message.OriginalFile.With(name))
		}
	}
	if name := call.LearnersVarFile; name != "" {
		c.learnersFile(name)
		run.VarFiles, given = append(run.VarFiles, name), append(given, "-var-file "+name)
	}
	for _, edit := range call.edits {
		if run.Files[edit.file] == nil {
			run.Files[edit.file] = c.learnersFile(edit.file)
		}
		run.Files[edit.file] = bytes.ReplaceAll(run.Files[edit.file], []byte(edit.from), []byte(edit.to))
		given = append(given, message.EditedFile.With(edit.file, edit.from, edit.to))
	}
	// An empty file is given too, so that a module without files still has a directory.
	run.Files[judge.InputFile], run.VarFiles = []byte(call.Vars), append(run.VarFiles, judge.InputFile)
	if call.HidesVars {
		given = append(given, message.HiddenVars.String())
	} else if call.Vars != "" {
		given = append(given, unindent(call.Vars))
	}
	return run, cmp.Or(strings.Join(given, "\n"), message.ModuleAsItIs.String())
}

func (c *incidentCase) original(name string) []byte {
	content, exists := c.session.Starter()[name]
	if !exists {
		c.stopOnMistake(fmt.Errorf("the starter of %s has no %s", c.session.Exercise, name))
	}
	return content
}

// learnersFile ends the spec if the learner has removed the file.
func (c *incidentCase) learnersFile(name string) []byte {
	inKata := path.Join(c.module.Dir, name)
	content, exists := c.module.Files[inKata]
	if !exists {
		missing := &safehcl.Problem{File: inKata, Reason: message.FileMissing.String()}
		c.stopOn(judge.NotLoading(message.DoesNotLoad, missing))
	}
	return content
}

// sameText reports whether two files differ at most in a byte-order mark and white space.
func sameText(a, b []byte) bool {
	return slices.EqualFunc(bytes.Fields(safehcl.WithoutBOM(a)), bytes.Fields(safehcl.WithoutBOM(b)), bytes.Equal)
}

func indent(lines string) string { return "  " + strings.ReplaceAll(lines, "\n", "\n  ") }

// fail ends the spec with a wrong answer. It has no row for a line to edit, since finding that is the exercise.
func (c *incidentCase) fail(got string) {
	rows := console.Row(message.Given, c.given) + console.Row(message.Want, c.want) + console.Row(message.Got, got)
	c.report(verdict.Wrong, rows+tipRow(cmp.Or(c.advice, tip.ForYAML(c.module.Files))))
	c.t.FailNow()
}

// declaredAt is how the engine's text points at a declaration: " declared at variables.tf:7,1-17".
var declaredAt = regexp.MustCompile(` (declared|defined) at .+?:\d+,[\d,-]+`)

// describe quotes an error that was not wanted, without its place. If the module is
// wrong whatever its input, it ends the spec with the file and line instead.
func (c *incidentCase) describe(err outcome.Error) string {
	c.stopOn(c.module.RequireLoad())
	c.advice = c.tipOnEngine(location{file: path.Join(c.module.Dir, err.File), line: err.Pos.Line}, err.Text)
	headline := message.FailsPastTheInputs
	switch {
	case err.Class.AtBoundary():
		headline = message.InputIsBlocked
	case c.variableOf(err) != "":
		headline = message.RuleCrashes
	}
	return headline.String() + "\n" + console.Shorten(declaredAt.ReplaceAllString(err.Text, ""), maxErrorText)
}

// variableOf returns the address of the variable that an error comes from, or "".
func (c *incidentCase) variableOf(err outcome.Error) string {
	return cmp.Or(err.Variable, c.module.VariableAt(path.Join(c.module.Dir, err.File), err.Pos))
}
