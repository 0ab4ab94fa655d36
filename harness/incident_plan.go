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
	actions []message.Text
	input   attributes
	// key is the attribute that names the resource.
	key string
	// mistake is why the input could not be read.
	mistake error
}

type attributes = map[string]cty.Value

// Create is a new resource.
func Create(input string) Planned { return planned(input, message.ActionCreate) }

// Update is a resource that gets this input in place.
func Update(input string) Planned { return planned(input, message.ActionUpdate) }

// Change is a resource that gets this input, in place or by being replaced.
func Change(input string) Planned { return planned(input, message.ActionUpdate, message.ActionReplace) }

// Delete is a resource that had this input, and goes.
func Delete(input string) Planned { return planned(input, message.ActionDelete) }

func planned(input string, actions ...message.Text) Planned {
	assignments, err := notation.Parse(input)
	p := Planned{actions: actions, input: attributes{}, mistake: err}
	for _, assignment := range assignments {
		p.key = cmp.Or(p.key, assignment.Path.Root())
		p.input[assignment.Path.Root()] = assignment.Value
	}
	if err == nil && p.key == "" {
		p.mistake = errors.New("a planned change needs at least one attribute")
	}
	return p
}

// Unknown adds attributes of the input that must be known only after the apply.
func (p Planned) Unknown(names ...string) Planned {
	p.input = maps.Clone(p.input)
	for _, name := range names {
		p.input[name] = cty.DynamicVal
	}
	return p
}

// Plans checks that the plan of a call does what is wanted, in any order, and nothing else.
func Plans(t *testing.T, call Call, wanted ...Planned) {
	var whole []string
	for _, p := range wanted {
		begin(t, verdict.Module).stopOnMistake(p.mistake)
		whole = append(whole, showAction(p.actions[0], only(p.input, p.key)))
	}
	c := requirePlan(t, call, listChanges(whole, message.NoChange))

	missing := slices.Clone(wanted)
	var unwanted []judge.Change
	for _, change := range c.Changes {
		met := slices.IndexFunc(missing, func(p Planned) bool {
			return slices.Contains(p.actions, change.Action) && len(differences(p.input, change.Input())) == 0
		})
		if met >= 0 {
			missing = slices.Delete(missing, met, met+1)
		} else {
			unwanted = append(unwanted, change)
		}
	}
	if len(missing) == 0 && len(unwanted) == 0 {
		return
	}
	wants, gots := showMismatch(missing, unwanted)
	if len(wanted) > 0 {
		c.want = listChanges(wants, message.NoOtherChange)
	}
	c.fail(listChanges(gots, message.NoSuchChange))
}

// PlanShows checks that each text stands in the plan of a call, as a person reads it.
func PlanShows(t *testing.T, call Call, texts ...string) {
	call.inWords = true
	c := requirePlan(t, call, message.PlanThatShows.With(strings.Join(texts, ", ")))
	for _, text := range texts {
		if !strings.Contains(c.Words, text) {
			c.fail(message.NotShown.With(text))
		}
	}
}

// PlanHides checks that secret is not in the plan of a call, as a person reads
// it: not in a value, an address or an output. Give it a first run, since after
// an apply a terraform_data repeats its input, unhidden, as its output.
func PlanHides(t *testing.T, call Call, secret string) {
	call.inWords = true
	c := requirePlan(t, call, message.PlanThatHides.With(secret))
	for line := range strings.Lines(c.Words) {
		if strings.Contains(line, secret) {
			c.fail(console.Shorten(strings.Join(strings.Fields(line), " "), maxValueText))
		}
	}
}

// requirePlan plans a call, and ends the spec if the engine gives an error instead.
func requirePlan(t *testing.T, call Call, want string) *incidentCase {
	c := planCall(t, call, verdict.Case{Want: want})
	if len(c.Errors) > 0 {
		c.fail(c.describe(c.Errors[0]))
	}
	return c
}

// differences returns the first difference in each attribute of want that got lacks or has with another value.
func differences(want, got attributes) (found []*safehcl.Difference) {
	for _, name := range slices.Sorted(maps.Keys(want)) {
		wanted := want[name]
		value, present := got[name]
		switch {
		case !present:
			found = append(found, &safehcl.Difference{Path: name, Want: &wanted})
		case wanted.IsKnown() != value.IsKnown():
			found = append(found, &safehcl.Difference{Path: name, Want: &wanted, Got: &value})
		case wanted.IsKnown():
			if difference := safehcl.Compare(name, wanted, value, safehcl.ValueOnly); difference != nil {
				found = append(found, difference)
			}
		}
	}
	return found
}

// showMismatch lists the changes that are missing and those that are unwanted.
// Where two are about the same resource, it shows the places in which they differ.
func showMismatch(missing []Planned, unwanted []judge.Change) (wants, gots []string) {
	var keys []string
	nothingInstead := len(unwanted) == 0
	for _, p := range missing {
		keys = append(keys, p.key)
		name := only(p.input, p.key)
		want := showAction(p.actions[0], name)
		i := slices.IndexFunc(unwanted, func(c judge.Change) bool { return differences(name, c.Input()) == nil })
		if i >= 0 {
			got := showAction(unwanted[i].Action, name)
			for _, difference := range differences(p.input, unwanted[i].Input()) {
				wantLine, gotLine := showDifference(difference)
				want, got = want+"\n  "+wantLine, got+"\n  "+gotLine
			}
			gots, unwanted = append(gots, got), slices.Delete(unwanted, i, i+1)
		} else if nothingInstead {
			want = showAction(p.actions[0], p.input)
		}
		wants = append(wants, want)
	}
	for _, change := range unwanted {
		gots = append(gots, showChange(change, keys))
	}
	return wants, gots
}

// showChange describes a change by the named attributes. If it has none of them, it shows those that change.
func showChange(change judge.Change, names []string) string {
	input := change.Input()
	if len(only(input, names...)) == 0 {
		names = slices.DeleteFunc(slices.Collect(maps.Keys(input)), func(name string) bool {
			return change.Action == message.ActionUpdate && input[name].RawEquals(change.Before[name])
		})
	}
	before, after := only(change.Before, names...), only(input, names...)
	if change.Before == nil || differences(after, before) == nil {
		return showAction(change.Action, after)
	}
	return showAction(change.Action, before) + " -> " + showAttributes(after)
}

func only(all attributes, names ...string) attributes {
	some := maps.Clone(all)
	maps.DeleteFunc(some, func(name string, _ cty.Value) bool { return !slices.Contains(names, name) })
	return some
}

func showAction(action message.Text, input attributes) string {
	return action.String() + " " + showAttributes(input)
}

func showAttributes(input attributes) string {
	return console.Shorten(safehcl.Format(cty.ObjectVal(input)), maxValueText)
}

// listChanges puts each change on a line, or returns none if there are none.
func listChanges(changes []string, none message.Text) string {
	const most = 6
	if len(changes) > most {
		changes = append(changes[:most:most], "...")
	}
	return cmp.Or(strings.Join(changes, "\n"), none.String())
}
