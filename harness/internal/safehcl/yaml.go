package safehcl

import (
	"strconv"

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
