package safehcl

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"tfkata/harness/internal/message"
)

var newline = []byte("\n")

// IsDamaged reports whether a file that does not parse owes that to the way it
// was saved or merged, and not to what was typed.
func IsDamaged(name string, src []byte) bool {
	return checkSaving(name, src) != nil || checkConflict(name, src) != nil
}

// checkSaving refuses a file whose encoding or line ends HCL cannot read.
func checkSaving(name string, src []byte) *Problem {
	switch {
	case isUTF16(src):
		return &Problem{File: name, Line: 1, Reason: message.SavedAsUTF16.String()}
	case !isJSON(name) && endsLinesInCR(src):
		return &Problem{File: name, Line: 1, Reason: message.CROnly.String()}
	}
	return nil
}

// isUTF16 goes by the byte-order mark, or by the zero half of a first ASCII character.
func isUTF16(src []byte) bool {
	start := string(src[:min(2, len(src))])
	return start == "\xFF\xFE" || start == "\xFE\xFF" || strings.Count(start, "\x00") == 1
}

// codeAfterCR matches "\r  type", and not a CR before a comment or a line break.
var codeAfterCR = regexp.MustCompile(`\r[ \t]*[^\s#/]`)

// endsLinesInCR cannot be left to the parser, which takes such a file for one
// long comment if it begins with one. A stray CR among other line ends does not count.
func endsLinesInCR(src []byte) bool {
	return len(codeAfterCR.FindAllIndex(src, -1)) > bytes.Count(bytes.TrimSpace(src), newline)
}

// conflictMarker matches a line such as "<<<<<<< HEAD".
var conflictMarker = regexp.MustCompile(`^(<{7}|={7}|>{7})(\s|$)`)

func checkConflict(name string, src []byte) *Problem {
	return firstLine(name, src, conflictMarker.Match, message.ConflictMarker)
}

// firstLine refuses the first line that is wrong, or gives nil.
func firstLine(name string, src []byte, isWrong func(line []byte) bool, reason message.Text) *Problem {
	if i := slices.IndexFunc(linesOf(src), isWrong); i >= 0 {
		return &Problem{File: name, Line: i + 1, Reason: reason.String()}
	}
	return nil
}

func linesOf(src []byte) [][]byte { return bytes.Split(WithoutBOM(src), newline) }

func isJSON(name string) bool { return strings.HasSuffix(name, ".json") }
