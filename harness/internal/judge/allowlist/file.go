package allowlist

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// resourceType is the one resource that an exercise may hold. It is built into the
// engine, and only stores a value.
const resourceType = "terraform_data"

// rules are what a file may hold.
type rules struct {
	blocks []string
	// hiding names the settings of a variable or an output that may only be false.
	hiding  []string
	refusal message.Text
}

// These leave out provisioner, connection, provider and dynamic, and also the
// removed block, which can hold a provisioner.
var (
	stepBlocks  = []string{config.Variable, config.Output, config.Call, config.Local, "terraform"}
	stepRules   = rules{stepBlocks, []string{"sensitive", "ephemeral"}, message.BlockRefused}
	trackBlocks = append(stepBlocks, config.Resource, "moved")
	trackRules  = rules{trackBlocks, []string{"ephemeral"}, message.TrackBlockRefused}

	resourceSchema  = schema([]string{"lifecycle"}, "input", "triggers_replace", "count", "for_each", "depends_on")
	lifecycleSchema = schema([]string{"precondition", "postcondition"},
		"create_before_destroy", "prevent_destroy", "ignore_changes", "replace_triggered_by")
)

func schema(blocks []string, arguments ...string) *hcl.BodySchema {
	allowed := config.Schema(blocks...)
	for _, name := range arguments {
		allowed.Attributes = append(allowed.Attributes, hcl.AttributeSchema{Name: name})
	}
	return allowed
}

// checkFile adds what a file declares to its folder, and lets it reach the engine.
func (c *checker) checkFile(name string, folder *Folder) error {
	file, err := safehcl.Parse(name, c.available[name], kata.MaxFileBytes)
	if err != nil {
		return err
	}
	allowed := stepRules
	if c.inTrack(name) {
		allowed = trackRules
	}
	if _, err := allowedContent(file.Body, schema(allowed.blocks), allowed.refusal); err != nil {
		return err
	}
	if err := c.checkReads(file); err != nil {
		return err
	}
	blocks, _ := config.Blocks(file, allowed.blocks...) // allowedContent has checked their headers
	for _, block := range blocks {
		if err := c.checkBlock(block, allowed); err != nil {
			return err
		}
		earlier := folder.Add(block)
		if title := titleOf(block); earlier != nil && title != "" && !block.IsOverride() {
			first := safehcl.ProblemAt(earlier.Header, "").Place()
			return safehcl.ProblemAt(block.Header, message.DeclaredTwice.With(title, first))
		}
	}
	c.Files[name] = file.Source // an engine takes a byte-order mark in .tf, but not in .tf.json
	return nil
}

// titleOf names what a block declares. It gives "" for the kinds that may stand twice.
func titleOf(block *config.Block) string {
	switch block.Kind {
	case config.Variable, config.Output, config.Call:
		return block.Kind + ` "` + block.Name + `"`
	case config.Local:
		return "local." + block.Name
	case config.Resource:
		return block.Name
	}
	return ""
}

// checkBlock asks the block's body, as the engine will: JSON has odd ways to write
// an argument, which the lenient reader passes over.
func (c *checker) checkBlock(block *config.Block, allowed rules) (err error) {
	switch block.Kind {
	case "terraform":
		_, err = allowedContent(block.Body, schema(nil, "required_version"), allowed.refusal)
	case "moved":
		_, err = allowedContent(block.Body, schema(nil, "from", "to"), allowed.refusal)
	case config.Resource:
		err = checkResource(block)
	case config.Variable, config.Output:
		content, _, _ := block.Body.PartialContent(schema(nil, allowed.hiding...)) // the engine explains the rest
		for _, setting := range config.ArgumentsOf(content.Attributes, nil).InOrder() {
			if !setting.Literal().RawEquals(cty.False) {
				return safehcl.ProblemAt(setting.Range, message.HiddenValue.With(setting.Name))
			}
		}
	case config.Call:
		if _, diags := block.Body.JustAttributes(); diags.HasErrors() {
			return safehcl.FirstError(block.Header.Filename, diags)
		}
		if source := block.Arguments["source"]; source != nil && c.sourceDir(source) == "" {
			return safehcl.ProblemAt(source.Range, message.SourceRefused.String())
		}
	}
	return err
}

func checkResource(block *config.Block) error {
	if kind := block.Labels[0]; kind != resourceType {
		return safehcl.ProblemAt(block.Header, message.TrackBlockRefused.With(`resource "`+kind+`"`))
	}
	content, err := allowedContent(block.Body, resourceSchema, message.ResourcePartRefused)
	if err != nil {
		return err
	}
	for _, lifecycle := range content.Blocks {
		if _, err := allowedContent(lifecycle.Body, lifecycleSchema, message.ResourcePartRefused); err != nil {
			return err
		}
	}
	return nil
}

// allowedContent refuses a body that holds anything outside the schema, and names that thing in refusal.
func allowedContent(body hcl.Body, allowed *hcl.BodySchema, refusal message.Text) (*hcl.BodyContent, error) {
	content, diags := body.Content(allowed)
	if !diags.HasErrors() {
		return content, nil
	}
	slices.SortStableFunc(diags, func(a, b *hcl.Diagnostic) int { return config.Compare(*a.Subject, *b.Subject) })
	first := diags[0]
	problem := safehcl.FirstError(first.Subject.Filename, diags)
	isUnknown := strings.HasPrefix(first.Summary, "Unsupported") || strings.HasPrefix(first.Summary, "Extraneous JSON")
	// The detail reads: Blocks of type "data" are not expected here.
	// An allowed block that is written with "=" keeps hcl's own explanation.
	quoted := strings.Split(first.Detail, `"`)
	if isUnknown && len(quoted) > 2 && !strings.Contains(first.Detail, "Did you mean to define a block") {
		problem.Reason = refusal.With(`"` + quoted[1] + `"`)
	}
	return nil, problem
}
