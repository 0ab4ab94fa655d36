package tip

import (
	"regexp"
	"strings"
	"sync"

	"tfkata/harness/internal/message"
)

// habit is a way of writing that people bring from elsewhere. Its pattern
// matches no valid HCL.
type habit struct {
	// pattern is compiled on first use, so that a run without a mistake does not pay for it.
	pattern func() *regexp.Regexp
	tip     message.Text
	// blanks fill the tip. They may name the pattern's groups, as $1.
	blanks []string
}

// when makes a habit. In the pattern, NAME stands for an identifier and VALUE
// for a token that is a value by itself.
func when(pattern string, tip message.Text, blanks ...string) habit {
	return habit{sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(shorthands.Replace(pattern))
	}), tip, blanks}
}

var shorthands = strings.NewReplacer("NAME", `[A-Za-z_][\w-]*`, "VALUE", `(?:""|[\d.]+|true|false|null)`)

// match gives the tip of the first habit that shows in code.
func match(habits []habit, code string) string {
	return first(habits, func(h habit) string {
		pattern := h.pattern()
		groups := pattern.FindStringSubmatchIndex(code)
		if groups == nil {
			return ""
		}
		var blanks []string
		for _, blank := range h.blanks {
			filled := string(pattern.ExpandString(nil, blank, code, groups))
			blanks = append(blanks, shown(signsApart.Replace(filled)))
		}
		return h.tip.With(blanks...)
	})
}

// signsApart joins the operators that HCL's lexer takes for two.
var signsApart = strings.NewReplacer("= =", "==", "< >", "<>", "= <", "=<")

// lineHabits match the line as it was typed.
var lineHabits = []habit{
	// ```hcl
	when("^\\s*```", message.TipCodeFence),
	// -- a note
	when(`^\s*(-- |<!--|;|""")`, message.TipComment),
	// a = 'blocked'
	when(`(?i)^[^#]*=\s*['‘“「＂<]blocked`, message.TipBlockedWord),
	// type = 'string'
	when(`^\s*type\s*=\s*['‘“「]`, message.TipQuotedType),
	// a = 1。
	when(`^[^#/"]*("[^"]*"[^#/"]*)*。\s*(#|$)`, message.TipNothingAfter),
	// - web
	when(`^\s*- +["\w]`, message.TipSequence),
	// a = "^\d+"
	when(`^[^#"]*"(?:[^\\#]|\\[\\"nrtuU])*\\[^\\"nrtuU]`, message.TipBackslash),
}

// typeHabits match a statement's code after "type =".
var typeHabits = []habit{
	// string not null
	when(`(?i)(NAME|\)) (not null|non-?null|nullable)( [,¶}]|$)`, message.TipNullInType),
	// map[string]int
	when(`(?i)\b(map|dict|hashmap|record) [<\[]`, message.TipMapType),
	// tuple[string, number]
	when(`(?i)\btuple ([<\[{]|\( \[ NAME [=:] )`, message.TipTupleType),
	// set of string
	when(`(?i)\bset ([<\[{]|(\( )?of |NAME)`, message.TipElementType, "set"),
	// list<string>
	when(`(?i)\b(list|array|arraylist) ([<\[{]|(\( )?of |NAME)`, message.TipElementType, "list"),
	// []string
	when(`\[ \] NAME|(NAME|[)}]) \[ \]`, message.TipElementType, "list"),
	// map(string => number)
	when(`(?i)\bmap ({|(\( )?of |NAME|\( (string|str) (=>|:) |\( { NAME })`, message.TipMapType),
	// interface{}
	when(`(?i)\binterface { }`, message.TipSpelling, "interface{}", "any"),
	// object(a = string)
	when(`(?i)\b(object|struct) [<\[{]|\b(object|map) \( (¶ )*NAME [=:]`, message.TipObjectType),
	// (string, number)
	when(`^\( NAME , |\btuple \( \( `, message.TipTupleType),
	// {[key: string]: number}
	when(`{ \[ NAME :`, message.TipMapType),
	// string | null
	when(`\|| or NAME|\b(Union|Literal) \[`, message.TipNoUnion),
	// string?
	when(`^[^{]*(\?|\boptional )`, message.TipOptionalPlace),
	// { a = Optional[int] }
	when(`\?|\b[Oo]ptional ([<\[{]|NAME)`, message.TipOptionalForm),
	// { a = optional(number, default = 1) }
	when(`\boptional \( ([^{()]* [=:] |NAME VALUE)`, message.TipOptionalForm),
	// { a = number = 1 }
	when(`[=:] NAME( \( [^()]* \))? = `, message.TipOptionalForm),
	// a = optional(number), 80
	when(`(\)|= NAME) , (VALUE|{ }|\[ \]) ¶$`, message.TipOptionalForm),
	// { a = number optional }
	when(`= NAME (optional|default)\b|\. (optional|default) \(`, message.TipOptionalForm),
	// number = 3
	when(`^NAME( \( [^()]* \))? = `, message.TipValueAsType),
	// { a string }
	when(`[{,¶] NAME NAME( [,¶}(]|$)`, message.TipObjectType),
	// tuple([string number])
	when(`\[ (¶ )*(NAME , (¶ )*)*NAME (¶ )*NAME|{ .*= NAME NAME =|{ .* ; [\w¶]`, message.TipCommas),
	// { a, b }
	when(`{ (¶ )*NAME [,}¶]|NAME = ¶|[{¶] NAME {|= NAME ¶ NAME ¶`, message.TipObjectType),
	// unsigned int
	when(`^(\* NAME|NAME (NAME|!|, NAME))( ¶)?$`, message.TipTypeNames),
}

