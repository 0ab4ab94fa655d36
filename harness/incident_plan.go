package harness

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/console"
	"tfkata/harness/internal/judge"
	"tfkata/harness/internal/judge/notation"
	"tfkata/harness/internal/judge/verdict"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// Planned is what a plan must do to one resource. The resource is known by its
// input alone, so its address and its file are the learner's to choose.
//
// Each function that makes one takes the input's attributes, written as in a var
// file. Attributes that it leaves out are not compared. The first one names the
// resource in a failure.
type Planned struct {
	// actions are those that will do, the usual one first.
	actions []judge.Action
	input   string
	unknown []string
}

// Create is a new resource.
func Create(input string) Planned {
	return Planned{actions: []judge.Action{judge.Create}, input: input}
}

// Update is a resource that gets this input in place.
func Update(input string) Planned {
	return Planned{actions: []judge.Action{judge.Update}, input: input}
}

// Change is a resource that gets this input, in place or by being replaced.
func Change(input string) Planned {
	return Planned{actions: []judge.Action{judge.Update, judge.Replace}, input: input}
}

// Delete is a resource that had this input, and goes.
func Delete(input string) Planned {
	return Planned{actions: []judge.Action{judge.Delete}, input: input}
}

// Unknown adds attributes of the input that must be known only after the apply.
func (p Planned) Unknown(attributes ...string) Planned {
	p.unknown = slices.Concat(p.unknown, attributes)
	return p
}

// Plans checks that the plan of a call does what is wanted, in any order, and nothing else.
func Plans(t *testing.T, call Call, wanted ...Planned) {
	s := begin(t, verdict.Module)
	var missing []wantedChange
	var whole []string
	for _, planned := range wanted {
		want := s.parsePlanned(planned)
		missing, whole = append(missing, want), append(whole, want.show(nil))
	}
	c := requirePlan(t, call, listChanges(whole, message.NoChange))

	var unwanted []judge.Change
	for _, change := range c.Changes {
		met := slices.IndexFunc(missing, func(want wantedChange) bool { return want.isMetBy(change) })
		if met >= 0 {
			missing = slices.Delete(missing, met, met+1)
		} else {
			unwanted = append(unwanted, change)
		}
	}
	if len(missing) > 0 || len(unwanted) > 0 {
		c.fail(showMismatch(missing, unwanted, len(wanted)))
	}
}

// PlanShows checks that each text stands in the plan of a call, as a person reads it.
func PlanShows(t *testing.T, call Call, texts ...string) {
	want := message.PlanThatShows.With(strings.Join(texts, ", "))
	call.inWords = true
	c := requirePlan(t, call, want)
	for _, text := range texts {
		if !strings.Contains(c.Words, text) {
			c.fail(want, message.NotShown.With(text))
		}
	}
}

// PlanHides checks that secret is not in the plan of a call, as a person reads
// it: not in a value, an address or an output. Give it a first run, since after
// an apply a terraform_data repeats its input, unhidden, as its output.
func PlanHides(t *testing.T, call Call, secret string) {
	want := message.PlanThatHides.With(secret)
	call.inWords = true
	c := requirePlan(t, call, want)
	for line := range strings.Lines(c.Words) {
		if strings.Contains(line, secret) {
			c.fail(want, console.Shorten(strings.Join(strings.Fields(line), " "), maxValueText))
		}
	}
}

// requirePlan plans a call, and ends the spec if the engine gives an error instead.
func requirePlan(t *testing.T, call Call, want string) *incidentCase {
	c := planCall(t, call, verdict.Case{Want: want})
	if len(c.Errors) > 0 {
		c.fail(want, c.describe(c.Errors[0]))
	}
	return c
}

type attributes = map[string]cty.Value

// wantedChange is a [Planned] that has been parsed.
type wantedChange struct {
	actions []judge.Action
	input   attributes
	// key is the attribute that names the resource.
	key string
}

