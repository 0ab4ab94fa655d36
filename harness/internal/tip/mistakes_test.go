package tip_test

import "tfkata/harness/internal/message"

// types are written after "type =".
func types() table {
	return table{
		message.TipOneNumberType.String(): {
			"int", "Integer", "float64", "double", "list(int)", "整数", "ｉｎｔ",
		},
		message.TipSpelling.With("boolean", "bool"):    {"boolean", "tuple([string, boolean])"},
		message.TipSpelling.With("str", "string"):      {"str", "map(str)"},
		message.TipSpelling.With("stirng", "string"):   {"stirng"},
		message.TipSpelling.With("numbr", "number"):    {"numbr"},
		message.TipSpelling.With("array", "list"):      {"array", "array(string)"},
		message.TipSpelling.With("dict", "map"):        {"dict(string)"},
		message.TipSpelling.With("toset", "set"):       {"toset(string)"},
		message.TipSpelling.With("interface{}", "any"): {"interface{}"},
		message.TipSpelling.With("Number", "number"):   {"Number", "set(Number)"},
		message.TipSpelling.With("LIST", "list"):       {"LIST(string)"},
		message.TipHalfWidth.With("ｎｕｍｂｅｒ", "number"):  {"ｎｕｍｂｅｒ"},
		message.TipHalfWidth.With("（", "("):            {"list（string）"},
		message.TipHalfWidth.With("、", ","):            {"tuple([string、number])"},
		message.TipQuotedType.String(): {
			`"number"`, `"string"`, `"list(string)"`, `list("string")`, `'number'`, "「number」", "“number”",
		},
		message.TipTypeNames.String(): {
			"port", "*string", "unsigned int", "date", "var.w", `enum("a", "b")`, "(string)",
		},
		message.TipSpelling.With("string(20)", "string"): {"string(20)"},
		message.TipElementType.With("list"): {
			"list()", "list(string, number)", "list([string])", "list[string]", "List[str]", "list<string>",
			"Array<string>", "list{string}",
			"[]string", "string[]", "list of string", "list string", "map(list)", "list.string",
		},
		message.TipElementType.With("set"): {"set", "set[string]", "Set<String>", "set(string, string)"},
		message.TipMapType.String(): {
			"map(string, number)", "map[string]string", "Map<String, Integer>", "dict[str, int]",
			"Record<string, number>", "map{string}", "list(map)",
			"map(string => number)", "map(string: number)", "{[key: string]: number}", "map({number})",
			"map (of number)",
		},
		message.TipTupleType.String(): {
			"tuple", "tuple(string, string)", "tuple(string)", "tuple[string, number]", "tuple({ a = string })",
			"(string, number)", "tuple((string, number))", "tuple([host = string])", "tuple([host: string])",
		},
		message.TipObjectType.String(): {
			"object", "object(string)", "{ a = string }", "list({ a = string })", "object(a = string)",
			"object{ a = string }", "object([string])", "struct { a string }",
		},
		message.TipElementType.With("list") + "\n" + message.TipTupleType.String(): {"[string]", "[string, number]", "[]"},
		message.TipOptionalPlace.String(): {
			"optional(string)", "optional(number, 1)", "list(optional(string))", "string?",
		},
		message.TipNoUnion.String(): {
			"string | null", "string || number", `"a" | "b"`, "string or number", "Union[str, int]",
		},
		message.TipNullInType.String():   {"string not null", "list(string) NOT NULL", "number nullable"},
		message.TipNothingAfter.String(): {"map(number).", "map(number)。", "string です"},
		message.TipValueAsType.String():  {"3", "true", `"web"`, "number = 3"},
		message.TipCommas.String(): {
			"tuple([string number])", "object({ a = string b = number })", "object({ a = string; b = number })",
		},
		message.TipArgument.String():                   {"string,", "list(string);", "string, default = 1", "string default = 1", ""},
		message.TipUnclosedBracket.With("(", ")", "2"): {"list(string", "list(object({ a = string })"},
		message.TipUnclosedBracket.With("{", "}", "2"): {"object({ a = string )"},
		message.TipUnclosedBracket.With("[", "]", "2"): {"tuple([string, number)"},
		message.TipExtraBracket.With("(", ")", "2"):    {"list(string))"},
		message.TipWrongBracket.With("(", "]", "2"):    {"list(string]"},
		message.TipWrongBracket.With("{", ")", "2"):    {"object({ a = string )}"},
	}
}