// statementHabits match a statement's outline.
var statementHabits = []habit{
	// variable "v" = {}
	when(`^(variable|output|module) (""|NAME)( [=:].*| \(.*)?$`, message.TipBlockHeader, `$1 "NAME"`),
	// validation:
	when(`^(validation|locals)( :.*)?$`, message.TipBlockHeader, "$1"),
	// a = b &&
	when(`^(&&|\|\||\?|:) |^NAME = .* (&&|\|\||\?|:)$`, message.TipLongExpression),
	// type: string
	when(`^NAME =$|^(NAME|"") (:|==)|^"" =|^(var|local) \. NAME =|^(var|let|const|export) NAME =`, message.TipArgument),
	// type string
	when(`^(type|default|nullable|description|condition|error_message|value)( [^={]|$)`, message.TipArgument),
	// a = todo 3
	when(`^NAME = todo [^,;]|^NAME = (VALUE|blocked|[\]\[{} ]+) todo$`, message.TipReplaceTodo),
	// /* a note
	when(`(^| )/ \* `, message.TipComment),
	// a = 1,
	when(`[,;]$|[,;] NAME =|^NAME = (NAME|VALUE|.*[)\]}]) NAME = `, message.TipArgument),
	// description = some words
	when(`^(description|error_message) = NAME NAME`, message.TipDoubleQuotes),
	// a = 3 (number)
	when(`^NAME = (VALUE|\[ \]|{ }) \( \)$`, message.TipValueAlone),
	// a = 1,000
	when(`^NAME = \d+ , 0\d\d`, message.TipPlainNumber),
}

// expressionHabits match a statement's code.
var expressionHabits = []habit{
	// a = ${x}
	when(` \$ { `, message.TipBareInterpolation),
	// a = x is not null
	when(` (is not) `, message.TipSpelling, "$1", "!="),
	// a = x === 1
	when(` (== =|is) `, message.TipSpelling, "$1", "=="),
	// a = x <> 1
	when(` (!= =|< >) `, message.TipSpelling, "$1", "!="),
	// a = x =< 1
	when(`.= .* (= <) (NAME|VALUE)`, message.TipSpelling, "$1", "<="),
	// condition = x = 1
	when(`^(condition|value) = [^{]* = `, message.TipSpelling, "=", "=="),
	// a = x and y
	when(`[^.] (and|AND|&) [^=]`, message.TipSpelling, "$1", "&&"),
	// a = x or y
	when(`[^.] (or|OR|\|) [^=]`, message.TipSpelling, "$1", "||"),
	// a = var.x in [1]
	when(`(\. NAME|VALUE|\)) (not )?in `, message.TipMembership),
	// a = not x
	when(`[^.] (not|NOT) (NAME|\()`, message.TipSpelling, "$1", "!"),
	// a = 1 if x else 2
	when(`[^.] (else|then) |= if |\? [?.] `, message.TipConditional),
	// a = [x > 1 for x in xs]
	when(`[^\[{¶.] for NAME (, NAME )?in |\bfor NAME (of|:) |\bfor NAME in [^:]* (=>|{) `, message.TipForExpression),
	// a = x.startswith("/")
	when(`\. NAME \(`, message.TipCallForm),
	// a = f"{x}"
	when(`[=(,] (f|\$) ""`, message.TipJoinStrings),
	// a = var.x => 1
	when(`^[^{]*(\. NAME|\d|\)) (=>) \d`, message.TipSpelling, "=>", ">="),
}

// valueHabits match a statement's code. They also hold for a default inside a type.
var valueHabits = []habit{
	// a = /api
	when(`[=,(\[] / NAME`, message.TipDoubleQuotes),
	// a = { "b" => 1 }
	when(`[{,¶] (NAME|VALUE) => |^NAME = (NAME|"") [=:] |^NAME = \[ (NAME|"") [=:] |{ NAME VALUE`, message.TipMapping),
	// a = (1, 2)
	when(`^NAME = (\( )?VALUE , |{ (¶ )*VALUE [,}]|^NAME = \( \)`, message.TipSequence),
	// a = []string{"b"}
	when(`\[ \] NAME {|= (list|set|tuple) \[ VALUE , `, message.TipSequence),
	// a = 30s
	when(`[=,\[] (- )?(\d+ (?:_\d|[a-zA-Z%]+\d*( [,\]}¶]|$))|\. \d|\d+\.\d+\.\d|\+ \d)`, message.TipPlainNumber),
	// a = [1 2]
	when(`\[ (¶ )*(VALUE , (¶ )*)*VALUE (¶ )*VALUE|} (¶ )*{|= VALUE NAME = | ; `, message.TipCommas),
}

// lastHabits match a statement's outline. They are so general that any other tip says more.
var lastHabits = []habit{
	// a = x ? 1
	when(`^NAME = [^:]* \? [^:]+$`, message.TipConditional),
	// a = [1] for now
	when(`^NAME = (VALUE|blocked|string|number|bool|any|(NAME )?[(\[{] [)\]}]) ([\pL\d"]|[.!]$)`,
		message.TipNothingAfter),
}
