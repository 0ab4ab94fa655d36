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
		return regexp.MustCompile(strings.NewReplacer("NAME", `[A-Za-z_][\w-]*`, "VALUE", `(?:""|[\d.]+|true|false|null)`).Replace(pattern))
	}), tip, blanks}
}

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
	when("^\\s*```", message.TipCodeFence),
	when(`^\s*(-- |<!--|;|""")`, message.TipComment),
	when(`(?i)^[^#]*=\s*['‘“「＂<]blocked`, message.TipBlockedWord),
	when(`^\s*type\s*=\s*['‘“「]`, message.TipQuotedType),
	when(`^[^#/"]*("[^"]*"[^#/"]*)*。\s*(#|$)`, message.TipNothingAfter),
	when(`^\s*- +["\w]`, message.TipSequence),
	when(`^[^#"]*"(?:[^\\#]|\\[\\"nrtuU])*\\[^\\"nrtuU]`, message.TipBackslash),
}

// typeHabits match a statement's code after "type =".
var typeHabits = []habit{
	when(`(?i)(NAME|\)) (not null|non-?null|nullable)( [,¶}]|$)`, message.TipNullInType),
	when(`(?i)\b(map|dict|hashmap|record) [<\[]`, message.TipMapType),
	when(`(?i)\btuple ([<\[{]|\( \[ NAME [=:] )`, message.TipTupleType),
	when(`(?i)\bset ([<\[{]|(\( )?of |NAME)`, message.TipElementType, "set"),
	when(`(?i)\b(list|array|arraylist) ([<\[{]|(\( )?of |NAME)|\[ \] NAME|(NAME|[)}]) \[ \]`, message.TipElementType, "list"),
	when(`(?i)\bmap ({|(\( )?of |NAME|\( (string|str) (=>|:) |\( { NAME })`, message.TipMapType),
	when(`(?i)\binterface { }`, message.TipTypeSpelling, "interface{}", "any"),
	when(`(?i)\b(object|struct) [<\[{]|\b(object|map) \( (¶ )*NAME [=:]`, message.TipObjectType),
	when(`^\( NAME , |\btuple \( \( `, message.TipTupleType),
	when(`{ \[ NAME :`, message.TipMapType),
	when(`\|| or NAME|\b(Union|Literal) \[`, message.TipNoUnion),
	when(`^[^{]*(\?|\boptional )`, message.TipOptionalPlace),
	when(`\?|\b[Oo]ptional ([<\[{]|NAME)|\boptional \( [^{()]* [=:] |\boptional \( NAME VALUE|[=:] NAME( \( [^()]* \))? = `, message.TipOptionalForm),
	when(`(\)|= NAME) , (VALUE|{ }|\[ \]) ¶$|= NAME (optional|default)\b|\. (optional|default) \(`, message.TipOptionalForm),
	when(`^NAME( \( [^()]* \))? = `, message.TipValueAsType),
	when(`[{,¶] NAME NAME( [,¶}(]|$)`, message.TipObjectType),
	when(`\[ (¶ )*(NAME , (¶ )*)*NAME (¶ )*NAME|{ .*= NAME NAME =|{ .* ; [\w¶]`, message.TipCommas),
	when(`{ (¶ )*NAME [,}¶]|NAME = ¶|[{¶] NAME {|= NAME ¶ NAME ¶`, message.TipObjectType),
	when(`^(\* NAME|NAME (NAME|!|, NAME))( ¶)?$`, message.TipTypeNames),
}

