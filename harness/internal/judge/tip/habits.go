package tip

import (
	"regexp"
	"strings"

	"tfkata/harness/internal/message"
)

// habit is a way of writing that people bring from elsewhere. Its pattern
// matches no valid HCL.
type habit struct {
	pattern string
	tip     message.Text
	// blanks fill the tip. They may name the pattern's groups, as $1.
	blanks []string
}

func is(pattern string, tip message.Text, blanks ...string) habit { return habit{pattern, tip, blanks} }

// match gives the tip of the first habit that shows in code. In a pattern, NAME
// stands for an identifier and VALUE for a token that is a value by itself. The
// patterns are compiled here, so that a run without a mistake does not pay for them.
func match(habits []habit, code string) string {
	shorthands := strings.NewReplacer("NAME", `[A-Za-z_][\w-]*`, "VALUE", `(?:""|[\d.]+|true|false|null)`)
	return first(habits, func(h habit) string {
		pattern := regexp.MustCompile(shorthands.Replace(h.pattern))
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
	is("^\\s*```", message.TipCodeFence),
	is(`^\s*(-- |<!--|;|""")`, message.TipComment),
	is(`^\s*type\s*=\s*['‘“「]`, message.TipQuotedType),
	is(`^\s*- +["\w]`, message.TipSequence),
	is(`^[^#"]*"(?:[^\\#]|\\[\\"nrtuU])*\\[^\\"nrtuU]`, message.TipBackslash),
}

// typeHabits match a statement's code after "type =".
var typeHabits = []habit{
	is(`(?i)\b(map|dict|hashmap|record) [<\[]`, message.TipMapType),
	is(`(?i)\btuple [<\[{]`, message.TipTupleType),
	is(`(?i)\bset ([<\[{]|of |NAME)`, message.TipElementType, "set"),
	is(`(?i)\b(list|array|arraylist) ([<\[{]|of |NAME)|\[ \] NAME|(NAME|[)}]) \[ \]`, message.TipElementType, "list"),
	is(`(?i)\bmap ({|of |NAME|\( (string|str) (=>|:) )`, message.TipMapType),
	is(`(?i)\binterface { }`, message.TipTypeSpelling, "interface{}", "any"),
	is(`(?i)\b(object|struct) [<\[{]|\b(object|map) \( (¶ )*NAME [=:]`, message.TipObjectType),
	is(`^\( NAME , |\btuple \( \( `, message.TipTupleType),
	is(`\|| or NAME`, message.TipNoUnion),
	is(`^[^{]*(\?|\boptional )`, message.TipOptionalPlace),
	is(`\?|\b[Oo]ptional ([<\[{]|NAME)|\boptional \( [^{()]* [=:] |\boptional \( NAME VALUE|[=:] NAME( \( [^()]* \))? = `, message.TipOptionalForm),
	is(`^NAME( \( [^()]* \))? = `, message.TipValueAsType),
	is(`[{,¶] NAME NAME( [,¶}(]|$)`, message.TipObjectType),
	is(`\[ (¶ )*(NAME , (¶ )*)*NAME (¶ )*NAME|{ .*= NAME NAME =|{ .* ; [\w¶]`, message.TipCommas),
}

// statementHabits match a statement's outline.
var statementHabits = []habit{
	is(`^(variable|output|module) (""|NAME)( [=:].*| \(.*)?$`, message.TipBlockHeader, `$1 "NAME"`),
	is(`^(validation|locals)( :.*)?$`, message.TipBlockHeader, "$1"),
	is(`^(&&|\|\||\?|:) |^NAME = .* (&&|\|\||\?|:)$`, message.TipLongExpression),
	is(`^NAME =$`, message.TipValueOnSameLine),
	is(`^(NAME|"") (:|==)|^"" =|^(var|local) \. NAME =|^(var|let|const|export) NAME =`, message.TipArgument),
	is(`^(type|default|nullable|description|condition|error_message|value) [^={]`, message.TipArgument),
	is(`[,;]$|[,;] NAME =|^NAME = (NAME|VALUE|.*[)\]}]) NAME = `, message.TipOnePerLine),
}

// expressionHabits match a statement's code.
var expressionHabits = []habit{
	is(` (is not) `, message.TipSpelling, "$1", "!="),
	is(` (== =|is) `, message.TipSpelling, "$1", "=="),
	is(` (!= =|< >) `, message.TipSpelling, "$1", "!="),
	is(` (= <) [^<]`, message.TipSpelling, "$1", "<="),
	is(`^(condition|value) = [^{]* = `, message.TipSpelling, "=", "=="),
	is(`[^.] (and|AND|&) [^=]`, message.TipSpelling, "$1", "&&"),
	is(`[^.] (or|OR|\|) [^=]`, message.TipSpelling, "$1", "||"),
	is(`(\. NAME|VALUE|\)) (not )?in `, message.TipMembership),
	is(`[^.] (not|NOT) (NAME|\()`, message.TipSpelling, "$1", "!"),
	is(`[^.] (else|then) |= if |\? [?.] `, message.TipConditional),
	is(`[^\[{¶.] for NAME (, NAME )?in |\bfor NAME (of|:) |\bfor NAME in [^:]* (=>|{) `, message.TipForExpression),
	is(`\. NAME \(`, message.TipNoMethods),
	is(`[=(,] (f|\$) ""`, message.TipJoinStrings),
	is(`[{,¶] (NAME|VALUE) => |^NAME = (NAME|"") [=:] |^NAME = \[ (NAME|"") [=:] |{ NAME VALUE`, message.TipMapping),
	is(`(\. NAME|\d|\)) (=>) \d`, message.TipSpelling, "=>", ">="),
	is(`^NAME = (\( )?VALUE , |{ (¶ )*VALUE [,}]|\[ \] NAME {|^NAME = \( \)`, message.TipSequence),
	is(`[=,\[] (- )?(\d+ (?:_\d|[a-zA-Z%]+\d*( [,\]}¶]|$))|\. \d|\d+\.\d+\.\d|\+ \d)`, message.TipPlainNumber),
	is(`\[ (¶ )*(VALUE , (¶ )*)*VALUE (¶ )*VALUE|} (¶ )*{|= VALUE NAME = | ; `, message.TipCommas),
}