func (s spec) parsePlanned(planned Planned) wantedChange {
	assignments, err := notation.Parse(planned.input)
	s.stopOnMistake(err)
	if len(assignments) == 0 {
		s.stopOnMistake(errors.New("a planned change needs at least one attribute"))
	}
	want := wantedChange{actions: planned.actions, input: attributes{}, key: assignments[0].Path.Root()}
	for _, assignment := range assignments {
		want.input[assignment.Path.Root()] = assignment.Value
	}
	for _, name := range planned.unknown {
		want.input[name] = cty.DynamicVal
	}
	return want
}

func (w wantedChange) isMetBy(change judge.Change) bool {
	return slices.Contains(w.actions, change.Action) && len(differing(w.input, inputOf(change))) == 0
}

func (w wantedChange) isAbout(change judge.Change) bool {
	return !slices.Contains(differing(w.input, inputOf(change)), w.key)
}

// show words the change, with its key and the other attributes that are named.
func (w wantedChange) show(names []string) string {
	return actionNames[w.actions[0]].String() + " " + showAttributes(w.input, append([]string{w.key}, names...))
}

// inputOf gives the input that a resource will have, or for one that goes the input that it had.
func inputOf(change judge.Change) attributes {
	if change.Action == judge.Delete {
		return change.Before
	}
	return change.After
}

// differing names the attributes of want that got lacks, or has with another value.
func differing(want, got attributes) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(want)), func(name string) bool {
		value, present := got[name]
		if present && (!value.IsKnown() || !want[name].IsKnown()) {
			return value.IsKnown() == want[name].IsKnown()
		}
		return present && safehcl.Compare(name, want[name], value, safehcl.ValueOnly) == nil
	})
}

var actionNames = map[judge.Action]message.Text{
	judge.Create: message.ActionCreate, judge.Update: message.ActionUpdate,
	judge.Replace: message.ActionReplace, judge.Delete: message.ActionDelete,
}

// showMismatch words the changes that are missing and those that are unwanted,
// with only the attributes that tell them apart. wanted counts all that the spec asked for.
func showMismatch(missing []wantedChange, unwanted []judge.Change, wanted int) (want, got string) {
	var wants, gots, keys []string
	nothingInstead := len(unwanted) == 0
	for _, w := range missing {
		keys = append(keys, w.key)
		if i := slices.IndexFunc(unwanted, w.isAbout); i >= 0 {
			names := differing(w.input, inputOf(unwanted[i]))
			wants = append(wants, w.show(names))
			gots = append(gots, showChange(unwanted[i], append([]string{w.key}, names...)))
			unwanted = slices.Delete(unwanted, i, i+1)
		} else if nothingInstead {
			wants = append(wants, w.show(slices.Sorted(maps.Keys(w.input))))
		} else {
			wants = append(wants, w.show(nil))
		}
	}
	for _, change := range unwanted {
		gots = append(gots, showChange(change, keys))
	}
	if wanted == 0 {
		return message.NoChange.String(), listChanges(gots, message.NoChange)
	}
	return listChanges(wants, message.NoOtherChange), listChanges(gots, message.NoSuchChange)
}

// showChange words a change with the named attributes. If it has none of them, it
// shows those that change.
func showChange(change judge.Change, names []string) string {
	input := inputOf(change)
	isInInput := func(name string) bool {
		_, present := input[name]
		return present
	}
	if !slices.ContainsFunc(names, isInInput) {
		names = append(differing(change.After, change.Before), differing(change.Before, change.After)...)
	}
	if len(names) == 0 {
		names = slices.Sorted(maps.Keys(input))
	}
	shown := showAttributes(input, names)
	if before := showAttributes(change.Before, names); change.Before != nil && before != shown {
		shown = before + " -> " + shown
	}
	return actionNames[change.Action].String() + " " + shown
}

func showAttributes(input attributes, names []string) string {
	var shown []string
	for i, name := range names {
		if value, present := input[name]; present && !slices.Contains(names[:i], name) {
			shown = append(shown, name+" = "+safehcl.Format(value))
		}
	}
	return "{ " + console.Shorten(strings.Join(shown, ", "), maxValueText) + " }"
}

// listChanges gives one change to a line, or none in their place.
func listChanges(changes []string, none message.Text) string {
	const most = 6
	if len(changes) > most {
		changes = append(changes[:most:most], "...")
	}
	return cmp.Or(strings.Join(changes, "\n"), none.String())
}
