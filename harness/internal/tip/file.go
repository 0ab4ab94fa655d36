// Package tip recognises common mistakes in what a learner wrote, and words
// advice on them.
//
// A tip names the mistake and the right form. It is worked out from the
// learner's source alone, after a failure, so it is the same on every engine,
// cannot change a verdict, and cannot give away the task's type or a
// prediction's answer. Every function gives "" where it is not sure.
package tip

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/config"
	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// ForFile gives a tip on an error at a line of a module's file, a var file or
// predictions.hcl, whoever reported the error. In the last two, if they parse,
// line 0 stands for any line.
func ForFile(name string, src []byte, line int) string {
	extension := path.Ext(name)
	isHCL := slices.Contains([]string{".tf", ".tfvars", ".hcl", ".json"}, extension)
	if !isHCL || len(src) == 0 || len(src) > kata.MaxFileBytes {
		return ""
	}
	file, err := safehcl.Parse(name, src, kata.MaxFileBytes)
	src = safehcl.WithoutBOM(src)
	switch {
	case err == nil && kata.IsConfig(name):
		return moduleReader{line: line, isJSON: extension == ".json"}.read("", file.Body, false)
	case err == nil:
		return forValues(file.Body, line)
	case safehcl.IsDamaged(name, src), !utf8.ValidString(lineOf(src, line)):
		return ""
	case extension != ".json":
		return forSyntax(src, line)
	case !json.Valid(src):
		return message.TipStrictJSON.String()
	}
	return ""
}

// ForLoadError is [ForFile] for a problem that keeps the learner's files from being used, in a
// file named by its path inside the exercise. It also gives the line to edit: where the
// starter's own default no longer fits, that of the type.
func ForLoadError(problem safehcl.Problem, src, starter []byte) (line int, tip string) {
	line, tip = problem.Line, ForFile(problem.File, src, problem.Line)
	variables := variablesIn(problem.File, src)
	// An engine may find a rule false with no input at all. In a child module, the caller may have given it one.
	blocksAll := strings.HasPrefix(problem.Reason, "Invalid value for variable") && path.Dir(problem.File) == "."
	for _, r := range rulesOf(variables...) {
		switch {
		case covers(r.where, line):
			tip = cmp.Or(tip, r.mistake())
		case covers(r.header, line) && blocksAll:
			tip = cmp.Or(tip, r.mistake(), message.TipBlocksAll.String())
		}
	}
	if !strings.HasPrefix(problem.Reason, "Invalid default value for variable") {
		return line, tip
	}
	for _, given := range variablesIn(problem.File, starter) {
		value := given.Arguments["default"].Literal()
		for _, variable := range variables {
			constraint, fallback := variable.Arguments["type"], variable.Arguments["default"]
			isUntouched := variable.Name == given.Name && value.IsKnown() && value.RawEquals(fallback.Literal())
			if isUntouched && constraint != nil && covers(fallback.Range, line) {
				return constraint.Range.Start.Line, message.TipGivenDefault.With(shown(safehcl.Format(value)))
			}
		}
	}
	return line, tip
}

// ForYAML names a wide space in any YAML file among files, with its place. Such a file may
// well parse, so this is for a failure that nothing else explains.
func ForYAML(files kata.Files) string {
	for _, name := range slices.DeleteFunc(files.Names(), func(name string) bool { return !kata.IsYAML(name) }) {
		if problem := safehcl.WideSpaceInYAML(name, files[name]); problem != nil {
			return problem.Error()
		}
	}
	return ""
}

// forValues explains a file that may hold only lines of name = literal.
func forValues(body hcl.Body, line int) string {
	return first(membersOf(body, nil), func(m member) string {
		switch {
		case line != 0 && !covers(m.where, line):
			return ""
		case m.body != nil && m.name == "variable":
			return message.TipVarFile.String()
		case m.body != nil:
			return message.TipNeedsEquals.With(shown(m.name))
		}
		if value, isNative := m.value.Expr.(hclsyntax.Expression); isNative {
			return forLiteral(value)
		}
		return ""
	})
}

// contents is what a kind of block may hold.
type contents struct{ arguments, blocks vocabulary }

