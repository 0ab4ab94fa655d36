package allowlist

import (
	"maps"
	"path"
	"regexp"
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
	stepBlocks = []hcl.BlockHeaderSchema{
		{Type: "variable", LabelNames: []string{"name"}},
		{Type: "output", LabelNames: []string{"name"}},
		{Type: "module", LabelNames: []string{"name"}},
		{Type: "locals"},
		{Type: "terraform"},
	}
	terraformSchema = &hcl.BodySchema{Attributes: attributes("required_version")}
	stepHiding      = &hcl.BodySchema{Attributes: attributes("sensitive", "ephemeral")}
	incidentHiding  = &hcl.BodySchema{Attributes: attributes("ephemeral")}
)

func attributes(names ...string) []hcl.AttributeSchema {
	var schemas []hcl.AttributeSchema
	for _, name := range names {
		schemas = append(schemas, hcl.AttributeSchema{Name: name})
	}
	return schemas
}

// readsFiles covers file, fileset, filemd5 and their kin. templatestring could
// call any of them from a string that it is handed.
func readsFiles(function string) bool {
	return strings.HasPrefix(function, "file") || function == "templatefile" || function == "templatestring"
}

func (c *checker) checkFile(name string, folder *Folder) error {
	file, err := safehcl.Parse(name, c.available[name], kata.MaxFileBytes)
	if err != nil {
		return err
	}
	blocks, hiding, refusal := stepBlocks, stepHiding, message.BlockRefused
	if c.inIncident(name) {
		blocks, hiding, refusal = incidentBlocks, incidentHiding, message.IncidentBlockRefused
	}
	content, err := allowedContent(name, file.Body, &hcl.BodySchema{Blocks: blocks}, refusal)
	if err != nil {
		return err
	}
	if err := c.checkFunctions(name, file); err != nil {
		return err
	}
	for _, block := range content.Blocks {
		switch block.Type {
		case "terraform":
			_, err = allowedContent(name, block.Body, terraformSchema, refusal)
		case "moved":
			_, err = allowedContent(name, block.Body, movedSchema, refusal)
		case "resource":
			err = folder.addResource(block)
		case "locals":
			err = folder.addLocals(block)
		case "module":
			err = c.addCall(folder, block)
		case "variable":
			err = folder.addVariableOrOutput(folder.Variables, block, hiding)
		case "output":
			err = folder.addVariableOrOutput(folder.Outputs, block, hiding)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkFunctions(name string, file *safehcl.File) error {
	if c.inIncident(name) {
		return c.checkReads(name, file)
	}
	for _, call := range file.Calls {
		if readsFiles(call.Name) {
			return &safehcl.Problem{File: name, Line: call.Line, Reason: message.FunctionRefused.With(call.Name)}
		}
	}
	return nil
}

// allowedContent refuses a body that holds anything outside the schema, and names that thing in refusal.
func allowedContent(name string, body hcl.Body, schema *hcl.BodySchema, refusal message.Text) (*hcl.BodyContent, error) {
	content, diags := body.Content(schema)
	if !diags.HasErrors() {
		return content, nil
	}
	slices.SortStableFunc(diags, func(a, b *hcl.Diagnostic) int { return a.Subject.Start.Byte - b.Subject.Start.Byte })
	problem := safehcl.FirstError(name, diags)
	if summary := diags[0].Summary; strings.HasPrefix(summary, "Unsupported") || strings.HasPrefix(summary, "Extraneous JSON") {
		if quoted := strings.Split(diags[0].Detail, `"`); len(quoted) > 2 {
			problem.Reason = refusal.With(`"` + quoted[1] + `"`)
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

func (f *Folder) addVariableOrOutput(places map[string]hcl.Range, block *hcl.Block, hiding *hcl.BodySchema) error {
	content, _, _ := block.Body.PartialContent(hiding) // the engine explains the rest
	for _, schema := range hiding.Attributes {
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

func (c *checker) addCall(folder *Folder, block *hcl.Block) error {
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
		call.Source, call.Dir = source.Range, c.sourceDir(source)
		if call.Dir == "" {
			return safehcl.ProblemAt(source.Range, message.SourceRefused.String())
		}
	}
	folder.Calls[name] = call
	return folder.declare(`module "`+name+`"`, block.DefRange)
}

// sourceDir gives the directory that a source names, or "" if the exercise may not call it.
func (c *checker) sourceDir(source *hcl.Attribute) string {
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
	if !c.Owns(dir) && !isShared(dir) {
		return ""
	}
	return dir
}

// sharedName captures the directory under modules/. It leaves out the spellings that a
// disk may take for another name: a final dot or space, "~", ":" and invisible characters.
var sharedName = regexp.MustCompile(`^modules/([\pL\pM\pN_. -]*[\pL\pM\pN_-])(/|$)`)

// isShared reports whether dir lies under modules/, and on no kind of disk among the incidents.
func isShared(dir string) bool {
	found := sharedName.FindStringSubmatch(dir)
	return found != nil && !strings.EqualFold(strings.ToUpper(found[1]), path.Base(kata.IncidentsDir))
}
