package tip

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tfkata/harness/internal/kata"
	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
)

// ForFile gives a tip on an error at a line of a module's file, a var file or
// predictions.hcl, whoever reported the error. In the last two, if they parse,
// line 0 stands for any line.
func ForFile(name string, src []byte, line int) string {
	extension := path.Ext(name)
	if !slices.Contains([]string{".tf", ".tfvars", ".hcl", ".json"}, extension) || len(src) == 0 || len(src) > kata.MaxFileBytes {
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

// forValues explains a file that may hold only lines of name = literal.
func forValues(body hcl.Body, line int) string {
	return first(membersOf(body, nil), func(m member) string {
		value, isNative := m.value.(hclsyntax.Expression)
		switch {
		case line != 0 && !covers(m.where, line):
			return ""
		case m.body != nil && m.name == "variable":
			return message.TipVarFile.String()
		case m.body != nil:
			return message.TipNeedsEquals.With(shown(m.name))
		case isNative:
			return forLiteral(value)
		}
		return ""
	})
}

// contents is what a kind of block may hold.
type contents struct{ arguments, blocks vocabulary }

// schemas is keyed by the kind of block, with "" for a file's top level.
var schemas = map[string]contents{
	"": {blocks: vocabulary{"variable": "var vars input param parameter", "output": "out", "locals": "", "module": "", "terraform": ""}},
	"variable": {
		arguments: vocabulary{
			"type": "kind datatype data_type 型", "default": "value val initial default_value defaultvalue", "nullable": "null allow_null allownull",
			"description": "desc doc help comment", "sensitive": "", "ephemeral": "",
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
	presenceWords = []string{"required", "optional", "mandatory", "not_null", "notnull", "non_null", "non_nullable", "not_nullable", "nonnull"}
	ruleWords     = []string{"condition", "error_message", "min", "max", "minimum", "maximum", "min_length", "max_length", "enum", "allowed", "allowed_values", "choices", "pattern", "regex"}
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
	switch meant := cmp.Or(argument, block); {
	case kind == "variable" && slices.Contains(presenceWords, m.name):
		return message.TipRequired.With(m.name)
	case kind == "variable" && slices.Contains(ruleWords, m.name):
		return message.TipRuleInValidation.String()
	case kind == "" && meant == "" && cmp.Or(schemas["variable"].arguments.meant(m.name), schemas["variable"].blocks.meant(m.name)) == m.name:
		return message.TipInsideVariable.With(m.name)
	case meant != "" && meant != m.name:
		return respell(m.name, meant)
	case argument != "" && m.body != nil:
		return message.TipNeedsEquals.With(argument)
	case block != "" && m.body == nil && isLabelled(block):
		return message.TipBlockHeader.With(block + ` "NAME"`)
	case block != "" && m.body == nil:
		return message.TipBlockHeader.With(block)
	}
	return ""
}

func (r moduleReader) readArgument(kind string, m member) string {
	// In JSON an expression is inside a string, whose own lines are not the file's.
	atFault := func(where hcl.Range) bool { return r.isJSON || covers(where, r.line) }
	parse := safehcl.ParseTemplate
	if m.name == "type" {
		parse = safehcl.ParseExpression
	}
	value, _ := native(m.value, nil, parse)
	switch {
	case kind == "variable" && m.name == "type" && value != nil:
		return forType(value, atFault)
	case kind == "variable" && m.name == "type":
		return forBrokenJSONType(m.value)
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

// forBrokenJSONType explains a "type" that is no string, or a string that does not parse.
func forBrokenJSONType(expr hcl.Expression) string {
	written, isString := stringOf(expr)
	if !isString {
		return message.TipJSONType.String()
	}
	return forSyntax([]byte("type = "+written), 1)
}

// member is an argument, which has a value, or a block, which has a body.
type member struct {
	name string
	// where is the whole of an argument, or a block's header.
	where hcl.Range
	value hcl.Expression
	body  hcl.Body
}

// membersOf lists what a body holds, in the order of the source. JSON does not
// show what is a block, so there the names in blocks decide.
func membersOf(body hcl.Body, blocks vocabulary) []member {
	var members []member
	if tree, isNative := body.(*hclsyntax.Body); isNative {
		for _, block := range tree.Blocks {
			members = append(members, member{name: block.Type, where: block.DefRange(), body: block.Body})
		}
	} else {
		var schema hcl.BodySchema
		for name := range blocks {
			header := hcl.BlockHeaderSchema{Type: name}
			if isLabelled(name) {
				header.LabelNames = []string{"name"}
			}
			schema.Blocks = append(schema.Blocks, header)
		}
		var content *hcl.BodyContent
		content, body, _ = body.PartialContent(&schema)
		for _, block := range content.Blocks {
			members = append(members, member{name: block.Type, where: block.DefRange, body: block.Body})
		}
	}
	arguments, _ := body.JustAttributes() // it complains of the blocks, and still gives the arguments
	for name, argument := range arguments {
		members = append(members, member{name: name, where: argument.Range, value: argument.Expr})
	}
	slices.SortStableFunc(members, func(a, b member) int { return a.where.Start.Byte - b.where.Start.Byte })
	return members
}

func isLabelled(block string) bool {
	return block == "variable" || block == "output" || block == "module"
}