// schemas is keyed by the kind of block, with "" for a file's top level.
var schemas = map[string]contents{
	"": {blocks: vocabulary{
		"variable": "var vars input param parameter", "output": "out", "locals": "", "module": "", "terraform": "",
	}},
	"variable": {
		arguments: vocabulary{
			"type":        "kind datatype data_type 型",
			"default":     "value val initial default_value defaultvalue",
			"nullable":    "null allow_null allownull",
			"description": "desc doc help comment",
			"sensitive":   "", "ephemeral": "",
		},
		blocks: vocabulary{"validation": "validate validator valid check assert rule constraint precondition"},
	},
	"validation": {arguments: vocabulary{
		"condition":     "cond if when test check assert rule expr expression",
		"error_message": "message msg error err error_msg errormsg description",
	}},
	"output": {arguments: vocabulary{"value": "val return result", "description": "desc doc help comment"}},
}

// Words that people expect a variable block to know.
var (
	presenceWords = strings.Fields("required optional mandatory " +
		"not_null notnull non_null non_nullable not_nullable nonnull")
	ruleWords = strings.Fields("condition error_message min max minimum maximum min_length max_length " +
		"enum allowed allowed_values choices pattern regex")
)

// moduleReader looks for the mistake on one line of a module's file that parses.
type moduleReader struct {
	line   int
	isJSON bool
}

// read looks through a block's body. Engines report a missing argument at the
// block's header, so with onHeader a wrong name counts wherever it stands.
func (r moduleReader) read(kind string, body hcl.Body, onHeader bool) string {
	return first(membersOf(body, schemas[kind].blocks), func(m member) string {
		isHere := covers(m.where, r.line)
		if isHere || onHeader {
			if tip := forMember(kind, m); tip != "" {
				return tip
			}
		}
		switch {
		case m.body != nil:
			return r.read(m.name, m.body, isHere)
		case isHere:
			return r.readArgument(kind, m)
		}
		return ""
	})
}

// forMember explains an argument or a block that does not belong into a kind of block.
func forMember(kind string, m member) string {
	argument, block := schemas[kind].arguments.meant(m.name), schemas[kind].blocks.meant(m.name)
	meant, variable := cmp.Or(argument, block), schemas["variable"]
	belongsInVariable := cmp.Or(variable.arguments.meant(m.name), variable.blocks.meant(m.name)) == m.name
	switch {
	case kind == "variable" && slices.Contains(presenceWords, m.name):
		return message.TipRequired.With(m.name)
	case kind == "variable" && slices.Contains(ruleWords, m.name):
		return message.TipRuleInValidation.String()
	case kind == "" && meant == "" && belongsInVariable:
		return message.TipInsideVariable.With(m.name)
	case meant != "" && meant != m.name:
		return respell(m.name, meant)
	case argument != "" && m.body != nil:
		return message.TipNeedsEquals.With(argument)
	case block != "" && m.body == nil && config.Schema(block).Blocks[0].LabelNames != nil:
		return message.TipBlockHeader.With(block + ` "NAME"`)
	case block != "" && m.body == nil:
		return message.TipBlockHeader.With(block)
	}
	return ""
}

func (r moduleReader) readArgument(kind string, m member) string {
	// In JSON an expression is inside a string, whose own lines are not the file's.
	atFault := func(where hcl.Range) bool { return r.isJSON || covers(where, r.line) }
	if kind == "variable" && m.name == "type" {
		return forType(m.value, atFault)
	}
	value, _, _ := m.value.Tree()
	switch {
	case value == nil, m.name == "type", kind == "variable" && r.isJSON:
		return ""
	case kind == "variable" && m.name == "nullable":
		if word := hcl.ExprAsKeyword(value); word != "true" && word != "false" {
			return message.TipTrueOrFalse.With(m.name)
		}
		return ""
	case kind == "variable" && (m.name == "default" || m.name == "description"):
		return forLiteral(value)
	case kind == "variable":
		return ""
	case m.name == "condition" && !r.isJSON:
		return cmp.Or(forExpression(value, atFault), forCondition(value))
	}
	return forExpression(value, atFault)
}

// member is an argument, which has a value, or a block, which has a body.
type member struct {
	name string
	// where is the whole of an argument, or a block's header.
	where hcl.Range
	value *config.Argument
	body  hcl.Body
}

// membersOf lists what a body holds, in the order of the source. In JSON, the blocks are those of these kinds.
func membersOf(body hcl.Body, kinds vocabulary) (members []member) {
	arguments, blocks := config.Contents(body, nil, slices.Collect(maps.Keys(kinds))...)
	for _, block := range blocks {
		members = append(members, member{name: block.Kind, where: block.Header, body: block.Body})
	}
	for name, argument := range arguments {
		members = append(members, member{name: name, where: argument.Range, value: argument})
	}
	slices.SortStableFunc(members, func(a, b member) int { return config.Compare(a.where, b.where) })
	return members
}
