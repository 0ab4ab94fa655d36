package allowlist

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

var (
	fileSchema = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "variable", LabelNames: []string{"name"}},
		{Type: "output", LabelNames: []string{"name"}},
		{Type: "module", LabelNames: []string{"name"}},
		{Type: "locals"},
		{Type: "terraform"},
	}}
	terraformSchema = attributes("required_version")
	hidingSchema    = attributes("sensitive", "ephemeral")
)

func attributes(names ...string) *hcl.BodySchema {
	schema := &hcl.BodySchema{}
	for _, name := range names {
		schema.Attributes = append(schema.Attributes, hcl.AttributeSchema{Name: name})
	}
	return schema
}

// readsFiles covers file, fileset, filemd5 and their kin. templatestring could
// call any of them from a string that it is handed.
func readsFiles(function string) bool {
	return strings.HasPrefix(function, "file") || function == "templatefile" || function == "templatestring"
}

func (s *checker) file(name string, folder *Folder) error {
	file, err := safehcl.Parse(name, s.available[name], kata.MaxFileBytes)
	if err != nil {
		return err
	}
	content, err := only(name, file.Body, fileSchema)
	if err != nil {
		return err
	}
	for _, call := range file.Calls {
		if readsFiles(call.Name) {
			return &safehcl.Problem{File: name, Line: call.Line, Reason: message.FunctionRefused.With(call.Name)}
		}
	}
	for _, block := range content.Blocks {
		switch block.Type {
		case "terraform":
			_, err = only(name, block.Body, terraformSchema)
		case "locals":
			err = folder.addLocals(block)
		case "module":
			err = s.addCall(folder, block)
		case "variable":
			err = folder.addValue(folder.Variables, block)
		case "output":
			err = folder.addValue(folder.Outputs, block)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// only refuses a body that holds anything outside the schema.
func only(name string, body hcl.Body, schema *hcl.BodySchema) (*hcl.BodyContent, error) {
	content, diags := body.Content(schema)
	if !diags.HasErrors() {
		return content, nil
	}
	slices.SortStableFunc(diags, func(a, b *hcl.Diagnostic) int { return a.Subject.Start.Byte - b.Subject.Start.Byte })
	problem := safehcl.FirstError(name, diags)
	if summary := diags[0].Summary; strings.HasPrefix(summary, "Unsupported") || strings.HasPrefix(summary, "Extraneous JSON") {
		if quoted := strings.Split(diags[0].Detail, `"`); len(quoted) > 2 {
			problem.Reason = message.BlockRefused.With(`"` + quoted[1] + `"`)
		}
	}
	return nil, problem
}

func (f *Folder) declare(address string, where hcl.Range) error {
	first, taken := f.declared[address]
	if taken && !isOverride(where.Filename) {
		return safehcl.ProblemAt(where, message.DeclaredTwice.With(address, safehcl.ProblemAt(first, "").Place()))
	}
	f.declared[address] = where
	return nil
}

func (f *Folder) addLocals(block *hcl.Block) error {
	locals, _ := block.Body.JustAttributes() // the engine explains a nested block
	for _, name := range slices.Sorted(maps.Keys(locals)) {
		if err := f.declare("local."+name, locals[name].Range); err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) addValue(places map[string]hcl.Range, block *hcl.Block) error {
	content, _, _ := block.Body.PartialContent(hidingSchema) // the engine explains the rest
	for _, schema := range hidingSchema.Attributes {
		if attribute := content.Attributes[schema.Name]; attribute != nil {
			if setting, err := safehcl.Literal(attribute.Expr); err != nil || !setting.RawEquals(cty.False) {
				return safehcl.ProblemAt(attribute.Range, message.HiddenValue.With(schema.Name))
			}
		}
	}
	name, whole := block.Labels[0], hcl.RangeBetween(block.DefRange, block.Body.MissingItemRange())
	if native, ok := block.Body.(*hclsyntax.Body); ok {
		whole = hcl.RangeBetween(block.DefRange, native.SrcRange)
	}
	if _, overridden := places[name]; !overridden {
		places[name] = whole
	}
	return f.declare(block.Type+` "`+name+`"`, whole)
}

func (s *checker) addCall(folder *Folder, block *hcl.Block) error {
	arguments, diags := block.Body.JustAttributes()
	if diags.HasErrors() {
		return safehcl.FirstError(block.DefRange.Filename, diags)
	}
	name := block.Labels[0]
	call, overridden := folder.Calls[name]
	if !overridden {
		call.Source = block.DefRange
	}
	call.Repeated = call.Repeated || arguments["count"] != nil || arguments["for_each"] != nil
	if source := arguments["source"]; source != nil {
		call.Source, call.Dir = source.Range, s.resolve(source)
		if call.Dir == "" {
			return safehcl.ProblemAt(source.Range, message.SourceRefused.String())
		}
	}
	folder.Calls[name] = call
	return folder.declare(`module "`+name+`"`, block.DefRange)
}

// resolve gives the folder that a source names, or "" if a step may not call it.
func (s *checker) resolve(source *hcl.Attribute) string {
	literal, err := safehcl.Literal(source.Expr)
	if err != nil || literal.Type() != cty.String {
		return ""
	}
	relative := strings.ReplaceAll(literal.AsString(), `\`, "/")
	isLocal := strings.HasPrefix(relative, "./") || strings.HasPrefix(relative, "../")
	// OpenTofu would fill in a template, even in JSON.
	if !isLocal || strings.Contains(relative, "{") {
		return ""
	}
	dir := path.Join(path.Dir(source.Range.Filename), relative)
	if !s.Owns(dir) && !strings.HasPrefix(dir, "modules/") {
		return ""
	}
	return dir
}