// attributeTypes are a line inside an object type.
func attributeTypes() table {
	return table{
		message.TipOptionalForm.String(): {
			"a = optional(8080)", `a = optional("web")`, "a = optional(8080, number)", "a = optional()",
			"a = optional(number, 1, 2)", "a = optional",
			"a = optional(number, default = 1)", "a = optional(number = 1)", "a = optional(number) = 1",
			"a = number = 1", "a? = number", "a?: number", "a = number?",
			"a = optional number", "a = Optional[int]", "a = Optional<Integer>", "optional(a) = number",
			"a = optional(number 1)", "a = optional([])",
			"a = optional(number), 80", "a = number optional", "a = number, 80", "a = optional(number).default(80)",
		},
		message.TipOptionalPlace.String(): {
			"a = list(optional(string))", "a = optional(optional(string))",
		},
		message.TipSpelling.With("Optional", "optional"): {"a = Optional(string)"},
		message.TipDefaultInside.With("list"):            {"a = optional(list(string, []))"},
		message.TipUnclosedBracket.With("{", "}", "4"):   {"a = object({"},
		message.TipQuotedType.String():                   {`a = "string"`, `a = optional("string")`, `"a" = string`},
		message.TipOneNumberType.String():                {"a = int", "a = optional(int, 1)"},
		message.TipSpelling.With("False", "false"):       {"a = optional(bool, False)"},
		message.TipBareWord.With("web"):                  {"a = optional(string, web)"},
		message.TipDoubleQuotes.String(): {
			"a = optional(string, 'web')", "a = optional(string, /api)",
		},
		message.TipLiteralsOnly.String(): {
			"a = optional(set(string), toset([]))", "a = optional(number, var.w)",
		},
		message.TipObjectType.String(): {
			"a string", "a", "a =", "a { b = string }", "a = { b = string }",
		},
		message.TipElementType.With("list"): {"a = list", "a = string[]"},
		message.TipCommas.String():          {"a = string;"},
		message.TipHalfWidth.With("＝", "="): {"a ＝ string"},
	}
}