// statementHabits match a statement's outline.
var statementHabits = []habit{
	when(`^(variable|output|module) (""|NAME)( [=:].*| \(.*)?$`, message.TipBlockHeader, `$1 "NAME"`),
	when(`^(validation|locals)( :.*)?$`, message.TipBlockHeader, "$1"),
	when(`^(&&|\|\||\?|:) |^NAME = .* (&&|\|\||\?|:)$`, message.TipLongExpression),
	when(`^NAME =$`, message.TipValueOnSameLine),
	when(`^(NAME|"") (:|==)|^"" =|^(var|local) \. NAME =|^(var|let|const|export) NAME =`, message.TipArgument),
	when(`^(type|default|nullable|description|condition|error_message|value)( [^={]|$)`, message.TipArgument),
	when(`^NAME = todo [^,;]|^NAME = (VALUE|blocked|[\]\[{} ]+) todo$`, message.TipReplaceTodo),
	when(`(^| )/ \* `, message.TipUnclosedComment),
	when(`[,;]$|[,;] NAME =|^NAME = (NAME|VALUE|.*[)\]}]) NAME = `, message.TipOnePerLine),
	when(`^(description|error_message) = NAME NAME`, message.TipDoubleQuotes),
	when(`^NAME = (VALUE|\[ \]|{ }) \( \)$`, message.TipValueAlone),
	when(`^NAME = \d+ , 0\d\d`, message.TipPlainNumber),
}

// expressionHabits match a statement's code.
var expressionHabits = []habit{
	when(` \$ { `, message.TipBareInterpolation),
	when(` (is not) `, message.TipSpelling, "$1", "!="),
	when(` (== =|is) `, message.TipSpelling, "$1", "=="),
	when(` (!= =|< >) `, message.TipSpelling, "$1", "!="),
	when(`.= .* (= <) (NAME|VALUE)`, message.TipSpelling, "$1", "<="),
	when(`^(condition|value) = [^{]* = `, message.TipSpelling, "=", "=="),
	when(`[^.] (and|AND|&) [^=]`, message.TipSpelling, "$1", "&&"),
	when(`[^.] (or|OR|\|) [^=]`, message.TipSpelling, "$1", "||"),
	when(`(\. NAME|VALUE|\)) (not )?in `, message.TipMembership),
	when(`[^.] (not|NOT) (NAME|\()`, message.TipSpelling, "$1", "!"),
	when(`[^.] (else|then) |= if |\? [?.] `, message.TipConditional),
	when(`[^\[{¶.] for NAME (, NAME )?in |\bfor NAME (of|:) |\bfor NAME in [^:]* (=>|{) `, message.TipForExpression),
	when(`\. NAME \(`, message.TipNoMethods),
	when(`[=(,] (f|\$) ""`, message.TipJoinStrings),
	when(`^[^{]*(\. NAME|\d|\)) (=>) \d`, message.TipSpelling, "=>", ">="),
}

// valueHabits match a statement's code. They also hold for a default inside a type.
var valueHabits = []habit{
	when(`[=,(\[] / NAME`, message.TipDoubleQuotes),
	when(`[{,¶] (NAME|VALUE) => |^NAME = (NAME|"") [=:] |^NAME = \[ (NAME|"") [=:] |{ NAME VALUE`, message.TipMapping),
	when(`^NAME = (\( )?VALUE , |{ (¶ )*VALUE [,}]|\[ \] NAME {|^NAME = \( \)|= (list|set|tuple) \[ VALUE , `, message.TipSequence),
	when(`[=,\[] (- )?(\d+ (?:_\d|[a-zA-Z%]+\d*( [,\]}¶]|$))|\. \d|\d+\.\d+\.\d|\+ \d)`, message.TipPlainNumber),
	when(`\[ (¶ )*(VALUE , (¶ )*)*VALUE (¶ )*VALUE|} (¶ )*{|= VALUE NAME = | ; `, message.TipCommas),
}

// lastHabits match a statement's outline. They are so general that any other tip says more.
var lastHabits = []habit{
	when(`^NAME = [^:]* \? [^:]+$`, message.TipConditional),
	when(`^NAME = (VALUE|blocked|string|number|bool|any|(NAME )?[(\[{] [)\]}]) ([\pL\d"]|[.!]$)`, message.TipNothingAfter),
}
