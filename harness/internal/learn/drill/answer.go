package drill

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
	"golang.org/x/text/width"

	"tfkata/harness/internal/message"
	"tfkata/harness/internal/safehcl"
	"tfkata/harness/internal/tip"
)

// MaxAnswerBytes limits the line that holds an answer.
const MaxAnswerBytes = 2000

// trim drops the space around a line, and the mark that Windows puts before piped text.
func trim(line string) string { return strings.TrimSpace(string(safehcl.WithoutBOM([]byte(line)))) }

// IsQuit reports whether a line asks to stop the round.
func IsQuit(line string) bool {
	word := strings.ToLower(width.Fold.String(trim(line)))
	return word == "q" || word == "quit" || word == "exit"
}

// readAnswer reads a literal, or the word blocked.
func readAnswer(line string) (answer cty.Value, readable bool) {
	if len(line) > MaxAnswerBytes {
		return null, false
	}
	expr, err := safehcl.ParseExpression("", []byte(trim(line)), MaxAnswerBytes)
	if err != nil {
		return null, false
	}
	if hcl.ExprAsKeyword(expr) == "blocked" {
		return blocked, true
	}
	if answer, err = safehcl.Literal(expr); err != nil {
		return null, false
	}
	return answer, true
}

// Tip says how to write an answer if the line has a slip of form, and gives ""
// if the line should be judged. It never gives away what arrives.
func (r *Round) Tip(line string) string {
	if len(line) > MaxAnswerBytes {
		return message.DrillTooLong.With(strconv.Itoa(MaxAnswerBytes))
	}
	c := r.current
	answer, readable := readAnswer(line)
	if !readable {
		return cmp.Or(tip.ForAnswer(trim(line), c.variable.want), message.DrillUnreadable.String())
	}
	// These are meant as they are written, even where they lack the type's brackets.
	if sameAnswer(answer, c.arrives) || sameAnswer(answer, c.variable.given) || len(c.beliefsBehind(answer)) > 0 {
		return ""
	}
	return tip.ForAnswer(trim(line), c.variable.want)
}