// arguments are a line inside a variable block.
func arguments() table {
	return table{
		message.TipSpelling.With("typ", "type"):            {"typ = string"},
		message.TipSpelling.With("Type", "type"):           {"Type = string"},
		message.TipHalfWidth.With("ｔｙｐｅ", "type"):          {"ｔｙｐｅ = string"},
		message.TipSpelling.With("dfeault", "default"):     {"dfeault = 1"},
		message.TipSpelling.With("value", "default"):       {"value = 1"},
		message.TipSpelling.With("nulable", "nullable"):    {"nulable = false"},
		message.TipSpelling.With("validate", "validation"): {"validate {}"},
		message.TipRequired.With("required"):               {"required = true"},
		message.TipRuleInValidation.String():               {"min = 1", `enum = ["a"]`, "condition = var.v > 1"},
		message.TipBlockHeader.With("validation"):          {"validation = {}", "validation:", "validation"},
		message.TipNeedsEquals.With("default"):             {"default { a = 1 }"},
		message.TipArgument.String(): {
			"type: string", "type string", "type := string", "type == string", `"type" = string`, `"type": "string"`,
			"type list(string)", "default 1", "nullable",
		},
		message.TipTrueOrFalse.With("nullable"):  {"nullable = False", "nullable = no", "nullable = 0"},
		message.TipSpelling.With("None", "null"): {"default = None", "default = { a = None }"},
		message.TipSpelling.With("nil", "null"):  {"default = nil"},
		message.TipBareWord.With("web"): {
			"default = web", "default = [web]", "default = web.example.com",
		},
		message.TipLiteralsOnly.String(): {"default = var.w", "default = toset([])"},
		message.TipDoubleQuotes.String(): {
			"default = '1.1'", "description = some words", "default = /api", "default = `a`", `default = "a”`,
			`default = "a」`,
		},
		message.TipUnclosedString.String():  {`default = "a`, `default = a"`},
		message.TipCornerBrackets.String():  {"default = 「a」"},
		message.TipWideSpace.String():       {"default =\u30001"},
		message.TipHalfWidth.With("８", "8"): {"default = ８０"},
		message.TipHalfWidth.With("＃", "#"): {"＃ メモ"},
		message.TipNothingAfter.String(): {
			"nullable = false null は不可", `default = "a"。`, "default = [1] for now",
		},
		message.TipComment.String(): {"-- don't", "<!-- a -->", "; note", "/* note"},
		message.TipPlainNumber.String(): {
			"default = 1_000", "default = 0x10", "default = 30s", "default = 1,000", "default = .5", "default = 1.2.3",
		},
		message.TipSequence.String(): {
			"default = (1, 2)", `default = {"a", "b"}`, "default = 1, 2", `default = []string{"a"}`, "- web",
		},
		message.TipMapping.String(): {
			`default = { "a" => 1 }`, "default = [a = 1]", "default = { a 1 }",
		},
		message.TipCommas.String(): {
			"default = [1 2]", "default = [\n\"a\"\n\"b\"\n]", "default = [{}\n{}]", "default = { a = 1 b = 2 }",
		},
		"": {
			"colour = 1", "name = string", "default = <nil>", "default = 1 +* 2", "default = two words",
		},
	}
}

// conditions are those of a validation of the number var.v.
func conditions() table {
	return table{
		message.TipSpelling.With("and", "&&"):           {"var.v > 1 and var.v < 9"},
		message.TipSpelling.With("&", "&&"):             {"var.v > 1 & var.v < 9"},
		message.TipSpelling.With("or", "||"):            {"(var.v > 1 or\nvar.v < 9)"},
		message.TipSpelling.With("not", "!"):            {"not contains([1], var.v)"},
		message.TipSpelling.With("===", "=="):           {"var.v === 1"},
		message.TipSpelling.With("!==", "!="):           {"var.v !== 1"},
		message.TipSpelling.With("<>", "!="):            {"var.v <> 1"},
		message.TipSpelling.With("=", "=="):             {"var.v = 1"},
		message.TipSpelling.With("=>", ">="):            {"var.v => 1"},
		message.TipSpelling.With("=<", "<="):            {"var.v =< 1"},
		message.TipSpelling.With("is not", "!="):        {"var.v is not null"},
		message.TipSpelling.With("None", "null"):        {"var.v != None"},
		message.TipSpelling.With("len", "length"):       {"len([var.v]) > 0"},
		message.TipSpelling.With("all", "alltrue"):      {"all([var.v > 0])"},
		message.TipSpelling.With("contain", "contains"): {"contain([1], var.v)"},
		message.TipSpelling.With("vars", "var"):         {"vars.v > 1 && var.v > 1"},
		message.TipHalfWidth.With("≧", ">="):            {"var.v ≧ 1"},
		message.TipUnknownName.With("v"):                {"v > 1", "v.port > 1"},
		message.TipMembership.String(): {
			"var.v in [1, 2]", "var.v not in [1]", `var.v == "a" || "b"`, "contains(var.v, [1, 2])",
			"contains(1, 2, var.v)",
		},
		message.TipCallForm.String(): {
			`var.v.startswith("/")`, "var.v.length > 0", "[1].includes(var.v)", "length[var.v] > 0",
		},
		message.TipConditional.String(): {
			"true if var.v > 1 else false", "if var.v > 1 then true", "(var.v ?? 0) > 1", "var.v > 1 ? true",
			"var.v > 1 ? true\n: false",
		},
		message.TipBareInterpolation.String(): {"${var.v > 1}", "${var.v} > 1"},
		message.TipForExpression.String(): {
			"alltrue([x > 1 for x in [var.v]])", "alltrue(for x in [var.v] : x > 1)", "alltrue([for x of [var.v] : x])",
		},
		message.TipChainedComparison.String(): {"1 <= var.v <= 9"},
		message.TipJoinStrings.String():       {`"a" + var.v == "a1"`},
		message.TipQuotedCondition.String():   {`"var.v > 1"`},
		message.TipOneResult.String():         {"[for x in [var.v] : x > 1]"},
		message.TipBackslash.String():         {`can(regex("^\d+$", var.v))`},
		message.TipLongExpression.String():    {"var.v > 1 &&\nvar.v < 9", "var.v > 1\n&& var.v < 9"},
	}
}

