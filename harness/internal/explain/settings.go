package explain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// settings has what any of today's engines allows in a block, by the block's path from the top of the file.
var settings = map[string]struct{ arguments, blocks string }{
	"": {blocks: "terraform provider variable locals output module resource data ephemeral action " +
		"moved import removed check"},
	"/terraform": {"required_version experiments language",
		"required_providers backend cloud provider_meta encryption state_store"},
	"/variable":         {"type default description sensitive nullable ephemeral deprecated const", "validation"},
	"/output":           {"value type description sensitive ephemeral deprecated depends_on", "precondition"},
	"/check":            {blocks: "assert data"},
	"/removed":          {"from", "lifecycle connection provisioner"},
	"/moved":            {arguments: "from to"},
	"/import":           {arguments: "to id identity provider for_each"},
	"/module/lifecycle": {arguments: "enabled"},
	"/resource/lifecycle": {"create_before_destroy prevent_destroy ignore_changes replace_triggered_by enabled destroy",
		"precondition postcondition action_trigger"},
	"/variable/validation": {arguments: "condition error_message"},
}

// These match the paths of the blocks that take the settings of another.
var (
	likeLifecycle  = regexp.MustCompile(`^/(data|ephemeral|removed)/lifecycle$`)
	likeValidation = regexp.MustCompile(`^/(check/assert|(output|\w+/lifecycle)/(pre|post)condition)$`)
)

// newerSettings are those that some engines refuse.
var newerSettings = strings.Fields("/variable/ephemeral /variable/deprecated /variable/const /output/type " +
	"/output/ephemeral /output/deprecated /module/lifecycle /module/ignore_nested_deprecations")

// checkSettings refuses a misspelt or misplaced name in a block, at any depth.
func (r *run) checkSettings(path string, b *config.Block) error {
	for _, a := range b.Arguments.InOrder() {
		if err := r.checkName(path, a.Name, a.NameRange, a); err != nil {
			return err
		}
	}
	for _, inner := range b.Inner {
		if err := r.checkName(path, inner.Kind, inner.Header, nil); err != nil {
			return err
		}
		if err := r.checkSettings(path+"/"+inner.Kind, inner); err != nil {
			return err
		}
	}
	return nil
}

// checkName checks the name of an argument, or of a block if a is nil.
func (r *run) checkName(path, name string, where hcl.Range, a *config.Argument) error {
	if slices.Contains(newerSettings, path+"/"+name) {
		r.Differ(where, strings.Trim(path, "/")+" { "+name+" }")
	}
	like := likeValidation.ReplaceAllString(path, "/variable/validation")
	known, isListed := settings[likeLifecycle.ReplaceAllString(like, "/resource/lifecycle")]
	arguments, blocks := strings.Fields(known.arguments), strings.Fields(known.blocks)
	isJSON := strings.HasSuffix(where.Filename, ".json") // it does not show what is a block
	switch {
	case a == nil && (slices.Contains(arguments, name) || path == "/locals"):
		return safehcl.ProblemAt(where, message.ExplainNoBlock.With(name))
	case a != nil && !isJSON && slices.Contains(blocks, name):
		return safehcl.ProblemAt(where, message.ExplainNeedsBlock.With(name))
	case !isListed, slices.Contains(arguments, name), slices.Contains(blocks, name):
		return nil
	case a != nil && path == "" && (!isJSON || a.Literal().Type().IsPrimitiveType()):
		return safehcl.ProblemAt(where, message.ExplainStrayAssignment.String())
	}
	if meant := omissions(append(arguments, blocks...), nil, strings.Clone).nearest(name); meant != "" {
		return safehcl.ProblemAt(where, message.ExplainDidYouMean.With(message.ExplainMisspelt.With(name), meant))
	}
	finding := Finding{Kind: Unchecked, Path: name, Weight: Gap, Detail: message.ExplainNewerSetting.String()}
	r.report.add(newEntry(where, "", finding))
	return nil
}
