package safehcl

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"tfkata/harness/internal/message"
)

// YAMLLimit bounds a YAML document with its aliases expanded, which can double it at
// every level. Decoding into a [yaml.Node] expands none, so that is safe to do first.
type YAMLLimit struct {
	MaxValues int
	// TooMany is the reason past MaxValues, which fills its blank.
	TooMany message.Text
	// Weigh, if set, says how many values a node counts for, or refuses it.
	Weigh func(node *yaml.Node) (int, error)
	// Values is the count so far.
	Values int
}

// Check counts a node and all below it. It stops at the first limit, and gives its line.
func (l *YAMLLimit) Check(root *yaml.Node) (line int, err error) { return l.check(root, 0) }

// check is given the number of collections around the node.
func (l *YAMLLimit) check(node *yaml.Node, depth int) (line int, err error) {
	if node.Kind == yaml.AliasNode {
		_, err := l.check(node.Alias, depth)
		return node.Line, err
	}
	weight := 1
	if l.Weigh != nil {
		weight, err = l.Weigh(node)
	}
	l.Values += weight
	if node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode {
		depth++
	}
	switch {
	case l.Values > l.MaxValues:
		return node.Line, l.TooMany.Err(strconv.Itoa(l.MaxValues))
	case depth > MaxNesting:
		return node.Line, message.NestedTooDeep.Err(strconv.Itoa(MaxNesting))
	case err != nil:
		return node.Line, err
	}
	for _, child := range node.Content {
		if line, err := l.check(child, depth); err != nil {
			return line, err
		}
	}
	return 0, nil
}

var (
	// yamlError takes "yaml: line 3: found ..." apart, since the parser's error has no field for the line.
	yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	// indentingTab matches "\tport: 80".
	indentingTab = regexp.MustCompile(`^[ -]*\t`)
	// wideSpace captures the _ in "_port: 80", "port:_80" and "port: 80_", where _ is a full-width
	// or no-break space. One inside a word, a string or a comment may well be meant.
	wideSpace = regexp.MustCompile(`^(?:[^#"']*[ :-])?([\x{3000}\x{A0}])|^[^#]*([\x{3000}\x{A0}]) *(?:[:#\r]|$)`)
)

// CheckYAML refuses a file that does not parse, or that is past a limit. Its error is a [*Problem].
func CheckYAML(name string, src []byte, limit YAMLLimit) error {
	isNotUTF8 := func(line []byte) bool { return !utf8.Valid(line) }
	if problem := firstLine(name, src, isNotUTF8, message.NotUTF8); problem != nil {
		return problem
	}
	decoder := yaml.NewDecoder(bytes.NewReader(src))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			parts := yamlError.FindStringSubmatch(err.Error())
			line, _ := strconv.Atoi(parts[1]) // the parser leaves out the first line's number
			invalid := &Problem{File: name, Line: max(line, 1), Reason: message.InvalidYAML.With(parts[2])}
			// The parser names neither character, and often another line.
			tab := firstLine(name, src, indentingTab.Match, message.TabInYAML)
			return cmp.Or(WideSpaceInYAML(name, src), tab, invalid)
		}
		if line, err := limit.Check(&document); err != nil {
			return &Problem{File: name, Line: line, Reason: err.Error()}
		}
	}
}

// WideSpaceInYAML finds a space that YAML takes for a letter, or gives nil. The file
// may still parse, with that space in a key or a value.
func WideSpaceInYAML(name string, src []byte) *Problem {
	for i, line := range linesOf(src) {
		if found := wideSpace.FindSubmatch(line); found != nil {
			return &Problem{File: name, Line: i + 1, Reason: describeCharacter(bytes.Join(found[1:], nil))}
		}
	}
	return nil
}