func wholeFiles() table {
	return table{
		message.TipUnclosedBracket.With("{", "}", "1"): {"variable \"v\" {\n  type = string\n"},
		message.TipUnclosedBracket.With("{", "}", "2"): {
			"variable \"v\" {\n  validation {\n    condition = true\n}\n",
		},
		message.TipExtraBracket.With("{", "}", "3"): {"variable \"v\" {\n}\n}"},
		message.TipBlockHeader.With(`variable "NAME"`): {
			"variable \"v\"\n{\n}", `variable "v" = {}`, `variable "v":`, "variable v: string", "variable = {} #!",
		},
		message.TipSpelling.With("vraiable", "variable"): {`vraiable "v" {} #!`},
		message.TipSpelling.With("var", "variable"):      {`var "v" {} #!`},
		message.TipSpelling.With("local", "locals"):      {"local {} #!"},
		message.TipSpelling.With("message", "error_message"): {
			"variable \"v\" {\n  validation { #!\n    condition = var.v > 1\n    message = \"No.\"\n  }\n}",
		},
		message.TipInsideVariable.With("validation"): {"validation {} #!"},
		message.TipInsideVariable.With("type"):       {"type = string #!"},
		message.TipUnknownName.With("v"):             {`output "o" { value = v } #!`},
		message.TipJoinStrings.String():              {`output "o" { value = f"a {w}" }`},
		message.TipCodeFence.String():                {"```hcl"},
		"": {
			`resource "a" "b" {} #!`, `output "o" { value = local.none } #!`,
			`output "o" { value = terraform_data.none.id } #!`,
		},
	}
}

// values are a line of a var file.
func values() table {
	return table{
		message.TipBareWord.With("web"):          {"v = web"},
		message.TipSpelling.With("True", "true"): {"v = { tls = True }"},
		message.TipArgument.String():             {"v: 1", "var.v = 1", `"v" = 1`, "export v = 1", "v = 1,"},
		message.TipNeedsEquals.With("v"):         {"v { a = 1 }"},
		message.TipReplaceTodo.String():          {"v = todo 3", "v = todo { a = 1 }", "v = [1] todo"},
		message.TipSequence.String():             {`v = set["a", "b"]`},
		"":                                       {`variable "v" {}`},
		message.TipDoubleQuotes.String():         {"v = 'a'"},
	}
}

// jsonVariables are the body of a variable in a .tf.json file.
func jsonVariables() table {
	return table{
		message.TipOneNumberType.String():       {`{"type": "int"}`, `{"type": "list(int)"}`},
		message.TipElementType.With("list"):     {`{"type": "list<string>"}`},
		message.TipSpelling.With("typ", "type"): {`{"typ": "string"}`},
		message.TipSpelling.With("len", "length"): {
			`{"validation": {"condition": "${len(var.v) > 0}", "error_message": "No."}}`,
		},
	}
}
