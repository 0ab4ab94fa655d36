package judge

import (
	"encoding/json"
	"strings"

	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"tfkata/harness/internal/message"
)

// Change is one resource in a plan. It has no address, since that is the learner's to choose.
type Change struct {
	// Action is one of the four Action words of package message.
	Action message.Text
	// Before and After are the attributes of the resource's input. An input that is no
	// object stands under the name "input". Each is nil where there is no resource.
	// An attribute that only the apply will give is [cty.DynamicVal].
	Before, After map[string]cty.Value
}

// Input returns the input that the resource will have, or had if it is deleted.
func (c Change) Input() map[string]cty.Value {
	if c.Action == message.ActionDelete {
		return c.Before
	}
	return c.After
}

// shownPlan is what the specs need of the engine's `show -json`.
type shownPlan struct {
	Resources []struct {
		Change struct {
			Actions       []string
			Before, After shownResource
			Unknown       shownResource `json:"after_unknown"`
		}
	} `json:"resource_changes"`
	Outputs map[string]struct{ After ctyjson.SimpleJSONValue } `json:"output_changes"`
}

type shownResource struct{ Input ctyjson.SimpleJSONValue }

var actions = map[string]message.Text{
	"create": message.ActionCreate, "update": message.ActionUpdate, "delete": message.ActionDelete,
	"delete create": message.ActionReplace, "create delete": message.ActionReplace,
}

// parsePlan leaves out resources without an input, which can only be there to hold a condition.
func parsePlan(printed string) (Plan, error) {
	var shown shownPlan
	err := json.Unmarshal([]byte(printed), &shown)
	plan := Plan{Outputs: map[string]cty.Value{}}
	for name, output := range shown.Outputs {
		plan.Outputs[name] = output.After.Value
	}
	for _, resource := range shown.Resources {
		action, acts := actions[strings.Join(resource.Change.Actions, " ")]
		before, after := resource.Change.Before.attributes(), resource.Change.After.attributes()
		for name, isUnknown := range resource.Change.Unknown.attributes() {
			if after != nil && isUnknown.RawEquals(cty.True) {
				after[name] = cty.DynamicVal
			}
		}
		if acts && (before != nil || after != nil) {
			plan.Changes = append(plan.Changes, Change{action, before, after})
		}
	}
	return plan, err
}

func (r shownResource) attributes() map[string]cty.Value {
	switch {
	case r.Input.IsNull():
		return nil
	case r.Input.Type().IsObjectType() && r.Input.LengthInt() > 0:
		return r.Input.AsValueMap()
	default:
		return map[string]cty.Value{"input": r.Input.Value}
	}
}
