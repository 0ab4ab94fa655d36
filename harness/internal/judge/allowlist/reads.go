package allowlist

import (
	"io/fs"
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

var yamlLimit = safehcl.YAMLLimit{MaxValues: 10_000, TooMany: message.TooManyYAMLValues}

// addDataFiles checks an exercise's YAML and var files, and lets them reach the engine.
func (c *checker) addDataFiles(snapshot kata.Snapshot) error {
	if !c.inTrack(c.Dir) {
		return nil
	}
	for _, inside := range snapshot.Files.Names() {
		name, content := path.Join(c.Dir, inside), snapshot.Files[inside]
		var err error
		switch {
		case kata.IsYAML(name):
			err = safehcl.CheckYAML(name, content, yamlLimit)
		case kata.IsVarFile(name):
			_, err = safehcl.Parse(name, content, kata.MaxFileBytes)
		default:
			continue
		}
		if err != nil {
			return err
		}
		c.Files[name] = safehcl.WithoutBOM(content)
	}
	return nil
}

// readsFiles covers file, fileset, filemd5 and their kin. templatestring could
// call any of them from a string that it is handed.
func readsFiles(function string) bool {
	return strings.HasPrefix(function, "file") || function == "templatefile" || function == "templatestring"
}

// checkReads refuses every function that reads files. Outside the steps, a module may
// call file(), with a literal path to a YAML or var file of its own.
func (c *checker) checkReads(file *safehcl.File) error {
	refusal, allowedOnLine := message.FunctionRefused, map[int]int{}
	if c.inTrack(file.Name) {
		refusal = message.ReadRefused
		for _, call := range fileCalls(file) {
			if reason := c.refuseRead(path.Dir(file.Name), call); reason != "" {
				return &safehcl.Problem{File: file.Name, Line: call.NameRange.Start.Line, Reason: reason}
			}
			allowedOnLine[call.NameRange.Start.Line]++
		}
	}
	// file.Calls comes from the tokens, so it also has the calls that no syntax tree showed.
	for _, call := range file.Calls {
		switch {
		case call.Name == "file" && allowedOnLine[call.Line] > 0:
			allowedOnLine[call.Line]--
		case readsFiles(call.Name):
			return &safehcl.Problem{File: file.Name, Line: call.Line, Reason: refusal.With(call.Name)}
		}
	}
	return nil
}

// refuseRead gives the reason to refuse a call of file() in the module in dir, or "".
func (c *checker) refuseRead(dir string, call fileCall) string {
	target, ok := call.target("." + strings.TrimPrefix(dir, c.Dir))
	if !ok || (!kata.IsYAML(target) && !kata.IsVarFile(target)) {
		return message.ReadRefused.With("file")
	}
	if _, exists := c.Files[path.Join(c.Dir, target)]; !exists {
		return message.ReadMissing.With(target)
	}
	return ""
}

type fileCall struct {
	*hclsyntax.FunctionCallExpr
	// pathIsRebound is true inside a for expression that has a variable named path.
	pathIsRebound bool
}

// target gives the file that the call reads, relative to the exercise, as moduleDir
// is. It reports false unless the path is literal and stays inside.
func (c fileCall) target(moduleDir string) (string, bool) {
	if len(c.Args) != 1 || c.ExpandFinal {
		return "", false
	}
	template, ok := c.Args[0].(*hclsyntax.TemplateExpr)
	if !ok {
		return "", false
	}
	// The engine runs in the exercise's directory, so these are the values that it has.
	known := map[string]string{"module": moduleDir, "root": "."}
	var spelt string
	for _, part := range template.Parts {
		literal, isLiteral := part.(*hclsyntax.LiteralValueExpr)
		dir, isKnown := known[pathAttribute(part)]
		switch {
		case isLiteral && literal.Val.Type() == cty.String:
			spelt += literal.Val.AsString()
		case isKnown && spelt == "" && !c.pathIsRebound:
			spelt = path.Clean(dir)
		default:
			return "", false
		}
	}
	// The engine expands a leading "~", and Windows gives "\" and ":" a meaning.
	target := path.Clean(spelt)
	return target, fs.ValidPath(target) && !strings.HasPrefix(spelt, "~") && !strings.ContainsAny(spelt, `\:`)
}

// pathAttribute gives "module" for path.module and so on, and "" for any other expression.
func pathAttribute(expr hclsyntax.Expression) string {
	reference, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if !ok || len(reference.Traversal) != 2 || reference.Traversal.RootName() != "path" {
		return ""
	}
	attribute, _ := reference.Traversal[1].(hcl.TraverseAttr)
	return attribute.Name
}

// fileCalls lists a file's calls of file(), in the order of their lines.
func fileCalls(file *safehcl.File) []fileCall {
	if body, isNative := file.Body.(*hclsyntax.Body); isNative {
		return fileCallsUnder(body)
	}
	var calls []fileCall
	for _, text := range file.Templates {
		template, diags := hclsyntax.ParseTemplate(text.Source, "", hcl.InitialPos) // safehcl has checked its limits
		if diags.HasErrors() {
			continue
		}
		for _, call := range fileCallsUnder(template) {
			call.NameRange.Start.Line = text.Line
			calls = append(calls, call)
		}
	}
	return calls
}

func fileCallsUnder(root hclsyntax.Node) []fileCall {
	var calls []fileCall
	var rebinding []hcl.Range
	_ = hclsyntax.VisitAll(root, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
		switch node := node.(type) {
		case *hclsyntax.ForExpr:
			if node.KeyVar == "path" || node.ValVar == "path" {
				rebinding = append(rebinding, node.Range())
			}
		case *hclsyntax.FunctionCallExpr:
			if strings.TrimPrefix(node.Name, "core::") == "file" {
				calls = append(calls, fileCall{node, slices.ContainsFunc(rebinding, node.NameRange.Overlaps)})
			}
		}
		return nil
	})
	slices.SortFunc(calls, func(a, b fileCall) int { return a.NameRange.Start.Byte - b.NameRange.Start.Byte })
	return calls
}
