package allowlist

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// ResourceType is the one resource that an incident may hold. It is built into the
// engine, and only stores a value.
const ResourceType = "terraform_data"

// The schemas leave out provisioner, connection, provider and dynamic, and also
// the removed block, which can hold a provisioner.
var (
	incidentBlocks = slices.Concat(stepBlocks, []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: []string{"type", "name"}},
		{Type: "moved"},
	})
	movedSchema    = &hcl.BodySchema{Attributes: attributes("from", "to")}
	resourceSchema = &hcl.BodySchema{
		Attributes: attributes("input", "triggers_replace", "count", "for_each", "depends_on"),
		Blocks:     []hcl.BlockHeaderSchema{{Type: "lifecycle"}},
	}
	lifecycleSchema = &hcl.BodySchema{
		Attributes: attributes("create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by"),
		Blocks:     []hcl.BlockHeaderSchema{{Type: "precondition"}, {Type: "postcondition"}},
	}
)

// inIncident reports whether a path lies in the exercise, and that is an incident.
// A shared module keeps to the rules of a step, whoever calls it.
func (c *checker) inIncident(name string) bool { return kata.IsIncidentDir(c.Dir) && c.Owns(name) }

func (f *Folder) addResource(block *hcl.Block) error {
	file := block.DefRange.Filename
	if block.Labels[0] != ResourceType {
		return safehcl.ProblemAt(block.LabelRanges[0], message.IncidentBlockRefused.With(`resource "`+block.Labels[0]+`"`))
	}
	content, err := allowedContent(file, block.Body, resourceSchema, message.ResourcePartRefused)
	if err != nil {
		return err
	}
	for _, lifecycle := range content.Blocks {
		if _, err := allowedContent(file, lifecycle.Body, lifecycleSchema, message.ResourcePartRefused); err != nil {
			return err
		}
	}
	return f.declare(ResourceType+"."+block.Labels[1], block.DefRange)
}
