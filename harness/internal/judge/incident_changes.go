package judge

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/gruntwork-io/terratest/modules/terraform"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"
)

// Action is what a plan does to a resource.
type Action string

// The actions.
const (
	Create  Action = "create"
	Update  Action = "update"
	Replace Action = "replace"
	Delete  Action = "delete"
)

// Change is one resource in a plan. It has no address, since that is the learner's to choose.
type Change struct {
	Action Action
	// Before and After are the attributes of the resource's input. An input that is no
	// object stands under the name "input". Each is nil where there is no resource.
	// An attribute that only the apply will give is [cty.DynamicVal].
	Before, After map[string]cty.Value
}

// changesIn lists a plan's changes by address. It leaves out resources without
// an input, which can only be there to hold a condition.
func changesIn(plan *terraform.PlanStruct) ([]Change, error) {
	var changes []Change
	for _, address := range slices.Sorted(maps.Keys(plan.ResourceChangesMap)) {
		planned := plan.ResourceChangesMap[address].Change
		action, acts := actionOf(planned.Actions)
		before, beforeErr := inputOf(planned.Before)
		after, afterErr := inputOf(planned.After)
		unknown, unknownErr := inputOf(planned.AfterUnknown)
		if err := errors.Join(beforeErr, afterErr, unknownErr); err != nil {
			return nil, err
		}
		for name, isUnknown := range unknown {
			if after != nil && isUnknown.RawEquals(cty.True) {
				after[name] = cty.DynamicVal
			}
		}
		if acts && (before != nil || after != nil) {
			changes = append(changes, Change{action, before, after})
		}
	}
	return changes, nil
}

func actionOf(actions tfjson.Actions) (Action, bool) {
	switch {
	case actions.Create():
		return Create, true
	case actions.Update():
		return Update, true
	case actions.Replace():
		return Replace, true
	default:
		return Delete, actions.Delete()
	}
}

// inputOf reads the input of a resource from a plan's JSON, in the form that [Change] describes.
func inputOf(resource any) (map[string]cty.Value, error) {
	attributes, _ := resource.(map[string]any)
	if attributes["input"] == nil {
		return nil, nil
	}
	encoded, err := json.Marshal(attributes["input"])
	if err != nil {
		return nil, err
	}
	var input ctyjson.SimpleJSONValue
	if err := input.UnmarshalJSON(encoded); err != nil {
		return nil, err
	}
	if !input.Type().IsObjectType() || input.LengthInt() == 0 {
		return map[string]cty.Value{"input": input.Value}, nil
	}
	return input.AsValueMap(), nil
}
