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
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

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
		return forBlock(config.Top(file, topKinds...), line, false)
	case err == nil && kata.IsTestFile(name):
		return ""
	case err == nil:
		return forValues(config.Top(file), line)
	case safehcl.IsDamaged(name, src), !utf8.ValidString(lineOf(src, line)), extension == ".json":
		return ""
	}
	return forSyntax(src, line)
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

// variablesIn gives the variable blocks of a file, or none if it does not parse.
func variablesIn(name string, src []byte) []*config.Block {
	file, err := safehcl.Parse(name, src, kata.MaxFileBytes)
	if err != nil {
		return nil
	}
	variables, _ := config.Blocks(file, config.Variable)
	return variables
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
func forValues(file *config.Block, line int) string {
	inBlocks := first(file.Inner, func(block *config.Block) string {
		if !reaches(block.Header, line) || block.Name != "" {
			return ""
		}
		return message.TipNeedsEquals.With(shown(block.Kind))
	})
	return cmp.Or(inBlocks, first(file.Arguments.InOrder(), func(argument *config.Argument) string {
		if isJSON(argument) || !reaches(argument.Range, line) {
			return ""
		}
		return forLiteral(valueOf(argument))
	}))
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

var topKinds = slices.Collect(maps.Keys(schemas[""].blocks))

// Words that people expect a variable block to know.
var (
	presenceWords = strings.Fields("required optional mandatory " +
		"not_null notnull non_null non_nullable not_nullable nonnull")
	ruleWords = strings.Fields("condition error_message min max minimum maximum min_length max_length " +
		"enum allowed allowed_values choices pattern regex")
)

// forBlock looks for the mistake on one line of a block that parses. Engines report a missing
// argument at the block's header, so with onHeader a wrong name counts wherever it stands.
func forBlock(block *config.Block, line int, onHeader bool) string {
	var tips []string
	for _, argument := range block.Arguments.InOrder() {
		if onHeader || covers(argument.Range, line) {
			tips = append(tips, forMember(block.Kind, argument.Name, false))
		}
		if covers(argument.Range, line) {
			tips = append(tips, forArgument(block.Kind, argument, line))
		}
	}
	for _, inner := range block.Inner {
		if onHeader || covers(inner.Header, line) {
			tips = append(tips, forMember(block.Kind, inner.Kind, true))
		}
		tips = append(tips, forBlock(inner, line, covers(inner.Header, line)))
	}
	return cmp.Or(tips...)
}

// forMember explains an argument or a block that does not belong into a kind of block.
func forMember(kind, name string, isBlock bool) string {
	argument, block := schemas[kind].arguments.meant(name), schemas[kind].blocks.meant(name)
	meant, variable := cmp.Or(argument, block), schemas["variable"]
	belongsInVariable := cmp.Or(variable.arguments.meant(name), variable.blocks.meant(name)) == name
	switch {
	case kind == "variable" && slices.Contains(presenceWords, name):
		return message.TipRequired.With(name)
	case kind == "variable" && slices.Contains(ruleWords, name):
		return message.TipRuleInValidation.String()
	case kind == "" && meant == "" && belongsInVariable:
		return message.TipInsideVariable.With(name)
	case meant != "" && meant != name:
		return respell(name, meant)
	case argument != "" && isBlock:
		return message.TipNeedsEquals.With(argument)
	case block != "" && !isBlock && config.Schema(block).Blocks[0].LabelNames != nil:
		return message.TipBlockHeader.With(block + ` "NAME"`)
	case block != "" && !isBlock:
		return message.TipBlockHeader.With(block)
	}
	return ""
}

func forArgument(kind string, argument *config.Argument, line int) string {
	if isJSON(argument) {
		line = anyLine // its expression is inside a string, whose own lines are not the file's
	}
	name, value, inVariable := argument.Name, valueOf(argument), kind == config.Variable
	switch {
	case inVariable && name == "type":
		return forType(argument, line)
	case name == "type", inVariable && isJSON(argument):
	case inVariable && name == "nullable" && value.text() != "true" && value.text() != "false":
		return message.TipTrueOrFalse.With(name)
	case inVariable && (name == "default" || name == "description"):
		return forLiteral(value)
	case inVariable:
	case name == "condition" && !isJSON(argument):
		return cmp.Or(forExpression(value, line), forCondition(value))
	default:
		return forExpression(value, line)
	}
	return ""
}

func isJSON(argument *config.Argument) bool { return path.Ext(argument.Range.Filename) == ".json" }

func valueOf(argument *config.Argument) *term {
	tree, source, _ := argument.Tree()
	return termOf(tree, source)
}
